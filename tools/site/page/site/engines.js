// Runs the searches, each engine in a worker of its own, so that requests are answered while it thinks.

import { toast } from "../notices.js";
import { WasmWorker } from "./wasm-worker.js";

/** @typedef {{worker: WasmWorker, permit: string | null, events: string[]}} Engine */

/** Ends a search that has failed, for whoever waits for its events. */
const NO_MOVE = JSON.stringify({ BestMove: { best: null, ponder: null } });

/** @type {Map<string, Engine>} */
const engines = new Map();

/** @param {string} name */
function engineNamed(name) {
  const engine = engines.get(name) ?? { worker: new WasmWorker(), permit: null, events: [] };
  engines.set(name, engine);
  return engine;
}

/**
 * A busy worker reads no message, and shared memory needs headers that a static host may not send. So a
 * search looks now and then whether a blob, its permit, still exists.
 * @param {string} name
 */
export function stop(name) {
  const engine = engines.get(name);
  if (engine?.permit) URL.revokeObjectURL(engine.permit);
  if (engine) [engine.permit, engine.events] = [null, []];
}

/**
 * Ends the engine's earlier search. Resolves to null if this one is stopped in turn.
 * @param {string} name
 * @param {string} job
 * @param {boolean} keepsEvents
 */
async function search(name, job, keepsEvents) {
  stop(name);
  const engine = engineNamed(name);
  const permit = (engine.permit = URL.createObjectURL(new Blob()));
  const result = await engine.worker.run(
    () => (engine.permit === permit ? { name: "search", subject: "", input: job, permit } : null),
    (note) => note.kind === "event" && keepsEvents && engine.permit === permit && engine.events.push(note.event),
  );
  return engine.permit === permit ? result : null;
}

/**
 * Resolves to the search's result as JSON, or to null if it is stopped.
 * @param {string} name
 * @param {string} job
 */
export async function think(name, job) {
  const result = await search(name, job, false);
  return result && (result.output ?? JSON.stringify({ Err: result.failure }));
}

/**
 * Starts a search whose events are kept for `takeEvents`.
 * @param {string} name
 * @param {string} job
 */
export async function start(name, job) {
  const failure = (await search(name, job, true))?.failure;
  if (!failure) return;
  engines.get(name)?.events.push(NO_MOVE);
  toast(failure);
}

export function takeEvents() {
  return Object.fromEntries([...engines].map(([name, { events }]) => [name, events.splice(0)]));
}

/**
 * Resolves to the last line of `kachel bench`, for the tests and the benchmark.
 * @param {string} variant
 */
export async function bench(variant) {
  const { worker } = engineNamed("bench");
  const { output, failure } = await worker.run(() => ({ name: "bench", subject: variant, input: "" }), () => {});
  return output ?? failure;
}

// A web worker: it runs each task of the page's in the module, and gives that the services it needs.

import { watch } from "./permit.js";
import { fileServices, withFiles } from "./store.js";
import { MissingFile, decode, prepare } from "./wasm.js";

/** @import {Note, Result, Supplies, Task} from "../messages.js" */
/** @import {Run, Services} from "./wasm.js" */

/** @param {Note} note */
function tell(note) {
  postMessage({ note });
}

/**
 * Answers a request, once its changes are stored.
 * @param {Run} run
 * @param {Task} task
 */
async function answer(run, { events = {}, thought }) {
  /** @type {Result} */
  const result = {};
  /** @type {Services} */
  const services = {
    ...fileServices,
    think(engine, data) {
      const job = decode(data);
      if (thought?.job === job) return thought.result;
      result.wanted = { engine, job };
      return null;
    },
    start(engine, job) {
      delete events[engine];
      tell({ kind: "start", engine, job: decode(job) });
    },
    stop: (engine) => tell({ kind: "stop", engine }),
    "next-event": (engine) => events[engine]?.shift(),
    reject: (reason) => void (result.failure = reason),
  };
  result.unstored = await withFiles(() => (result.output = run(services)));
  return result;
}

/**
 * @param {Task} task
 * @param {Supplies} supplies
 * @returns {Promise<Result>}
 */
async function perform(task, supplies) {
  try {
    const run = await prepare(task, supplies);
    if (task.name === "answer") return await answer(run, task);
    return { output: run({ event: (_, event) => tell({ kind: "event", event: decode(event) }) }, watch(task.permit)) };
  } catch (error) {
    return error instanceof MissingFile ? { missing: error.message } : { failure: `Kachel has failed: ${error}` };
  }
}

onmessage = async ({ data }) => postMessage({ result: await perform(data.task, data.supplies) });

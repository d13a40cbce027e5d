// The game in progress, as the server has it: sends the player's actions, asks for the engine's moves,
// and reports the time.

import { call } from "./api.js";
import { pauseClocks, setClocks, showClocks, timeLeft } from "./clock.js";
import { delay } from "./dom.js";
import { mode } from "./mode.js";
import { toast } from "./notices.js";

/** @import {Game, Reply} from "./types.js" */
/** @typedef {{before: Game | null, settled: string | null}} Change `before` is null for another game. */

/** The engine's move waits this long, so that the player sees their own one land. */
const ENGINE_PAUSE = 450;
/** With no clock, an opponent that answers at once seems to think for up to this much longer. */
const THINKING_PAUSE = 900;
const RETRY_PAUSE = 3000;
const TICK = 100;

/** @type {Game | null} */
export let game = null;

/** @type {((change: Change) => void)[]} */
const listeners = [];
/** The state for which the engine's move has been asked, and the one in which the time has run out. */
let [awaited, flagged] = ["", ""];

/** @param {(change: Change) => void} listener Called with each new state. */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {Game | null} state */
function stamp(state) {
  return `${state?.id} ${state?.revision}`;
}

/**
 * @param {Game} next
 * @param {string | null} settled A square whose piece the player has put there already.
 */
export function adopt(next, settled = null) {
  const before = game?.id === next.id ? game : null;
  // Replies may overtake each other.
  if (before && next.revision < before.revision) return;
  game = next;
  if (before?.revision !== next.revision || before.covered !== next.covered) {
    setClocks(next);
    for (const listener of listeners) listener({ before, settled });
  }
  askEngine();
}

/** For when the game has been deleted. */
export function forget() {
  game = null;
}

/**
 * Sends an action on the current game and shows its result.
 * @param {string} action
 * @param {object} fields
 * @param {string | null} settled
 * @returns {Promise<Reply | null>} Null unless it succeeded.
 */
export async function act(action, fields = {}, settled = null) {
  const asked = game?.id;
  const reply = await call(action, { id: asked, revision: game?.revision, ...fields });
  if (game?.id !== asked) return null;
  if (reply?.game) adopt(reply.game, settled);
  if (reply?.refusal) toast(reply.refusal);
  return reply?.refusal ? null : reply;
}

/** A dialog pauses the game, unless it asks about the move in hand, and so does any other use of the board. */
function isPaused() {
  return mode.name !== "play" || document.querySelector("dialog[open]:not(#picker)") !== null;
}

async function unpaused() {
  while (isPaused()) await delay(TICK);
}

async function askEngine() {
  const asked = stamp(game);
  if (!game?.engineToMove || awaited === asked) return;
  awaited = asked;
  const { id, revision, settings } = game;
  const pause = ENGINE_PAUSE + (settings.clock ? 0 : THINKING_PAUSE * Math.random());
  for (await unpaused(); stamp(game) === asked; await unpaused()) {
    const [reply] = await Promise.all([call("reply", { id, revision }), delay(pause)]);
    await unpaused();
    if (stamp(game) === asked && reply?.game) adopt(reply.game);
    if (stamp(game) !== asked) break;
    if (reply?.refusal) toast(reply.refusal);
    await delay(RETRY_PAUSE);
  }
  if (awaited === asked) awaited = "";
}

/** Saves the player's time, so that it is the same after a reload. The server times the engine. */
export function saveTime() {
  const left = timeLeft();
  if (!game || left === undefined || game.engineToMove) return undefined;
  return call("clock", { id: game.id, revision: game.revision, left }, true);
}

async function tick() {
  const paused = isPaused() || document.hidden;
  if (pauseClocks(paused) && paused) saveTime();
  showClocks();
  if (timeLeft() !== 0 || game?.engineToMove || flagged === stamp(game)) return;
  flagged = stamp(game);
  if (!(await act("clock", { left: 0 }))) delay(RETRY_PAUSE).then(() => (flagged = ""));
}

setInterval(tick, TICK);
document.addEventListener("visibilitychange", tick);
addEventListener("pagehide", saveTime);

// Another tab may have played on.
addEventListener("focus", async () => {
  const asked = stamp(game);
  if (!game || game.outcome || game.engineToMove || isPaused()) return;
  const latest = (await call("state"))?.game;
  if (latest && stamp(game) === asked && stamp(latest) !== asked) adopt(latest);
});

// The game in progress, as Kachel has it: sends the player's actions, and asks for the engine's moves.

import { call } from "./api.js";
import { setClocks } from "./clock.js";
import { delay } from "./dom.js";
import { dialogs } from "./guard.js";
import { mode } from "./mode.js";
import { toast } from "./notices.js";

/** @import {Action, Reply, Request} from "./api.js" */
/** @import {BoardPosition, GameState} from "./types.js" */
/** @typedef {{before: GameState | null, settled: string | null}} Change `before` is null for another game. */

/** The engine's move waits this long, so that the player sees their own one land. */
const ENGINE_PAUSE = 450;
/** With no clock, an opponent that answers at once seems to think for up to this much longer. */
const THINKING_PAUSE = 900;
const RETRY_PAUSE = 3000;
const POLL_PAUSE = 100;

/** As it is shown. @type {GameState | null} */
export let game = null;
/** As it was last told. With two people it has no hand. @type {GameState | null} */
let told = null;
/** The position with the hand that the player has asked to see. @type {BoardPosition | null} */
let uncovered = null;

/** @type {((change: Change) => void)[]} */
const listeners = [];
/** The state for which the engine's move has been asked. */
let awaited = "";

/** @param {(change: Change) => void} listener Called with each new state. */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {GameState | null} state */
export function stamp(state) {
  return `${state?.id} ${state?.revision}`;
}

/**
 * @param {GameState} next
 * @param {string | null} settled A square whose piece the player has put there already.
 */
export function adopt(next, settled = null) {
  const before = game?.id === next.id ? game : null;
  // Replies may overtake each other.
  if (before && next.revision < before.revision) return;
  const hasMovedOn = before?.revision !== next.revision;
  if (hasMovedOn) {
    uncovered = null;
    setClocks(next);
  }
  [told, game] = [next, uncovered ? { ...next, ...uncovered, covered: false } : next];
  if (hasMovedOn || before.covered !== game.covered) for (const listener of listeners) listener({ before, settled });
  askEngine();
}

/** Shows the hand of the side to move, in this window only. */
export async function uncover() {
  const asked = stamp(game);
  const position = (await act("uncover", {}))?.position;
  if (!position || !told || stamp(told) !== asked || isPaused()) return;
  uncovered = position;
  adopt(told);
}

export function cover() {
  if (!uncovered || !told) return;
  uncovered = null;
  adopt(told);
}

/** For when the game has been deleted. */
export function forget() {
  game = told = uncovered = null;
}

/**
 * Sends an action on the current game and shows its result.
 * @template {Action} A
 * @param {A} action
 * @param {Omit<Request<A>, "id" | "revision"> & {revision?: number}} fields
 * @param {string | null} settled
 * @returns {Promise<Reply<A> | null>} Null unless it succeeded.
 */
export async function act(action, fields, settled = null) {
  const asked = game?.id;
  const reply = await call(action, /** @type {Request<A>} */ ({ id: asked, revision: game?.revision, ...fields }));
  if (game?.id !== asked) return null;
  if (reply?.game) adopt(reply.game, settled);
  if (reply?.refusal) toast(reply.refusal);
  return reply?.refusal ? null : reply;
}

/** A dialog pauses the game, unless it asks about the move in hand, and so does any other use of the board. */
export function isPaused() {
  return mode.name !== "play" || document.querySelector("dialog[open]:not(#picker)") !== null;
}

async function unpaused() {
  while (isPaused()) await delay(POLL_PAUSE);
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

// After a pause it may be the other player who looks.
dialogs.addEventListener("change", () => isPaused() && cover());
document.addEventListener("visibilitychange", () => document.hidden && cover());

/** Another tab may have played on. */
async function catchUp() {
  const asked = stamp(game);
  if (!game || game.outcome || game.engineToMove || isPaused()) return;
  const latest = (await call("state", {}))?.game;
  if (latest && stamp(game) === asked && stamp(latest) !== asked) adopt(latest);
}

addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());

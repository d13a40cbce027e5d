// The study that is open on the analysis board: its tree, the move that is shown, and the changes to it.

import { call } from "../api.js";
import { mode, redraw } from "../mode.js";
import { toast } from "../notices.js";
import { remember } from "../preferences.js";
import { replayLast } from "./line.js";
import { addressOf, lineTo, linked, moveAt } from "./tree.js";

/** @import {Change, StudyPosition, StudyView} from "../types.js" */
/** @import {Move} from "./tree.js" */

/**
 * @typedef {object} Notebook
 * @property {StudyView} view
 * @property {Move[]} moves The root comes first.
 * @property {string} start The tags that its lines are read after. A deal lasts while it is open.
 * @property {boolean} isDealt Whether hidden tiles are dealt at random.
 * @property {Move} current
 * @property {StudyPosition} shown The position after `current`.
 * @property {Move} wanted The move that was asked for last, whose position may not have arrived.
 */

export const NO_ANSWER = "Kachel does not answer.";

/** @type {Notebook} */
export let notebook;

/** Changes reach the library in the order in which they were made. @type {Promise<unknown>} */
let changes = Promise.resolve();

/**
 * The fields that name the position after a move in a request.
 * @param {Pick<Notebook, "view" | "start">} study
 * @param {Move} move
 */
export function lineAt({ view, start }, move) {
  return { variant: view.variant, text: start + lineTo(move).map((it) => it.san).join(" ") };
}

/** The fields that name the study in a request. */
export function target({ view } = notebook) {
  return { id: view.id, draft: view.draft ?? undefined };
}

/** A reload comes back to the study and to the move. A draft is not in the library yet. */
export function keepPlace() {
  const { view, current } = notebook;
  const hash = view.draft === null ? `#${view.id}` : "";
  if (location.hash !== hash) history.replaceState(null, "", hash || location.pathname + location.search);
  remember("place", `${view.id} ${addressOf(current)}`);
}

/**
 * Resolves to the reason if it fails.
 * @param {StudyView} view
 * @param {(root: Move) => Move} choose The move to show.
 */
export async function load(view, choose) {
  const [moves, start] = [linked(view), view.deal ?? view.start];
  const current = choose(moves[0]);
  const reply = await call("study", lineAt({ view, start }, current));
  if (!reply?.study) return reply?.refusal ?? NO_ANSWER;
  notebook = { view, moves, start, isDealt: view.deal !== null, current, wanted: current, shown: reply.study };
  return undefined;
}

/**
 * @param {Move} move
 * @param {string | null} settled A square whose piece the player has put there already.
 */
export async function goTo(move, settled = null) {
  const own = notebook;
  const [address, isNext] = [addressOf(move), move.ply === own.shown.log.moves.length + 1];
  own.wanted = move;
  const reply = await call("study", lineAt(own, move));
  if (own !== notebook || addressOf(own.wanted) !== address || mode.name !== "analysis") return;
  if (reply?.study) [own.current, own.shown] = [own.wanted, reply.study];
  own.wanted = own.current;
  redraw();
  if (reply?.refusal) toast(reply.refusal);
  if (reply?.study && isNext) replayLast(reply.study, settled);
}

/**
 * Takes a study's tree as it now stands, and stays at the same move if that still exists.
 * @param {Notebook} own
 * @param {StudyView} view
 * @param {{address?: string, settled?: string | null}} next Another move to go to.
 */
export async function update(own, view, { address, settled } = {}) {
  const moves = linked(view);
  const find = (/** @type {Move} */ move) => moveAt(moves[0], addressOf(move));
  const [current, wanted] = [find(own.current), address === undefined ? find(own.wanted) : moveAt(moves[0], address)];
  const staysPut = current.ply === own.current.ply && current === wanted;
  Object.assign(own, { view, moves, current, wanted });
  if (own !== notebook || mode.name !== "analysis") return;
  if (staysPut) redraw();
  else await goTo(wanted, settled);
}

/**
 * Resolves to the reason if the change is refused.
 * @param {Change} made
 * @param {{at?: Move, follow?: boolean, settled?: string | null}} options With `follow`, the board goes where it leads,
 *   unless the player has gone to another move meanwhile.
 * @returns {Promise<string | undefined>}
 */
export function change(made, { at = notebook.wanted, follow = false, settled = null } = {}) {
  const [own, address, place] = [notebook, addressOf(at), addressOf(notebook.wanted)];
  const send = async () => {
    const reply = await call("annotate", { target: target(own), at: address, change: made });
    // Another window may have changed the study.
    const view = reply?.view ?? (reply && own.view.draft === null ? (await call("analyse", { id: own.view.id }))?.view : null);
    const hasLeft = addressOf(own.wanted) !== place;
    if (view) await update(own, view, follow && !hasLeft ? { address: view.at ?? undefined, settled } : {});
    const refusal = reply?.view ? undefined : (reply?.refusal ?? NO_ANSWER);
    if (refusal) toast(refusal);
    return refusal;
  };
  return (changes = changes.then(send, send));
}

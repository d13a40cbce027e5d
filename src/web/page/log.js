// The log of moves, and stepping through it by its moves, its buttons and the keys.

import { byId, enable, html, onClick } from "./dom.js";
import { mode } from "./mode.js";
import { numbering } from "./words.js";

/** @import {Mark, MoveLog} from "./types.js" */

const list = byId("log");

/** What the list was made from. */
let listed = "";
let plies = 0;

/** @param {number} ply */
function loggedMove(ply) {
  const move = list.querySelector(`[data-ply="${ply}"]`);
  return move instanceof HTMLElement ? move : null;
}

/** @param {MoveLog} log */
function fill(log) {
  list.replaceChildren();
  log.moves.forEach((move, index) => {
    const { number, white } = numbering(log, index);
    if (white || index === 0) list.append(html("li", {}, html("span", { class: "number" }, `${number}${white ? "." : "..."}`)));
    const attributes = { type: "button", tabindex: -1, class: `move ${white ? "first" : "second"}`, "data-ply": index + 1 };
    list.lastElementChild?.append(" ", html("button", attributes, move), " ");
  });
}

/**
 * @param {MoveLog} log
 * @param {number} ply The move that is on the board.
 */
export function showLog(log, ply) {
  const text = `${mode.name} ${JSON.stringify(log)}`;
  if (text !== listed) fill(log);
  [listed, plies] = [text, log.moves.length];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const move = loggedMove(ply);
  move?.setAttribute("aria-current", "step");
  list.scrollTop = move ? move.offsetTop - list.clientHeight / 2 + move.offsetHeight / 2 : 0;
  for (const id of ["go-first", "go-back"]) enable(id, ply > 0);
  for (const id of ["go-on", "go-last"]) enable(id, ply < plies);
}

/**
 * @param {number} ply
 * @param {Mark} fault
 */
export function markFault(ply, fault) {
  loggedMove(ply)?.setAttribute("data-fault", fault);
}

/** @param {number} count */
function stepBy(count) {
  const { history } = mode;
  const ply = history && Math.min(Math.max(history.ply() + count, 0), plies);
  if (ply !== undefined && ply !== history?.ply()) history?.goTo(ply);
}

/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

addEventListener("keydown", (event) => {
  const taken = event.defaultPrevented || event.altKey || document.querySelector("dialog[open], input:focus");
  if (taken || !mode.history || !(event.key in KEYS)) return;
  event.preventDefault();
  stepBy(KEYS[event.key]);
});
list.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.ply) mode.history?.goTo(Number(target.dataset.ply));
});
onClick("go-first", () => stepBy(-Infinity));
onClick("go-back", () => stepBy(-1));
onClick("go-on", () => stepBy(1));
onClick("go-last", () => stepBy(Infinity));

// The log of moves, and stepping through it by its moves, its buttons and the keys.

import { byId, enable, html, onClick } from "./dom.js";
import { mode } from "./mode.js";
import { numbering } from "./words.js";

/** @import {MoveLog} from "./types.js" */

const list = byId("log");

/** What the list was made from. @type {unknown} */
let listed = null;
let plies = 0;

/** @param {MoveLog} log */
function rowsOf(log) {
  /** @type {HTMLElement[]} */
  const rows = [];
  log.moves.forEach((move, index) => {
    const { number, white } = numbering(log, index);
    if (white || index === 0) rows.push(html("li", {}, html("span", { class: "number" }, `${number}${white ? "." : "..."}`)));
    const attributes = { type: "button", tabindex: -1, class: `move ${white ? "first" : "second"}`, "data-ply": index + 1 };
    rows.at(-1)?.append(" ", html("button", attributes, move), " ");
  });
  return rows;
}

/**
 * @param {unknown} source The rows are made again only if this has changed.
 * @param {() => HTMLElement[]} rows
 * @param {{selector: string, ply: number, length: number}} current The move on the board, and the plies of its line.
 */
export function showRows(source, rows, { selector, ply, length }) {
  if (source !== listed) {
    list.replaceChildren();
    for (const row of rows()) list.append(row);
  }
  [listed, plies] = [source, length];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const move = list.querySelector(selector);
  move?.setAttribute("aria-current", "step");
  list.scrollTop = move instanceof HTMLElement ? move.offsetTop - list.clientHeight / 2 + move.offsetHeight / 2 : 0;
  for (const id of ["go-first", "go-back"]) enable(id, ply > 0);
  for (const id of ["go-on", "go-last"]) enable(id, ply < plies);
}

/**
 * @param {MoveLog} log
 * @param {number} ply The move that is on the board.
 */
export function showLog(log, ply) {
  showRows(JSON.stringify(log), () => rowsOf(log), { selector: `[data-ply="${ply}"]`, ply, length: log.moves.length });
}

/**
 * Whether a key is free to act on the log.
 * @param {KeyboardEvent} event
 */
export function isFree(event) {
  const isTaken = document.querySelector("dialog[open], input:not([type=checkbox], [type=radio]):focus");
  return !event.defaultPrevented && !event.altKey && !isTaken;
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
  if (!isFree(event) || !mode.history || !(event.key in KEYS)) return;
  event.preventDefault();
  stepBy(KEYS[event.key]);
});
list.addEventListener("click", ({ target }) => {
  const move = target instanceof HTMLElement ? target.dataset : {};
  if (move.ply && !move.node) mode.history?.goTo(Number(move.ply));
});
onClick("go-first", () => stepBy(-Infinity));
onClick("go-back", () => stepBy(-1));
onClick("go-on", () => stepBy(1));
onClick("go-last", () => stepBy(Infinity));

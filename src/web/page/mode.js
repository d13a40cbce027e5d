// What the board is used for just now. Each file in modes/ is one such use; the controls ask whichever is on.

import { byId } from "./dom.js";
import { clearToast } from "./notices.js";

/** @import {BoardPosition, Side} from "./types.js" */

/**
 * @typedef {object} Turn A position in which the player may move.
 * @property {BoardPosition} position
 * @property {Omit<import("./types.js").MoveQuestion, "move">} address The fields that name it in a request.
 * @property {(uci: string, settled: string | null) => Promise<unknown>} play
 *   `settled` is a square whose piece the player has put there already.
 */

/**
 * @typedef {object} Mode
 * @property {string} name Elements with this word in their `data-modes` are shown.
 * @property {() => void} draw
 * @property {() => Turn | null} turn
 * @property {() => {position: BoardPosition, side: Side} | null} [waiting] Who may choose a premove.
 * @property {(square: string) => boolean} [tap] Says whether the mode has dealt with a tap itself.
 * @property {{ply: () => number, goTo: (ply: number) => unknown}} [history]
 * @property {() => void} [leave]
 */

/** @type {Mode} */
export let mode = { name: "none", draw() {}, turn: () => null };

/** Fires `draw` after the mode has drawn a position afresh. */
export const drawing = new EventTarget();

export function redraw() {
  clearToast();
  byId("coach").textContent = "";
  mode.draw();
  drawing.dispatchEvent(new Event("draw"));
}

/** @param {Mode} next */
export function enter(next) {
  if (next !== mode) mode.leave?.();
  mode = next;
  document.body.dataset.mode = next.name;
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.classList.toggle("off", !part.matches(`[data-modes~="${next.name}"]`));
  }
  redraw();
}

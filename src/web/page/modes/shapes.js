// Drawing rings and arrows on the analysis board with the right mouse button. They are kept with the move.

import { byId } from "../dom.js";
import { board } from "../main-board.js";
import { mode } from "../mode.js";
import { change, notebook } from "./notebook.js";

const RIGHT_BUTTON = 2;

/** @type {string | null} */
let from = null;

/** PGN's shapes name only the squares of a chessboard. */
function mayDraw() {
  return mode.name === "analysis" && !notebook.shown.scene.tiles;
}

byId("board").addEventListener("contextmenu", (event) => mayDraw() && event.preventDefault());
byId("board").addEventListener("pointerdown", (event) => {
  from = mayDraw() && event.button === RIGHT_BUTTON ? board.squareAt(event) : null;
});

addEventListener("pointerup", (event) => {
  const [start, end] = [from, board.squareAt(event)];
  from = null;
  if (!start || !end || !mayDraw()) return;
  const squares = start === end ? start : start + end;
  const shape = "GRBY"[Number(event.shiftKey) + 2 * Number(event.altKey)] + squares;
  const old = notebook.current.shapes?.split(",").map((it) => it.trim()) ?? [];
  // The same shape again takes it away, and another colour replaces it.
  const shapes = [...old.filter((it) => it.slice(1) !== squares), ...(old.includes(shape) ? [] : [shape])];
  change({ shapes: shapes.join(",") }, { at: notebook.current });
});

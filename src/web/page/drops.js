// The second half of a Schachen turn: the move is shown but not yet played, and a tile may be dropped.

import { request } from "./api.js";
import { byId, enable, onClick } from "./dom.js";
import { board } from "./main-board.js";
import { drawing, mode, redraw } from "./mode.js";
import { announce, toast } from "./notices.js";
import { kindOf } from "./pieces.js";
import { pickPiece } from "./screens/prompts.js";
import { playMoveSound } from "./sound.js";
import * as stage from "./stage.js";

/** @import {DropChoice, LegalMove} from "./types.js" */
/** @import {Turn} from "./mode.js" */

/** @type {{turn: Turn, move: LegalMove, drops: DropChoice[], tile: HTMLElement | null, sent: boolean} | null} */
let pending = null;
/** Counts the drawings, so that a late preview is not shown over another position. */
let drawn = 0;

export function isPending() {
  return pending !== null;
}

/** The drops of the chosen tile, or of all tiles while none is chosen. */
function offered() {
  const letter = pending?.tile?.dataset.tile;
  return pending?.drops.filter((drop) => !letter || drop.piece === letter) ?? [];
}

/** @param {string | undefined} letter */
function rule(letter) {
  if (!letter) return "A pawn is dropped beside one of your pawns, and any other tile behind one.";
  const kind = kindOf(letter);
  return `A ${kind} is dropped on an empty square directly ${kind === "pawn" ? "beside" : "behind"} one of your pawns.`;
}

function refresh() {
  for (const id of ["undo-move", "end-turn"]) enable(id, pending !== null);
  if (!pending) return;
  board.highlight(new Map(offered().map((drop) => [drop.square, "drop"])));
  for (const tile of document.querySelectorAll("[data-tile]")) {
    tile.classList.toggle("playable", pending.drops.some((drop) => drop.piece === tile.getAttribute("data-tile")));
    tile.ariaPressed = String(tile === pending.tile);
  }
}

/**
 * @param {Turn} turn
 * @param {LegalMove} move
 * @param {string | null} settled
 */
export async function begin(turn, move, settled) {
  const asked = drawn;
  const { preview } = await request("preview", { ...turn.address, move: move.uci });
  if (!preview || drawn !== asked) return;
  pending = { turn, move, drops: preview.drops, tile: null, sent: false };
  const squares = [...new Set(preview.drops.map((drop) => drop.square))];
  const prompt = squares.length > 0 ? "Drop a tile, or end the turn" : "No drop is possible. End the turn";
  stage.showScene({ ...preview.scene, turn: turn.position.scene.turn });
  stage.showStatus(prompt, turn.position.scene.turn);
  stage.coach(rule(undefined));
  enable("take-back", true);
  if (preview.scene.last) board.replay(preview.scene.last, settled);
  playMoveSound(preview.scene);
  announce(`${prompt}. ${squares.join(", ")}`);
  refresh();
}

/** @param {string | undefined} uci The whole turn; without it, the move alone. */
async function finish(uci) {
  const own = pending;
  if (!own || own.sent) return;
  own.sent = true;
  await own.turn.play(uci ?? own.move.uci, own.move.to);
  own.sent = false;
}

/** @param {string} square */
export async function dropOn(square) {
  const drops = offered().filter((drop) => drop.square === square);
  if (drops.length === 0) {
    board.shake();
    return toast(rule(pending?.tile?.dataset.tile));
  }
  const letter = drops.length > 1 ? await pickPiece(`Drop on ${square}`, drops.map((drop) => drop.piece)) : drops[0].piece;
  const chosen = drops.find((drop) => drop.piece === letter);
  if (chosen) await finish(chosen.uci);
}

/**
 * Takes a drop such as `N@e3`, or nothing for none. Says whether the text was of that kind.
 * @param {string} text
 */
export function takeTyped(text) {
  const [, letter, square] = /^,?\s*([qrbnp])@(\S+?)[+#]?$/i.exec(text) ?? [];
  if (!pending || (text && !letter)) return false;
  const drop = pending.drops.find((it) => it.piece.toUpperCase() === letter?.toUpperCase() && it.square === square);
  const { tiles, turn } = pending.turn.position.scene;
  if (drop || !text) finish(drop?.uci);
  else toast(tiles?.[turn].hand.toUpperCase().includes(letter.toUpperCase()) ? rule(letter) : `You hold no ${kindOf(letter)}.`);
  return true;
}

/** @param {HTMLElement | null} tile */
function choose(tile) {
  if (!pending) return toast("Move first, then drop.");
  pending.tile = tile;
  refresh();
  if (tile && offered().length === 0) toast(`${rule(tile.dataset.tile)} There is none now.`);
}

/** @param {Event} event */
function tileOf({ target }) {
  const tile = target instanceof Element ? target.closest("[data-tile]") : null;
  return tile instanceof HTMLElement && mode.turn() ? tile : null;
}

for (const hand of [byId("near-hand"), byId("far-hand")]) {
  hand.addEventListener("click", (event) => {
    const tile = tileOf(event);
    if (tile) choose(tile === pending?.tile ? null : tile);
  });
  hand.addEventListener("pointerdown", (event) => {
    const tile = tileOf(event);
    const piece = tile?.firstElementChild;
    if (pending && piece && event.button === 0) board.input.carry(event, piece, { lift: () => choose(tile), drop: dropOn });
  });
}

drawing.addEventListener("draw", () => {
  [pending, drawn] = [null, drawn + 1];
  refresh();
});

onClick("end-turn", () => finish(undefined));
onClick("undo-move", redraw);

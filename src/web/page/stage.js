// The board with all that surrounds it: the players, their hands and captures, and the status.

import { byId, html } from "./dom.js";
import { board } from "./main-board.js";
import { pieceArt, pieceName, showPieces } from "./pieces.js";
import { capital, other, status } from "./words.js";

/** @import {GameOver, Scene, Side, Variant} from "./types.js" */

/** @type {Side} */
let nearSide = "white";
let names = { white: "White", black: "Black" };
let afresh = true;

/**
 * Prepares for another game.
 * @param {{variant: Variant, title: string, side?: Side, players?: Record<Side, string>}} game
 */
export function open({ variant, title, side = nearSide, players = { white: "White", black: "Black" } }) {
  document.body.dataset.game = variant;
  byId("pairing").textContent = title;
  [nearSide, names, afresh] = [side, players, true];
}

/** @param {Record<Side, string>} players */
export function rename(players) {
  names = players;
}

export function flip() {
  nearSide = other(nearSide);
}

/**
 * The first word of the ids in a side's bar.
 * @param {Side} side
 */
export function barOf(side) {
  return side === nearSide ? "near" : "far";
}

/**
 * @param {string} letter
 * @param {Side} side
 */
function handTile(letter, side) {
  if (letter === "?") return html("span", { class: `tile back ${side}`, role: "img", "aria-label": "hidden tile" });
  const name = pieceName(letter);
  const attributes = { class: "tile", type: "button", "data-tile": letter, "aria-label": name, title: name };
  return html("button", attributes, pieceArt(letter));
}

/**
 * @param {Scene} scene
 * @param {Side} side
 */
function showPlayer({ tiles, taken, material, turn }, side) {
  const part = (/** @type {string} */ name) => byId(`${barOf(side)}-${name}`);
  const lead = side === "white" ? material : -material;
  const [verb, letters] = tiles ? ["Lost", tiles[side].lost] : ["Took", taken[side]];
  part("bar").dataset.side = side;
  part("bar").ariaLabel = capital(side);
  part("bar").classList.toggle("to-move", turn === side);
  part("name").textContent = names[side] === "Player" ? capital(side) : names[side];
  part("lead").textContent = lead > 0 ? `+${lead}` : "";
  part("verb").textContent = letters ? verb : "";
  showPieces(part("captures"), `${capital(side)} ${verb.toLowerCase()}`, letters);
  showPieces(byId(`${side}-captures`), `${capital(side)} took`, taken[side]);
  part("stock").hidden = !tiles;
  if (!tiles) return;
  const { hand, deck } = tiles[side];
  part("deck").textContent = String(deck);
  part("deck").className = `tile deck ${deck > 0 ? side : "empty"}`;
  part("hand").ariaLabel = `${capital(side)}'s hand`;
  part("hand").replaceChildren(...[...hand].map((letter) => handTile(letter, side)));
}

/**
 * @param {Scene} scene
 * @param {GameOver | null} outcome
 */
export function showScene(scene, outcome = null) {
  showPlayer(scene, "white");
  showPlayer(scene, "black");
  showStatus(status(scene, outcome), outcome ? null : scene.turn);
  board.set({ flipped: nearSide === "black" });
  board.draw(scene, afresh);
  afresh = false;
}

/**
 * @param {string} text
 * @param {Side | null} turn
 */
export function showStatus(text, turn, thinking = false) {
  for (const line of ["status", "status-above", "status-below"].map(byId)) {
    line.textContent = text;
    line.dataset.turn = turn ?? "";
    line.classList.toggle("thinking", thinking);
  }
}

/**
 * The line under the status, which says what has happened or what to do.
 * @param {string} text
 */
export function coach(text) {
  byId("coach").textContent = text;
}

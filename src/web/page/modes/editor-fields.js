// What the editor sets besides the pieces: the rights to castle, en passant, the counters and Schachen's hands.

import { byId, html, typed } from "../dom.js";
import { sideOf } from "../pieces.js";
import * as stage from "../stage.js";
import { capital } from "../words.js";

/** @import {Editing, Scene} from "../types.js" */

const SIDES = /** @type {const} */ (["white", "black"]);
const PILES = /** @type {const} */ (["hand", "lost"]);
/** The usual squares of each rook, and of its king. @type {Record<string, [string, string]>} */
const HOMES = { a1: ["R", "e1"], h1: ["R", "e1"], a8: ["r", "e8"], h8: ["r", "e8"] };

const form = typed("editor-fields", HTMLFormElement);

/** @param {string} name */
function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** @param {string} text */
function listed(text) {
  return text.toLowerCase().split(/[\s,]+/).filter(Boolean);
}

/**
 * @param {Scene["pieces"]} pieces
 * @param {string} rook
 */
function kingOf(pieces, rook) {
  return Object.keys(pieces).find((square) => pieces[square] === (rook === "R" ? "K" : "k"));
}

/**
 * The rooks to offer a right for. Slides carry an unmoved rook anywhere.
 * @param {Scene} scene
 */
function rooksToOffer({ pieces, gap }) {
  const isOnKingsRank = (/** @type {string} */ at) =>
    [at, kingOf(pieces, pieces[at])].every((square) => square?.endsWith(pieces[at] === "R" ? "1" : "8"));
  const rooks = Object.keys(pieces).filter((at) => /r/i.test(pieces[at]) && (gap || isOnKingsRank(at)));
  return rooks.sort((a, b) => Number(pieces[a] === "r") - Number(pieces[b] === "r") || a.localeCompare(b));
}

/**
 * A piece that is put on its usual square counts as unmoved, and one that is taken away takes its rights along.
 * @param {Editing} editing
 * @param {Scene["pieces"]} before
 */
export function followPieces({ scene: { pieces }, setUp }, before) {
  const stays = (/** @type {string | undefined} */ at) => at !== undefined && pieces[at] === before[at];
  const keepsRight = (/** @type {string} */ at) => stays(at) && stays(kingOf(pieces, pieces[at]));
  const comesHome = Object.entries(HOMES).flatMap(([at, [rook, king]]) =>
    pieces[at] === rook && kingOf(pieces, rook) === king && !keepsRight(at) ? [at] : [],
  );
  setUp.castling = [...listed(setUp.castling).filter(keepsRight), ...comesHome].join(" ");
  const newPawns = Object.keys(pieces).filter((at) => !stays(at) && /^(P.2|p.7)$/.test(pieces[at] + at));
  setUp.unmovedPawns = [...listed(setUp.unmovedPawns).filter(stays), ...newPawns].join(" ");
  const changed = Object.keys({ ...before, ...pieces }).filter((at) => !stays(at));
  if (changed.some((at) => at[0] === setUp.enPassant[0])) setUp.enPassant = "";
}

/** @param {Editing} editing */
export function showFields({ scene, setUp }) {
  const right = (/** @type {string} */ square) => {
    const box = html("input", { type: "checkbox", name: "castling", value: square });
    box.toggleAttribute("checked", listed(setUp.castling).includes(square));
    return html("label", {}, box, `${capital(sideOf(scene.pieces[square]))} ${square}`);
  };
  byId("editor-rights").replaceChildren(...rooksToOffer(scene).map(right));
  for (const part of form.querySelectorAll("[data-games]")) {
    part.classList.toggle("off", !part.matches(`[data-games~="${setUp.variant}"]`));
  }
  for (const name of /** @type {const} */ (["enPassant", "unmovedPawns", "halfmoveClock", "moveNumber"])) {
    field(name).value = String(setUp[name]);
  }
  for (const side of SIDES) for (const pile of PILES) field(`${side}-${pile}`).value = setUp.stocks?.[side][pile] ?? "";
}

/** @param {Editing} editing */
function readFields({ scene, setUp }) {
  const count = (/** @type {string} */ name) => Math.min(Math.max(Math.trunc(field(name).valueAsNumber) || 0, 0), 1e6);
  setUp.castling = new FormData(form).getAll("castling").join(" ");
  [setUp.enPassant, setUp.unmovedPawns] = [field("enPassant").value.trim(), field("unmovedPawns").value];
  [setUp.halfmoveClock, setUp.moveNumber] = [count("halfmoveClock"), Math.max(count("moveNumber"), 1)];
  if (!setUp.stocks || !scene.tiles) return;
  for (const side of SIDES) {
    for (const pile of PILES) {
      const letters = (setUp.stocks[side][pile] = field(`${side}-${pile}`).value).toUpperCase().replace(/[^QRBNP]/g, "");
      scene.tiles[side][pile] = (side === "white" ? letters : letters.toLowerCase()).slice(0, pile === "hand" ? 3 : 15);
    }
  }
  stage.showScene(scene);
}

/** @param {() => Editing} current */
export function onFieldChange(current) {
  form.addEventListener("input", () => readFields(current()));
  form.addEventListener("submit", (event) => event.preventDefault());
}

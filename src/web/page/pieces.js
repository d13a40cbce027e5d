// Pieces as pictures and as words.

import { svg } from "./dom.js";

/** @type {Record<string, string>} */
const KINDS = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/**
 * @param {string} letter
 * @returns {import("./types.js").Side}
 */
export function sideOf(letter) {
  return letter === letter.toUpperCase() ? "white" : "black";
}

/** @param {string} letter */
export function kindOf(letter) {
  return KINDS[letter.toLowerCase()];
}

/** @param {string} letter */
export function pieceName(letter) {
  return `${sideOf(letter)} ${kindOf(letter)}`;
}

/** @param {string} letter */
export function pieceArt(letter) {
  const attributes = { class: `piece ${sideOf(letter)}`, "data-piece": letter, "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#${kindOf(letter)}` }));
}

/**
 * Fills `element` with small pictures of the pieces, and names them for a screen reader.
 * @param {HTMLElement} element
 * @param {string} label
 * @param {string} letters
 */
export function showPieces(element, label, letters) {
  element.replaceChildren(...[...letters].map(pieceArt));
  element.ariaLabel = `${label}: ${[...letters].map(kindOf).join(", ") || "none"}`;
}

// The elements that a board is drawn with: squares, their labels, and arrows.

import { html, svg } from "../dom.js";
import { pieceArt, pieceName } from "../pieces.js";
import { fileName, pointOf, sectionOf } from "./squares.js";

/** @import {Arrow, Scene} from "../types.js" */
/** @import {Spot} from "./camera.js" */
/** @typedef {"best" | "second" | "played" | "faulty"} ArrowKind */

/**
 * @param {string} square
 * @param {boolean} flipped
 * @returns {Spot}
 */
export function spotOf(square, flipped) {
  const { file, rank } = pointOf(square);
  return flipped ? { x: 8 - file, y: rank - 1 } : { x: file - 1, y: 8 - rank };
}

/**
 * @param {HTMLElement} element
 * @param {Spot} spot
 */
export function place(element, { x, y }) {
  element.style.left = `${x * 100}%`;
  element.style.top = `${y * 100}%`;
}

/**
 * @param {Scene} scene
 * @param {string} square
 * @param {Spot} spot
 */
function coordinates(scene, square, { x, y }) {
  const label = (/** @type {string} */ kind, /** @type {string} */ text) =>
    html("span", { class: `coordinate ${kind}`, "aria-hidden": "true" }, text);
  if (scene.tiles) return scene.pieces[square] ? [] : [label("file", square)];
  const { file, rank } = pointOf(square);
  return [...(y === 7 ? [label("file", fileName(file))] : []), ...(x === 0 ? [label("rank", `${rank}`)] : [])];
}

/**
 * @param {Scene} scene
 * @param {string} square
 * @param {Spot} spot
 */
export function cellArt(scene, square, spot) {
  const { file, rank } = pointOf(square);
  const piece = scene.pieces[square];
  const inGap = scene.gap === sectionOf(square);
  const cell = html("div", { role: "gridcell", tabindex: -1, class: "square", "data-square": square });
  cell.classList.add((file + rank) % 2 ? "light" : "dark");
  cell.classList.toggle("gap", inGap);
  cell.classList.toggle("last", !inGap && Boolean(scene.last?.squares.includes(square)));
  cell.classList.toggle("dropped", scene.last?.drop === square);
  cell.classList.toggle("check", scene.check === square);
  if (scene.gap) cell.dataset.corner = `${spot.y % 2 ? "s" : "n"}${spot.x % 2 ? "e" : "w"}`;
  const content = inGap ? `gap at section ${scene.gap}` : piece ? pieceName(piece) : "empty";
  const news = scene.check === square ? ", in check" : scene.last?.drop === square ? ", just dropped" : "";
  cell.dataset.label = `${square}, ${content}${news}`;
  cell.append(...coordinates(scene, square, spot), ...(piece ? [pieceArt(piece)] : []));
  place(cell, spot);
  return cell;
}

/**
 * An arrow for a move, and a ring for its drop.
 * @param {Arrow} arrow
 * @param {ArrowKind} kind
 * @param {boolean} flipped
 */
export function arrowArt({ from, to, slide, drop }, kind, flipped) {
  // A slide names south-west squares, and its arrow joins the sections' centres.
  const [shiftX, shiftY] = !slide ? [0.5, 0.5] : flipped ? [0, 1] : [1, 0];
  const [start, end] = [spotOf(from, flipped), spotOf(to, flipped)];
  const length = Math.hypot(end.x - start.x, end.y - start.y) - (slide ? 0 : 0.18);
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const transform = `translate(${start.x + shiftX} ${start.y + shiftY}) rotate(${degrees})`;
  const shaft = svg("path", { d: `M.1 -.07H${length - 0.34}v-.15L${length} 0l-.34 .22v-.15H.1z`, transform });
  // A tile that has been dropped has its own mark.
  const rings = drop && kind !== "played" ? [spotOf(drop, flipped)] : [];
  return svg("g", { class: kind }, shaft, ...rings.map(({ x, y }) => svg("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.4 })));
}

/**
 * @param {string} shape The first letter of a colour, and then a square to ring or the two of an arrow.
 * @param {boolean} flipped
 */
export function shapeArt(shape, flipped) {
  const [, colour, from, to] = /^([A-Z])([a-h][1-8])([a-h][1-8])?$/.exec(shape.trim()) ?? [];
  if (!colour) return [];
  const { x, y } = spotOf(from, flipped);
  const ring = svg("g", {}, svg("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.44 }));
  const art = to && to !== from ? arrowArt({ san: "", from, to, slide: false, drop: null }, "best", flipped) : ring;
  art.setAttribute("class", `shape-${colour}`);
  return [art];
}

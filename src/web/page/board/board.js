// Draws a scene as squares and pieces: eight by eight, or the part of the table around the tiles.

import { animate, byId, html, svg } from "../dom.js";
import { pieceArt, pieceName } from "../pieces.js";
import * as camera from "./camera.js";
import { block, fileName, nameOf, pointOf, sectionOf, squaresOf } from "./squares.js";

/** @import {Arrow, Scene} from "../types.js" */
/** @typedef {"best" | "second" | "played" | "faulty"} ArrowKind */
/** @typedef {keyof typeof MARK_WORDS} Mark */

const MARK_WORDS = {
  selected: "selected",
  target: "legal move",
  capture: "can be captured",
  castle: "castle with this rook",
  premove: "premove",
  drop: "legal drop",
  slide: "legal slide",
  unsafe: "slide would leave the king in check",
};

const frame = byId("board");
const world = byId("world");
const grid = byId("squares");

/** @type {Map<string, HTMLElement>} */
const cells = new Map();
let flipped = false;
/** The square that the Tab key enters the board on. */
let cursor = "e2";

/** @param {string} square */
export function spotOf(square) {
  const { file, rank } = pointOf(square);
  return flipped ? { x: 8 - file, y: rank - 1 } : { x: file - 1, y: 8 - rank };
}

/**
 * The square under a pointer. On the table every point inside the frame has one.
 * @param {{clientX: number, clientY: number}} pointer
 */
export function squareAt({ clientX, clientY }) {
  const box = frame.getBoundingClientRect();
  if (clientX < box.left || clientX >= box.right || clientY < box.top || clientY >= box.bottom) return null;
  const unit = world.getBoundingClientRect();
  const x = Math.floor((clientX - unit.left) / unit.width);
  const y = Math.floor((clientY - unit.top) / unit.height);
  return nameOf(flipped ? { file: 8 - x, rank: y + 1 } : { file: x + 1, rank: 8 - y });
}

export function squareSize() {
  return world.getBoundingClientRect().width;
}

export function squares() {
  return [...cells.keys()];
}

/** @param {string} square */
export function cellOf(square) {
  return cells.get(square);
}

/** @param {string} square */
export function setCursor(square) {
  cells.get(cursor)?.setAttribute("tabindex", "-1");
  cursor = square;
  cells.get(cursor)?.setAttribute("tabindex", "0");
}

export function focus() {
  cells.get(cursor)?.focus({ preventScroll: true });
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {{x: number, y: number}} spot
 */
function place(element, { x, y }) {
  element.style.left = `${x * 100}%`;
  element.style.top = `${y * 100}%`;
}

/** @param {Scene} scene */
function visibleSquares(scene) {
  if (!scene.tiles) return block({ file: 1, rank: 1 }, 8);
  const tiles = Object.keys(scene.pieces);
  const around = (tiles.length > 0 ? tiles : ["d4"])
    .map(pointOf)
    .flatMap(({ file, rank }) => block({ file: file - 1, rank: rank - 1 }, 3));
  return [...new Set([...around, ...(scene.last?.squares ?? [])])];
}

/**
 * @param {Scene} scene
 * @param {string} square
 */
function coordinates(scene, square) {
  const label = (/** @type {string} */ kind, /** @type {string} */ text) =>
    html("span", { class: `coordinate ${kind}`, "aria-hidden": "true" }, text);
  if (scene.tiles) return scene.pieces[square] ? [] : [label("file", square)];
  const { file, rank } = pointOf(square);
  const { x, y } = spotOf(square);
  return [...(y === 7 ? [label("file", fileName(file))] : []), ...(x === 0 ? [label("rank", `${rank}`)] : [])];
}

/**
 * @param {Scene} scene
 * @param {string} square
 */
function makeCell(scene, square) {
  const { file, rank } = pointOf(square);
  const spot = spotOf(square);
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
  cell.append(...coordinates(scene, square), ...(piece ? [pieceArt(piece)] : []));
  place(cell, spot);
  return cell;
}

/** @param {Scene} scene */
function drawCells(scene) {
  const hadFocus = grid.contains(document.activeElement);
  const inReadingOrder = (/** @type {string} */ a, /** @type {string} */ b) =>
    spotOf(a).y - spotOf(b).y || spotOf(a).x - spotOf(b).x;
  /** @type {Map<number, HTMLElement>} */
  const rows = new Map();
  cells.clear();
  for (const square of visibleSquares(scene).sort(inReadingOrder)) {
    const { y } = spotOf(square);
    const row = rows.get(y) ?? html("div", { role: "row" });
    const cell = makeCell(scene, square);
    row.append(cell);
    rows.set(y, row);
    cells.set(square, cell);
  }
  grid.replaceChildren(...rows.values());
  setCursor(cells.has(cursor) ? cursor : (Object.keys(scene.pieces)[0] ?? squares()[0]));
  mark(new Map());
  if (hadFocus) focus();
}

/** @param {number | null} gap */
function drawGapNumber(gap) {
  const number = byId("gap-number");
  number.textContent = gap ? String(gap) : "";
  if (gap) place(number, spotOf(squaresOf(gap)[flipped ? 1 : 2]));
}

/**
 * Draws the scene.
 * @param {Scene} scene
 * @param {{flip: boolean, afresh: boolean}} options `afresh` starts a new view of the table.
 */
export function draw(scene, { flip, afresh }) {
  const turned = flip !== flipped;
  flipped = flip;
  drawCells(scene);
  drawGapNumber(scene.gap);
  showArrows([]);
  if (!scene.tiles) return camera.release();
  const tiles = Object.keys(scene.pieces);
  const king = tiles.find((square) => scene.pieces[square] === (scene.turn === "white" ? "K" : "k"));
  const action = scene.last?.squares ?? [king ?? tiles[0] ?? "d4"];
  camera.follow(tiles.map(spotOf), action.map(spotOf), afresh || turned);
}

/**
 * Shows the last move happen.
 * @param {import("../types.js").LastMove} last
 * @param {string | null} settled A square whose piece the player has put there already.
 */
export function replay(last, settled) {
  for (const [from, to] of last.paths) {
    const traveller = last.slide ? cells.get(to) : cells.get(to)?.querySelector(".piece");
    if (!traveller || to === settled) continue;
    const [start, end] = [spotOf(from), spotOf(to)];
    const translate = `${(start.x - end.x) * 100}% ${(start.y - end.y) * 100}%`;
    animate(traveller, [{ translate, zIndex: 5 }, { translate: "0 0", zIndex: 5 }], last.slide ? 340 : 190);
  }
  const dropped = last.drop && cells.get(last.drop)?.querySelector(".piece");
  if (dropped) animate(dropped, [{ scale: 1.6, opacity: 0 }, { scale: 1, opacity: 1 }], 300);
}

/** @param {Map<string, Mark>} marks */
export function mark(marks) {
  for (const [square, cell] of cells) {
    const kind = marks.get(square);
    if (kind) cell.dataset.mark = kind;
    else delete cell.dataset.mark;
    cell.ariaLabel = `${cell.dataset.label}${kind ? `, ${MARK_WORDS[kind]}` : ""}`;
  }
  camera.offer([...marks.keys()].map(spotOf));
}

/**
 * An arrow for a move, and a ring for its drop.
 * @param {Arrow} arrow
 * @param {ArrowKind} kind
 */
function arrowArt({ from, to, slide, drop }, kind) {
  // A slide names south-west squares, and its arrow joins the sections' centres.
  const [shiftX, shiftY] = !slide ? [0.5, 0.5] : flipped ? [0, 1] : [1, 0];
  const [start, end] = [spotOf(from), spotOf(to)];
  const length = Math.hypot(end.x - start.x, end.y - start.y) - (slide ? 0 : 0.18);
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const transform = `translate(${start.x + shiftX} ${start.y + shiftY}) rotate(${degrees})`;
  const shaft = svg("path", { d: `M.1 -.07H${length - 0.34}v-.15L${length} 0l-.34 .22v-.15H.1z`, transform });
  // A tile that has been dropped has its own mark.
  const rings = drop && kind !== "played" ? [spotOf(drop)] : [];
  return svg("g", { class: kind }, shaft, ...rings.map(({ x, y }) => svg("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.4 })));
}

/** @param {[Arrow, ArrowKind][]} arrows */
export function showArrows(arrows) {
  byId("arrows").replaceChildren(...arrows.map(([arrow, kind]) => arrowArt(arrow, kind)));
  const advised = arrows.filter(([, kind]) => kind === "best").flatMap(([{ from, to, drop }]) => [from, to, drop ?? to]);
  if (advised.length > 0) camera.pointTo(advised.map(spotOf));
}

export function shake() {
  const frames = [0, -7, 7, -5, 5, -2, 0].map((pixels) => ({ translate: `${pixels}px 0` }));
  animate(frame, frames, 320);
}

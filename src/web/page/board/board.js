// A board in any element: eight by eight, or the part of Schachen's table around the tiles.

import { animate, html, svg } from "../dom.js";
import { arrowArt, cellArt, place, shapeArt, spotOf } from "./art.js";
import { Camera } from "./camera.js";
import { Input } from "./input.js";
import { block, nameOf, pointOf, squaresOf } from "./squares.js";

/** @import {Arrow, LastMove, Scene} from "../types.js" */
/** @import {ArrowKind} from "./art.js" */
/** @import {Listener} from "./input.js" */
/** @typedef {keyof typeof HIGHLIGHT_WORDS} Highlight */

/**
 * @typedef {object} Config
 * @property {boolean} [flipped] Whether Black is at the bottom, from the next drawing on.
 * @property {Listener} [listener] Without one, no piece can be picked up.
 */

const HIGHLIGHT_WORDS = {
  selected: "selected",
  target: "legal move",
  capture: "can be captured",
  castle: "castle with this rook",
  premove: "premove",
  drop: "legal drop",
  slide: "legal slide",
  unsafe: "slide would leave the king in check",
};

/** @param {Scene} scene */
function visibleSquares(scene) {
  if (!scene.tiles) return block({ file: 1, rank: 1 }, 8);
  const tiles = Object.keys(scene.pieces);
  const around = (tiles.length > 0 ? tiles : ["d4"])
    .map(pointOf)
    .flatMap(({ file, rank }) => block({ file: file - 1, rank: rank - 1 }, 3));
  return [...new Set([...around, ...(scene.last?.squares ?? [])])];
}

export class Board {
  #gapNumber = html("div", { class: "gap-number", "aria-hidden": "true" });
  #grid = html("div", { role: "grid", "aria-label": "Board. Arrow keys move, Enter picks a square." });
  #arrows = svg("svg", { class: "arrows", viewBox: "0 0 1 1", "aria-hidden": "true" });
  #shapes = svg("svg", { class: "arrows", viewBox: "0 0 1 1", "aria-hidden": "true" });
  /** It is one square large, and the squares lie around it. */
  #world = html("div", { class: "world" }, this.#gapNumber, this.#grid, this.#shapes, this.#arrows);
  #frame = html("div", { class: "frame" }, this.#world);
  /** @type {Map<string, HTMLElement>} */
  #cells = new Map();
  #flipped = false;
  /** The square that the Tab key enters the board on. */
  #cursor = "e2";

  /**
   * @param {HTMLElement} element It is filled with the board, and its size is the caller's to set.
   * @param {Config} config
   */
  constructor(element, config = {}) {
    this.element = element;
    this.config = config;
    element.classList.add("board");
    element.replaceChildren(this.#frame);
    this.camera = new Camera(this.#frame, this.#world);
    this.input = new Input(this, this.#frame);
  }

  /** @param {Config} changes */
  set(changes) {
    this.config = { ...this.config, ...changes };
  }

  /** @param {string} square */
  spotOf(square) {
    return spotOf(square, this.#flipped);
  }

  /**
   * The square under a pointer. On the table every point inside the frame has one.
   * @param {{clientX: number, clientY: number}} pointer
   */
  squareAt({ clientX, clientY }) {
    const box = this.#frame.getBoundingClientRect();
    if (clientX < box.left || clientX >= box.right || clientY < box.top || clientY >= box.bottom) return null;
    const unit = this.#world.getBoundingClientRect();
    const x = Math.floor((clientX - unit.left) / unit.width);
    const y = Math.floor((clientY - unit.top) / unit.height);
    return nameOf(this.#flipped ? { file: 8 - x, rank: y + 1 } : { file: x + 1, rank: 8 - y });
  }

  squareSize() {
    return this.#world.getBoundingClientRect().width;
  }

  squares() {
    return [...this.#cells.keys()];
  }

  /** @param {string} square */
  cellOf(square) {
    return this.#cells.get(square);
  }

  /** @param {string} square */
  setCursor(square) {
    this.cellOf(this.#cursor)?.setAttribute("tabindex", "-1");
    this.#cursor = square;
    this.cellOf(square)?.setAttribute("tabindex", "0");
  }

  focus() {
    this.cellOf(this.#cursor)?.focus({ preventScroll: true });
  }

  /**
   * @param {Scene} scene
   * @param {boolean} afresh Whether this is another game, and not the same one at another move.
   */
  draw(scene, afresh = true) {
    const turned = this.#flipped !== Boolean(this.config.flipped);
    this.#flipped = Boolean(this.config.flipped);
    this.element.classList.toggle("table", scene.tiles !== null);
    this.element.classList.toggle("sections", scene.gap !== null);
    this.#drawCells(scene);
    this.#gapNumber.textContent = scene.gap ? String(scene.gap) : "";
    if (scene.gap) place(this.#gapNumber, this.spotOf(squaresOf(scene.gap)[this.#flipped ? 1 : 2]));
    this.showArrows([]);
    this.showShapes([]);
    if (!scene.tiles) return this.camera.release();
    const tiles = Object.keys(scene.pieces);
    const king = tiles.find((square) => scene.pieces[square] === (scene.turn === "white" ? "K" : "k"));
    const check = scene.check ? [scene.check] : [];
    const focus = [...check, ...(scene.last?.squares.toReversed() ?? [king ?? tiles[0] ?? "d4"])];
    this.camera.follow({ tiles: this.#spots(tiles), focus: this.#spots(focus), check: this.#spots(check) }, afresh || turned);
  }

  /** @param {string[]} squares */
  #spots(squares) {
    return squares.map((square) => this.spotOf(square));
  }

  /** @param {Scene} scene */
  #drawCells(scene) {
    const hadFocus = this.#grid.contains(document.activeElement);
    const places = visibleSquares(scene).map((square) => ({ square, spot: this.spotOf(square) }));
    /** @type {Map<number, HTMLElement>} */
    const rows = new Map();
    this.#cells.clear();
    for (const { square, spot } of places.sort((a, b) => a.spot.y - b.spot.y || a.spot.x - b.spot.x)) {
      const row = rows.get(spot.y) ?? html("div", { role: "row" });
      const cell = cellArt(scene, square, spot);
      row.append(cell);
      rows.set(spot.y, row);
      this.#cells.set(square, cell);
    }
    this.#grid.replaceChildren(...rows.values());
    this.setCursor(this.#cells.has(this.#cursor) ? this.#cursor : (Object.keys(scene.pieces)[0] ?? this.squares()[0]));
    this.highlight(new Map());
    if (hadFocus) this.focus();
  }

  /**
   * Shows the last move happen.
   * @param {LastMove} last
   * @param {string | null} settled A square whose piece the player has put there already.
   */
  replay(last, settled) {
    for (const [from, to] of last.paths) {
      const traveller = last.slide ? this.cellOf(to) : this.cellOf(to)?.querySelector(".piece");
      if (!traveller || to === settled) continue;
      const [start, end] = this.#spots([from, to]);
      const translate = `${(start.x - end.x) * 100}% ${(start.y - end.y) * 100}%`;
      animate(traveller, [{ translate, zIndex: 5 }, { translate: "0 0", zIndex: 5 }], last.slide ? 340 : 190);
    }
    const dropped = last.drop && this.cellOf(last.drop)?.querySelector(".piece");
    if (dropped) animate(dropped, [{ scale: 1.6, opacity: 0 }, { scale: 1, opacity: 1 }], 300);
  }

  /** @param {Map<string, Highlight>} highlights */
  highlight(highlights) {
    for (const [square, cell] of this.#cells) {
      const kind = highlights.get(square);
      if (kind) cell.dataset.mark = kind;
      else delete cell.dataset.mark;
      cell.ariaLabel = `${cell.dataset.label}${kind ? `, ${HIGHLIGHT_WORDS[kind]}` : ""}`;
    }
    this.camera.offer(this.#spots([...highlights.keys()]));
  }

  /** @param {[Arrow, ArrowKind][]} arrows */
  showArrows(arrows) {
    this.#arrows.replaceChildren(...arrows.map(([arrow, kind]) => arrowArt(arrow, kind, this.#flipped)));
    const advised = arrows.filter(([, kind]) => kind === "best").flatMap(([{ from, to, drop }]) => [from, to, drop ?? to]);
    if (advised.length > 0) this.camera.pointTo(this.#spots(advised));
  }

  /** @param {string[]} shapes An annotator's rings and arrows, as PGN has them: `Rf7`, `Gf3b3`. */
  showShapes(shapes) {
    this.#shapes.replaceChildren(...shapes.flatMap((shape) => shapeArt(shape, this.#flipped)));
  }

  shake() {
    const frames = [0, -7, 7, -5, 5, -2, 0].map((pixels) => ({ translate: `${pixels}px 0` }));
    animate(this.#frame, frames, 320);
  }
}

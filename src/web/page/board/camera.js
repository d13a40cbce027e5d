// The view of Schachen's table, which has no edges: it follows the play, pans and zooms.

import { html, iconButton } from "../dom.js";
import { Signposts } from "./signposts.js";

/** @typedef {{x: number, y: number}} Spot A place on the table, in squares. */

/**
 * @typedef {object} Subject
 * @property {Spot[]} tiles
 * @property {Spot[]} focus Where the play is. The first spot is always shown, and the others if they fit.
 * @property {Spot[]} check The king that is in check, if one is.
 */

const SMALLEST_SQUARE = 10;
const LARGEST_SQUARE = 120;
/** Following the play never zooms out further than this; it keeps the focus in sight instead. */
const SMALLEST_FITTED_SQUARE = 26;
const LARGEST_FITTED_SQUARE = 84;
const MARGIN = 1.1;

export class Camera {
  #frame;
  #world;
  #signposts = new Signposts((spot) => {
    this.#steered = true;
    this.reveal([spot]);
  });
  #centre = { x: 0, y: 0 };
  #squareSize = 48;
  /** Whether the user has chosen a view, which then moves only to keep the play in sight. */
  #steered = false;
  /** @type {Subject | null} */
  #subject = null;
  /** The squares that are marked for the player. @type {Spot[]} */
  #offered = [];

  /**
   * @param {HTMLElement} frame The window on the table. The camera's controls are put beside it.
   * @param {HTMLElement} world What it moves.
   */
  constructor(frame, world) {
    this.#frame = frame;
    this.#world = world;
    const buttons = [
      iconButton("plus", "Zoom in", () => this.zoom(1.3)),
      iconButton("minus", "Zoom out", () => this.zoom(1 / 1.3)),
      iconButton("fit", "Follow the play", () => this.#fit(true)),
    ];
    frame.after(this.#signposts.element, html("div", { class: "zoom" }, ...buttons));
    const onWheel = (/** @type {WheelEvent} */ event) => {
      if (!this.#subject) return;
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event);
    };
    frame.addEventListener("wheel", onWheel, { passive: false });
    new ResizeObserver(() => (this.#steered && this.#subject ? this.#apply(false) : this.#fit(false))).observe(frame);
  }

  /** @param {boolean} glide */
  #apply(glide) {
    const size = this.#squareSize;
    const x = this.#frame.clientWidth / 2 - this.#centre.x * size;
    const y = this.#frame.clientHeight / 2 - this.#centre.y * size;
    this.#world.classList.toggle("gliding", glide);
    this.#world.style.transform = `translate(${x}px, ${y}px) scale(${size / this.#world.offsetWidth})`;
    this.pointTo(this.#offered);
  }

  /**
   * Puts up a signpost to the tiles that are out of sight, and to those of `spots` that are.
   * @param {Spot[]} spots
   */
  pointTo(spots) {
    this.#offered = spots;
    const reach = { x: this.#frame.clientWidth / this.#squareSize / 2, y: this.#frame.clientHeight / this.#squareSize / 2 };
    const { tiles = [], check = [] } = this.#subject ?? {};
    this.#signposts.show(this.#subject ? [...tiles, ...spots] : [], check, this.#centre, reach);
  }

  /**
   * Brings the marked squares into view. What does not fit gets a signpost.
   * @param {Spot[]} spots
   */
  offer(spots) {
    this.#offered = spots;
    // The first square is the selected tile, which must stay in sight. Near the edge is sight enough.
    this.reveal(spots.toReversed(), true, 0);
  }

  /** Whether the view can move at all. */
  isFree() {
    return this.#subject !== null;
  }

  /** @param {boolean} glide */
  #fit(glide) {
    if (!this.#subject) return;
    const { tiles, focus } = this.#subject;
    const { clientWidth: width, clientHeight: height } = this.#frame;
    const span = (/** @type {number[]} */ values) => [Math.min(...values) - MARGIN, Math.max(...values) + 1 + MARGIN];
    // Tiles too far from the play to be shown with it get a signpost.
    const [{ x, y }] = focus;
    const reach = Math.max(width, height) / SMALLEST_FITTED_SQUARE;
    const spots = [...tiles, ...focus].filter((spot) => Math.hypot(spot.x - x, spot.y - y) <= reach);
    const [left, right] = span(spots.map((spot) => spot.x));
    const [top, bottom] = span(spots.map((spot) => spot.y));
    const fitting = Math.min(width / (right - left), height / (bottom - top), LARGEST_FITTED_SQUARE);
    this.#squareSize = Math.max(fitting, SMALLEST_FITTED_SQUARE);
    this.#centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.#steered = false;
    this.#revealFocus(glide);
  }

  /** @param {boolean} glide */
  #revealFocus(glide) {
    const focus = this.#subject?.focus ?? [];
    const reach = Math.max(this.#frame.clientWidth, this.#frame.clientHeight) / this.#squareSize;
    const near = focus.filter(({ x, y }) => Math.hypot(x - focus[0].x, y - focus[0].y) <= reach);
    this.reveal(near.toReversed(), glide);
  }

  /**
   * Moves the view as little as will show each spot in turn, with `margin` squares around it.
   * @param {Spot[]} spots
   */
  reveal(spots, glide = true, margin = 1) {
    if (!this.#subject) return;
    const near = (/** @type {number} */ value, /** @type {number} */ target, /** @type {number} */ pixels) => {
      const reach = Math.max(pixels / this.#squareSize / 2 - 0.5 - margin, 0);
      return Math.min(Math.max(value, target + 0.5 - reach), target + 0.5 + reach);
    };
    const { clientWidth: width, clientHeight: height } = this.#frame;
    for (const { x, y } of spots) this.#centre = { x: near(this.#centre.x, x, width), y: near(this.#centre.y, y, height) };
    this.#apply(glide);
  }

  /**
   * @param {Subject} subject
   * @param {boolean} afresh Whether this is another table, and not the same one a move later.
   */
  follow(subject, afresh) {
    this.#subject = subject;
    if (this.#steered && !afresh) this.#revealFocus(true);
    else this.#fit(!afresh);
  }

  /** Lets go of the world, for the games on a board. */
  release() {
    this.#subject = null;
    this.#world.classList.remove("gliding");
    this.#world.style.transform = "";
    this.pointTo([]);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    if (!this.#subject) return;
    this.#steered = true;
    this.#centre = { x: this.#centre.x - dx / this.#squareSize, y: this.#centre.y - dy / this.#squareSize };
    this.#apply(false);
  }

  /**
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} [anchor] The point that stays put; by default the centre.
   */
  zoom(factor, anchor) {
    if (!this.#subject) return;
    const box = this.#frame.getBoundingClientRect();
    const dx = anchor ? anchor.clientX - box.left - box.width / 2 : 0;
    const dy = anchor ? anchor.clientY - box.top - box.height / 2 : 0;
    const size = Math.min(Math.max(this.#squareSize * factor, SMALLEST_SQUARE), LARGEST_SQUARE);
    const shift = 1 / this.#squareSize - 1 / size;
    this.#centre = { x: this.#centre.x + dx * shift, y: this.#centre.y + dy * shift };
    this.#squareSize = size;
    this.#steered = true;
    this.#apply(!anchor);
  }
}

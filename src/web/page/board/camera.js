// The view of Schachen's table, which has no edges: it follows the play, pans and zooms.

import { byId, onClick } from "../dom.js";
import { showSignposts } from "./signposts.js";

/** @typedef {{x: number, y: number}} Spot A place on the table, in squares. */

const SMALLEST_SQUARE = 10;
const LARGEST_SQUARE = 120;
/** Following the play never zooms out further than this; it keeps the last move in sight instead. */
const SMALLEST_FITTED_SQUARE = 26;
const MARGIN = 1.1;

const frame = byId("board");
const world = byId("world");

let centre = { x: 0, y: 0 };
let squareSize = 48;
/** Whether the user has chosen a view, which then moves only to keep the play in sight. */
let steered = false;
/** @type {{tiles: Spot[], focus: Spot[]} | null} */
let subject = null;
/** The squares that are marked for the player. @type {Spot[]} */
let offered = [];

/** @param {boolean} glide */
function apply(glide) {
  world.classList.toggle("gliding", glide);
  const x = frame.clientWidth / 2 - centre.x * squareSize;
  const y = frame.clientHeight / 2 - centre.y * squareSize;
  world.style.transform = `translate(${x}px, ${y}px) scale(${squareSize / world.offsetWidth})`;
  pointTo(offered);
}

/**
 * Puts up a signpost to the tiles that are out of sight, and to those of `spots` that are.
 * @param {Spot[]} spots
 */
export function pointTo(spots) {
  offered = spots;
  const reach = { x: frame.clientWidth / squareSize / 2, y: frame.clientHeight / squareSize / 2 };
  showSignposts(subject ? [...subject.tiles, ...spots] : [], centre, reach, (spot) => {
    steered = true;
    reveal([spot]);
  });
}

/**
 * Brings the marked squares into view. What does not fit gets a signpost.
 * @param {Spot[]} spots
 */
export function offer(spots) {
  offered = spots;
  // The first square is the selected tile, which must stay in sight. Near the edge is sight enough.
  reveal(spots.toReversed(), true, 0);
}

/** Whether the view can move at all. */
export function isFree() {
  return subject !== null;
}

/** @param {boolean} glide */
function fit(glide) {
  if (!subject) return;
  const span = (/** @type {number[]} */ values) => [Math.min(...values) - MARGIN, Math.max(...values) + 1 + MARGIN];
  // Tiles too far from the play to be shown with it get a signpost.
  const [{ x, y }] = subject.focus;
  const reach = Math.max(frame.clientWidth, frame.clientHeight) / SMALLEST_FITTED_SQUARE;
  const spots = [...subject.tiles, ...subject.focus].filter((spot) => Math.hypot(spot.x - x, spot.y - y) <= reach);
  const [left, right] = span(spots.map((spot) => spot.x));
  const [top, bottom] = span(spots.map((spot) => spot.y));
  const fitting = Math.min(frame.clientWidth / (right - left), frame.clientHeight / (bottom - top), 84);
  squareSize = Math.max(fitting, SMALLEST_FITTED_SQUARE);
  centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
  steered = false;
  reveal(subject.focus, glide);
}

/**
 * Moves the view as little as will show each spot in turn, with `margin` squares around it.
 * @param {Spot[]} spots
 */
export function reveal(spots, glide = true, margin = 1) {
  if (!subject) return;
  const near = (/** @type {number} */ value, /** @type {number} */ target, /** @type {number} */ pixels) => {
    const reach = Math.max(pixels / squareSize / 2 - 0.5 - margin, 0);
    return Math.min(Math.max(value, target + 0.5 - reach), target + 0.5 + reach);
  };
  for (const { x, y } of spots) centre = { x: near(centre.x, x, frame.clientWidth), y: near(centre.y, y, frame.clientHeight) };
  apply(glide);
}

/**
 * @param {Spot[]} tiles
 * @param {Spot[]} focus Where the play is.
 * @param {boolean} afresh Whether this is another table, and not the same one a move later.
 */
export function follow(tiles, focus, afresh) {
  subject = { tiles, focus };
  if (steered && !afresh) reveal(focus);
  else fit(!afresh);
}

/** Lets go of the world, for the games on a board. */
export function release() {
  subject = null;
  world.classList.remove("gliding");
  world.style.transform = "";
  pointTo([]);
}

/**
 * @param {number} dx
 * @param {number} dy
 */
export function pan(dx, dy) {
  if (!subject) return;
  steered = true;
  centre = { x: centre.x - dx / squareSize, y: centre.y - dy / squareSize };
  apply(false);
}

/**
 * @param {number} factor
 * @param {{clientX: number, clientY: number}} [anchor] The point that stays put; by default the centre.
 */
export function zoom(factor, anchor) {
  if (!subject) return;
  const box = frame.getBoundingClientRect();
  const dx = anchor ? anchor.clientX - box.left - box.width / 2 : 0;
  const dy = anchor ? anchor.clientY - box.top - box.height / 2 : 0;
  const size = Math.min(Math.max(squareSize * factor, SMALLEST_SQUARE), LARGEST_SQUARE);
  const shift = 1 / squareSize - 1 / size;
  centre = { x: centre.x + dx * shift, y: centre.y + dy * shift };
  squareSize = size;
  steered = true;
  apply(!anchor);
}

onClick("zoom-in", () => zoom(1.3));
onClick("zoom-out", () => zoom(1 / 1.3));
onClick("zoom-fit", () => fit(true));
frame.addEventListener(
  "wheel",
  (event) => {
    if (!subject) return;
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event);
  },
  { passive: false },
);
new ResizeObserver(() => (steered && subject ? apply(false) : fit(false))).observe(frame);

// The clocks. The page keeps the time, since only it knows when the game is paused.

import { byId } from "./dom.js";
import { barOf } from "./stage.js";

/** @import {GameState, Side} from "./types.js" */

const LOW_MILLISECONDS = 20_000;
/** The clock is read many times a second, so a longer gap means that the device has slept. */
const LONGEST_GAP = 1500;

/** @type {Record<Side, number> | null} */
let times = null;
/** Whose clock runs unless the game is paused. @type {Side | null} */
let running = null;
/** When it was last read; null during a pause. @type {number | null} */
let since = null;

/** The milliseconds on the clock that runs. */
export function timeLeft() {
  if (!times || !running) return undefined;
  if (since !== null) {
    const now = performance.now();
    [times[running], since] = [Math.max(times[running] - Math.min(now - since, LONGEST_GAP), 0), now];
  }
  return Math.ceil(times[running]);
}

/** @param {GameState} game */
export function setClocks(game) {
  times = game.times && { ...game.times };
  running = game.clockRuns ? game.scene.turn : null;
  if (since !== null) since = performance.now();
}

/**
 * Says whether that has changed anything.
 * @param {boolean} paused
 */
export function pauseClocks(paused) {
  if (paused === (since === null)) return false;
  timeLeft();
  since = paused ? null : performance.now();
  return true;
}

/** @param {number} milliseconds */
function face(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const tenths = seconds < 10 ? `.${Math.floor((milliseconds % 1000) / 100)}` : "";
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${tenths}`;
}

export function showClocks() {
  timeLeft();
  for (const side of /** @type {const} */ (["white", "black"])) {
    const clock = byId(`${barOf(side)}-clock`);
    clock.hidden = !times;
    if (!times) continue;
    clock.textContent = face(times[side]);
    clock.classList.toggle("running", running === side && since !== null);
    clock.classList.toggle("low", times[side] < LOW_MILLISECONDS);
  }
}

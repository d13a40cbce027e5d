// Runs the clocks, and reports the time. A clock stands unless the player can see the game and move in it:
// not during a pause, not while Kachel does not answer, and not in any window but the one that was used last.

import { call } from "./api.js";
import { pauseClocks, setClocks, showClocks, timeLeft } from "./clock.js";
import { byId } from "./dom.js";
import { adopt, game, isPaused, stamp } from "./session.js";

const TICK = 100;
const REPORT_EVERY = 1000;
/** With no answer for this long, Kachel counts as gone. */
const PATIENCE = 2000;
const NAME_KEY = "kachel.window";

/** It is stored only while the page reloads, so that a copy of the tab gets a name of its own. */
function takeName() {
  const fresh = crypto.getRandomValues(new Uint32Array(2)).join("x");
  try {
    const name = sessionStorage.getItem(NAME_KEY) ?? fresh;
    sessionStorage.removeItem(NAME_KEY);
    addEventListener("pagehide", () => sessionStorage.setItem(NAME_KEY, name));
    return name;
  } catch {
    return fresh;
  }
}

const WINDOW = takeName();

let last = { time: -Infinity, left: timeLeft() };
/** When the oldest report that has no answer yet was sent. @type {number | null} */
let waitingSince = null;
let hasContact = true;

function isTimed() {
  return Boolean(game?.times && !game.outcome);
}

function keepsTime() {
  return (game?.timekeeper ?? WINDOW) === WINDOW;
}

/** The time since the last answer is given back, since no move could be made in it. */
function loseContact() {
  hasContact = false;
  pauseClocks(true);
  if (game) setClocks(game);
}

/**
 * A hidden window always gives up the clock: as it closes, its last two reports may arrive in either order.
 * @param {import("./types.js").Handover} [handover]
 */
async function report(handover = document.hidden ? "release" : undefined) {
  if (!game || !isTimed()) return;
  const [{ id, revision }, wasKeeping] = [game, keepsTime() && hasContact];
  last = { time: performance.now(), left: wasKeeping ? timeLeft() : undefined };
  waitingSince ??= last.time;
  const reply = await call("clock", { id, revision, window: WINDOW, left: last.left, handover }, handover === "release");
  waitingSince = null;
  if (!reply) return loseContact();
  const mustFollow = !wasKeeping || !hasContact;
  hasContact = true;
  if (!reply.game || game?.id !== id) return;
  // A move that was made elsewhere waits for the end of a pause, and the engine's move comes by its own way.
  const mayChange = reply.game.outcome || !(isPaused() || game.engineToMove);
  if (stamp(reply.game) === stamp(game) || (mayChange && (reply.game.id === id || !isPaused()))) adopt(reply.game);
  if (mustFollow || !keepsTime()) setClocks(game);
}

function tick() {
  const now = performance.now();
  if (hasContact && waitingSince !== null && now - waitingSince > PATIENCE) loseContact();
  const isAway = isPaused() || document.hidden;
  const stands = isAway || Boolean(game?.covered) || !hasContact || !keepsTime();
  const hasStopped = pauseClocks(stands) && stands;
  showClocks();
  byId("clock-note").hidden = !isTimed() || keepsTime();
  const isDue = now - last.time >= REPORT_EVERY || (timeLeft() === 0 && last.left !== 0);
  if ((hasStopped && hasContact) || (isDue && !isAway && waitingSince === null)) report();
}

setInterval(tick, TICK);
document.addEventListener("visibilitychange", tick);
addEventListener("pagehide", () => report("release"));
for (const type of ["pointerdown", "keydown"]) {
  document.querySelector("main")?.addEventListener(type, () => keepsTime() || report("take"), true);
}

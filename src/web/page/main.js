// Joins the screens and the modes: the menu, the buttons around the board, and what follows a game.

import { call } from "./api.js";
import { byId, closeDialogs, delay, onClick } from "./dom.js";
import { ignoreInputBriefly } from "./guard.js";
import { loadLadders, nextStep } from "./ladder.js";
import { board } from "./main-board.js";
import { drawing, mode, redraw } from "./mode.js";
import { reopenStudy } from "./modes/analysis.js";
import { startLesson } from "./modes/lesson.js";
import { resume } from "./modes/play.js";
import { showCoach } from "./screens/coach.js";
import { onLessons, showHelp } from "./screens/help.js";
import { showLibrary } from "./screens/library.js";
import { ask, confirmed } from "./screens/prompts.js";
import { showResults } from "./screens/results.js";
import { chosen, playAgain, showSetup, startAfresh, today } from "./screens/setup.js";
import { showStatistics } from "./screens/statistics.js";
import { act, game, onChange } from "./session.js";
import { soundIsOn, toggleSound } from "./sound.js";
import { flip } from "./stage.js";
import { openAnalysis, review } from "./study.js";
import "./timekeeper.js";
import "./turn.js";

/** @import {Variant} from "./types.js" */

/** The final position stays in plain sight this long. */
const RESULTS_PAUSE = 900;

function shownVariant() {
  return /** @type {Variant} */ (document.body.dataset.game ?? "chess");
}

/** @param {Variant} variant */
async function learn(variant) {
  await startLesson(variant);
  closeDialogs();
}

function showSoundSwitch() {
  byId("sound").textContent = `Sound: ${soundIsOn() ? "on" : "off"}`;
}

async function openMenu() {
  showSoundSwitch();
  const isOn = mode.name === "play" && !game?.outcome;
  byId("menu-title").textContent = isOn ? "Paused" : "Menu";
  const choice = await ask("menu");
  if (choice === "new") showSetup();
  if (choice === "library") showLibrary();
  if (choice === "coach") showCoach();
  if (choice === "statistics") showStatistics();
  if (choice === "analysis") openAnalysis(shownVariant());
  if (choice === "help") showHelp(shownVariant());
}

/** @param {boolean} [unasked] Whether they come by themselves, while the player may still be pressing. */
async function openResults(unasked) {
  await loadLadders();
  const finished = game;
  if (!finished?.outcome || mode.name !== "play" || document.querySelector("dialog[open]")) return;
  const next = finished.uncounted ? null : nextStep(finished.settings);
  if (unasked) ignoreInputBriefly(byId("results"));
  const choice = await showResults(finished, next);
  if (choice === "next" && next) playAgain({ ...finished.settings, opponent: next });
  if (choice === "review") review();
  if (choice === "again") playAgain(finished.settings);
  if (choice === "new") showSetup();
}

async function resign() {
  if (!game) return;
  const { id, settings } = game;
  const isForTwo = settings.opponent === "person";
  const side = isForTwo ? await ask("who-resigns") : (await confirmed("Give up this game?", "Resign")) && settings.side;
  if ((side === "white" || side === "black") && game?.id === id) await act("resign", { side });
}

async function reset() {
  if (!game) return;
  const { outcome, log, fromSetUp, settings } = game;
  const detail = "This game stays in the library, unfinished.";
  if (!outcome && log.moves.length > 0 && !(await confirmed("Start again?", "Start again", detail))) return;
  await (fromSetUp ? act("reset", { date: today() }) : startAfresh(settings));
}

onClick("open-menu", openMenu);
onClick("sound", () => {
  toggleSound();
  showSoundSwitch();
});
onClick("flip", () => {
  flip();
  redraw();
});
onClick("resign", resign);
onClick("reset", reset);
onClick("open-results", openResults);
onClick("open-setup", () => showSetup());
onClick("leave", async () => (game ? resume() : showSetup({ saved: (await call("state", {}))?.game })));
onClick("setup-statistics", showStatistics);
for (const id of ["setup-coach", "library-coach", "drill-report"]) onClick(id, showCoach);
onClick("setup-learn", () => (chosen().variant === "chess" ? showHelp("chess") : learn(chosen().variant)));
onLessons(learn);

onChange(({ before }) => {
  if (before && !before.outcome && game?.outcome) delay(RESULTS_PAUSE).then(() => openResults(true));
});

// If the control that had the keyboard's focus has vanished with a move, the board takes it.
/** @type {Element | null} */
let focused = null;
addEventListener("focusin", () => (focused = document.activeElement));
drawing.addEventListener("draw", () => {
  byId("leave").textContent = game ? "Back to the game" : "Back";
  if (focused && !focused.checkVisibility() && !document.querySelector("dialog[open]")) board.focus();
});

if (!(await reopenStudy())) showSetup({ saved: (await call("state", {}))?.game });

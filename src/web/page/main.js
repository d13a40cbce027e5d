// Joins the screens and the modes: the menu, the buttons around the board, and what follows a game.

import { call, request } from "./api.js";
import * as board from "./board/board.js";
import { byId, closeDialogs, delay, onClick } from "./dom.js";
import { loadLadders, nextStep } from "./ladder.js";
import { drawing, enter, mode, redraw } from "./mode.js";
import { startAnalysis } from "./modes/analysis.js";
import { startLesson } from "./modes/lesson.js";
import { resume } from "./modes/play.js";
import { startReview } from "./modes/review.js";
import { toast } from "./notices.js";
import { onLessons, showHelp } from "./screens/help.js";
import { showLibrary, showStatistics } from "./screens/library.js";
import { showPaste } from "./screens/paste.js";
import { ask, confirmed } from "./screens/prompts.js";
import { showResults } from "./screens/results.js";
import { chosen, offerToContinue, playAgain, preset, showSetup, startAfresh } from "./screens/setup.js";
import { act, adopt, forget, game, onChange } from "./session.js";
import { soundIsOn, toggleSound } from "./sound.js";
import { flip } from "./stage.js";
import "./turn.js";

/** @import {Game, Variant} from "./types.js" */

/** The final position stays in plain sight this long. */
const RESULTS_PAUSE = 900;

function shownVariant() {
  return /** @type {Variant} */ (document.body.dataset.game ?? "chess");
}

/** @param {Game} asked */
async function acceptsHelp({ outcome, uncounted }) {
  const detail = "The game is not over. With the engine's help it will count in no statistics.";
  return outcome !== null || uncounted !== null || confirmed("Ask the engine?", "Go on", detail);
}

async function review() {
  if (game && (await acceptsHelp(game))) startReview(game);
}

async function analyse() {
  const ply = mode.history?.ply();
  if (!game || !(await acceptsHelp(game))) return;
  const { settings, outcome, scene } = game;
  const study = (await act("analyse"))?.study;
  if (study) startAnalysis(study, { side: settings.side, ply });
  if (study && scene.tiles && !outcome) byId("coach").textContent = "The tiles that you cannot see are dealt at random here.";
}

/** @param {Variant} variant */
async function openAnalysis(variant) {
  const { study } = await request("study", { variant });
  if (study) startAnalysis(study, { side: "white" });
  closeDialogs();
}

/** @param {Variant} variant */
async function learn(variant) {
  await startLesson(variant);
  closeDialogs();
}

function openLibrary() {
  return showLibrary({
    async open(id, reviewed) {
      const reply = await call("open", { id });
      if (!reply?.game || reply.refusal) return reply?.refusal;
      adopt(reply.game);
      resume();
      closeDialogs();
      if (reviewed) review();
      return undefined;
    },
    async deleted(id) {
      offerToContinue((await call("state"))?.game);
      if (game?.id !== id) return;
      forget();
      delete document.body.dataset.game;
      enter({ name: "none", draw() {}, turn: () => null });
    },
  }).then(() => mode.name === "none" && !document.querySelector("dialog[open]") && showSetup());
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
  if (choice === "library") openLibrary();
  if (choice === "statistics") showStatistics();
  if (choice === "analysis") openAnalysis(shownVariant());
  if (choice === "help") showHelp(shownVariant());
}

async function openResults() {
  await loadLadders();
  const finished = game;
  if (!finished?.outcome || mode.name !== "play" || document.querySelector("dialog[open]")) return;
  const next = finished.uncounted ? null : nextStep(finished.settings);
  const choice = await showResults(finished, next);
  if (choice === "next" && next) playAgain({ ...finished.settings, opponent: next });
  if (choice === "review") startReview(finished);
  if (choice === "again") playAgain(finished.settings);
  if (choice === "new") showSetup();
}

async function reset() {
  if (!game) return;
  const { outcome, log, fromSetUp, settings } = game;
  const detail = "This game stays in the library, unfinished.";
  if (!outcome && log.moves.length > 0 && !(await confirmed("Start again?", "Start again", detail))) return;
  await (fromSetUp ? act("reset") : startAfresh(settings));
}

async function copyLog() {
  const text = (await act("copy"))?.text;
  if (text === undefined) return;
  try {
    await navigator.clipboard.writeText(text);
    toast("The game is copied.");
  } catch {
    toast("The browser refused to copy. Use Download instead.");
  }
}

function paste() {
  showPaste({ variant: chosen().variant, analyse: startAnalysis }, true);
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
onClick("resign", async () => (await confirmed("Give up this game?", "Resign")) && act("resign"));
onClick("copy", copyLog);
onClick("reset", reset);
onClick("open-paste", () => {
  if (game) preset(game.settings);
  paste();
});
onClick("open-results", openResults);
onClick("open-review", review);
onClick("open-analysis", analyse);
onClick("open-setup", () => showSetup());
onClick("leave", async () => (game ? resume() : showSetup({ saved: (await call("state"))?.game })));
onClick("setup-paste", paste);
onClick("setup-library", openLibrary);
onClick("setup-statistics", showStatistics);
onClick("setup-analysis", () => openAnalysis(chosen().variant));
onClick("setup-learn", () => (chosen().variant === "chess" ? showHelp("chess") : learn(chosen().variant)));
onLessons(learn);

onChange(({ before }) => {
  if (before && !before.outcome && game?.outcome) delay(RESULTS_PAUSE).then(openResults);
});

// If the control that had the keyboard's focus has vanished with a move, the board takes it.
/** @type {Element | null} */
let focused = null;
addEventListener("focusin", () => (focused = document.activeElement));
drawing.addEventListener("draw", () => {
  byId("leave").textContent = game ? "Back to the game" : "Back";
  if (focused && !focused.checkVisibility() && !document.querySelector("dialog[open]")) board.focus();
});

showSetup({ saved: (await call("state"))?.game });

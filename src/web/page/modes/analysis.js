// The analysis board: both sides move, and the engine shows its best lines.

import { request } from "../api.js";
import { byId, onClick, typed } from "../dom.js";
import { showLog } from "../log.js";
import { enter, mode, redraw } from "../mode.js";
import { showPaste } from "../screens/paste.js";
import { showSetup } from "../screens/setup.js";
import * as stage from "../stage.js";
import { GAME_NAMES } from "../words.js";
import { followLines, stopLines } from "./best-lines.js";
import { startEditor } from "./editor.js";
import { lineOf, replayLast } from "./line.js";

/** @import {Side, StudyPosition} from "../types.js" */

/**
 * @typedef {object} Analysis
 * @property {StudyPosition} shown
 * @property {string[]} moves The line in the log, which may go on after the position that is shown.
 * @property {string[]} original The moves that the board was opened with.
 * @property {number} wanted The ply that was asked for last.
 */

/** @type {Analysis} */
let analysis;

const engineSwitch = typed("engine-on", HTMLInputElement);

function draw() {
  const { shown, moves, original } = analysis;
  stage.showScene(shown.scene, shown.outcome);
  stage.coach(shown.scene.last?.sentence ?? "Move for both sides.");
  showLog({ ...shown.log, moves }, shown.log.moves.length);
  typed("fen", HTMLInputElement).value = shown.fen;
  byId("to-original").hidden = original.every((move, index) => move === moves[index]);
  followLines(shown, engineSwitch.checked, (move) => play(move, null));
}

/** @param {number} ply */
async function goTo(ply) {
  const own = analysis;
  const isNext = ply === own.shown.log.moves.length + 1;
  own.wanted = ply;
  const { study } = await request("study", lineOf(own.shown, own.moves.slice(0, ply)));
  if (!study || own !== analysis || own.wanted !== ply || mode !== analysing) return;
  own.shown = study;
  redraw();
  if (isNext) replayLast(study, null);
}

/**
 * @param {string} move
 * @param {string | null} settled
 */
async function play(move, settled) {
  const [own, before] = [analysis, analysis.shown];
  const { study } = await request("study", { ...lineOf(before), move });
  if (!study || own !== analysis || own.shown !== before || mode !== analysing) return;
  const played = study.log.moves;
  // A move off the line replaces the rest of it.
  if (played.at(-1) !== own.moves[played.length - 1]) own.moves = played;
  [own.shown, own.wanted] = [study, played.length];
  redraw();
  replayLast(study, settled);
}

/** @type {import("../mode.js").Mode} */
const analysing = {
  name: "analysis",
  draw,
  turn: () => ({ position: analysis.shown, address: { line: lineOf(analysis.shown) }, play }),
  history: { ply: () => analysis.wanted, goTo },
  leave: stopLines,
};

/**
 * @param {StudyPosition} study
 * @param {{side?: Side, ply?: number}} view
 */
export function startAnalysis(study, { side, ply } = {}) {
  const { moves } = study.log;
  analysis = { shown: study, moves, original: moves, wanted: moves.length };
  stage.open({ variant: study.variant, title: `${GAME_NAMES[study.variant]} · Analysis`, side });
  enter(analysing);
  if (ply !== undefined && ply < moves.length) goTo(ply);
}

engineSwitch.addEventListener("change", redraw);

onClick("to-original", () => {
  const { moves, original, wanted } = analysis;
  analysis.moves = original;
  goTo(Math.min(original.findIndex((move, index) => move !== moves[index]), wanted));
});

onClick("play-on", () => showSetup({ ...lineOf(analysis.shown), side: analysis.shown.scene.turn }));

onClick("open-editor", () => {
  const kept = analysis;
  return startEditor(kept.shown, async (text) => {
    const { study } = text ? await request("study", { variant: kept.shown.variant, text }) : {};
    if (study) return startAnalysis(study);
    analysis = kept;
    enter(analysing);
  });
});

onClick("analysis-paste", () => showPaste({ variant: analysis.shown.variant, analyse: startAnalysis }));

byId("fen-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { study } = await request("study", { variant: analysis.shown.variant, text: typed("fen", HTMLInputElement).value });
  if (study) startAnalysis(study);
});

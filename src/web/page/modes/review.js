// The review on the analysis board: its progress, its graph and figures, and trying better moves.

import { request } from "../api.js";
import { byId, enable, onClick, typed } from "../dom.js";
import { board } from "../main-board.js";
import { mode, redraw } from "../mode.js";
import { toast } from "../notices.js";
import * as stage from "../stage.js";
import { drawGraph, onSeek } from "./graph.js";
import { lineOf } from "./line.js";
import { goTo, lineAt, notebook, update } from "./notebook.js";
import { reviewGame } from "./reviewer.js";
import { lineFrom, lineTo, named } from "./tree.js";

/** @import {Retried, StudyPosition} from "../types.js" */
/** @import {Move} from "./tree.js" */

/**
 * A fault, with the board one move back.
 * @typedef {object} Retry
 * @property {Move} move
 * @property {StudyPosition} before
 * @property {boolean} revealed Whether the better move is shown. Otherwise the player looks for it.
 * @property {Retried} [tried]
 */

/** @type {Retry | null} */
let retry = null;
/** The study that is under review, and how far that has come. @type {{study: unknown, share: number} | null} */
let running = null;

function mainLine() {
  return lineFrom(notebook.moves[0]);
}

function faults() {
  return mainLine().filter((move) => move.verdict?.fault);
}

/** The next fault after the move that is shown, from the start again after the last. */
function nextFault() {
  return faults().find((move) => move.ply > notebook.current.ply) ?? faults()[0];
}

function verdictText() {
  const { current } = notebook;
  const { tried, revealed } = retry ?? {};
  if (tried?.fault) return `${tried.san} (${tried.score}): ${tried.fault}. Try another move.`;
  if (tried) return `${tried.san} (${tried.score}) is a good move!`;
  if (revealed) return `Better than ${named(current)} was ${current.verdict?.better?.[0].san}.`;
  if (retry) return `Find a better move than ${named(current)}.`;
  if (!current.verdict) return current.isMain ? named(current) : `${named(current)} is in a variation.`;
  return `${named(current)} (${current.verdict.score})${current.verdict.fault ? `: ${current.verdict.fault}` : ""}`;
}

function showProgress() {
  const isRunning = running?.study === notebook;
  byId("review-start").hidden = isRunning;
  byId("review-wait").hidden = !isRunning;
  typed("review-bar", HTMLProgressElement).value = running?.share ?? 0;
  byId("review-progress").textContent = `${Math.floor(100 * (running?.share ?? 0))}% judged`;
  enable("review-start", notebook.moves.length > 1);
}

function showGraph() {
  let chances = 0;
  const steps = mainLine().map(({ verdict }) => {
    chances = verdict?.chances ?? chances;
    return { chances, fault: verdict?.fault ?? null };
  });
  drawGraph(steps, lineTo(notebook.current).findLast((move) => move.isMain)?.ply ?? 0);
}

function showFigures() {
  for (const side of /** @type {const} */ (["white", "black"])) {
    const [percent, own] = [notebook.view.accuracy?.[side] ?? null, faults().filter((move) => move.side === side)];
    byId(`${side}-accuracy`).textContent = percent === null ? "–" : `${Math.round(percent)}%`;
    for (const fault of ["inaccuracy", "mistake", "blunder"]) {
      byId(`${side}-${fault}`).textContent = String(own.filter((move) => move.verdict?.fault === fault).length);
    }
  }
}

/** @param {Retry} shown */
function showRetry({ move, before, revealed, tried }) {
  if (tried && !tried.fault) return stage.showScene(tried.scene);
  const [played, better] = [notebook.shown.scene.last?.arrow, revealed && move.verdict?.better?.[0]];
  stage.showScene(before.scene);
  if (played) board.showArrows(better ? [[played, "faulty"], [better, "best"]] : [[played, "faulty"]]);
}

/** @param {boolean} isOpen Whether the review's tab is the chosen one. */
export function drawReview(isOpen) {
  const { view, current } = notebook;
  if (!isOpen || retry?.move !== current) retry = null;
  byId("log").classList.toggle("spoilers-hidden", Boolean(retry && !retry.revealed && (!retry.tried || retry.tried.fault)));
  byId("review-todo").hidden = view.accuracy !== null;
  byId("review-done").hidden = view.accuracy === null;
  if (!isOpen) return;
  if (!view.accuracy) return showProgress();
  if (retry) showRetry(retry);
  byId("verdict").textContent = byId("graph").ariaValueText = verdictText();
  byId("verdict").dataset.fault = (retry?.tried ? retry.tried.fault : current.verdict?.fault) ?? "";
  for (const id of ["next-fault", "retry"]) enable(id, faults().length > 0);
  enable("reveal", Boolean(current.verdict?.fault));
  showFigures();
  showGraph();
}

export async function startReview() {
  const study = notebook;
  if (study.view.accuracy || study.moves.length === 1 || running?.study === study) return;
  const own = (running = { study, share: 0 });
  const goOn = (/** @type {number} */ share) => {
    if (running !== own || notebook !== study || mode.name !== "analysis") return false;
    own.share = share;
    showProgress();
    return true;
  };
  const result = await reviewGame(study.view.id, goOn, study.view.draft ?? undefined);
  if (running === own) running = null;
  if (result && typeof result === "object") return update(study, result);
  showProgress();
  if (result) toast(result);
}

/**
 * @param {string} move
 * @param {string | null} settled
 */
async function play(move, settled) {
  const own = retry;
  const { retried } = own ? await request("retry", { line: lineOf(own.before), move }) : {};
  if (!own || !retried || retry !== own) return;
  // A second search may see things a little differently, and must not contradict the first.
  if (move === own.move.verdict?.better?.[1]) retried.fault = null;
  if (move === own.move.uci) Object.assign(retried, { fault: own.move.verdict?.fault, score: own.move.verdict?.score });
  own.tried = retried;
  redraw();
  if (retried.fault) board.shake();
  else if (retried.scene.last) board.replay(retried.scene.last, settled);
}

/** Null if the player may not move just now, and undefined unless the board is one move back at a fault. */
export function retryTurn() {
  if (!retry) return undefined;
  const { before, tried } = retry;
  return !tried || tried.fault ? { position: before, address: { line: lineOf(before) }, play } : null;
}

/**
 * @param {Move} move
 * @param {boolean} revealed
 */
async function stepBack(move, revealed) {
  const { study } = move.parent ? await request("study", lineAt(notebook, move.parent)) : {};
  if (!study || !notebook.moves.includes(move)) return;
  retry = { move, before: study, revealed };
  await goTo(move);
}

addEventListener("resize", () => mode.name === "analysis" && byId("graph").checkVisibility() && showGraph());
onSeek((fraction) => {
  const line = mainLine();
  goTo(line[Math.round(Math.min(Math.max(fraction, 0), 1) * (line.length - 1))]);
});

onClick("review-start", () => void startReview());
onClick("next-fault", () => (retry && !retry.revealed ? stepBack(nextFault(), false) : goTo(nextFault())));
onClick("reveal", () => stepBack(notebook.current, true));
onClick("retry", () => stepBack(notebook.current.verdict?.fault ? notebook.current : nextFault(), false));

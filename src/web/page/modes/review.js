// Stepping through a game while the server judges its moves, and trying better ones.

import { call, request } from "../api.js";
import { byId, enable, onClick } from "../dom.js";
import { markFault, showLog } from "../log.js";
import { board } from "../main-board.js";
import { enter, mode, redraw } from "../mode.js";
import { toast } from "../notices.js";
import * as stage from "../stage.js";
import { GAME_NAMES, capital, numbered, numbering } from "../words.js";
import { drawGraph, onSeek } from "./graph.js";
import { lineOf } from "./line.js";

/** @import {Arrow, GameState, ReviewStep, StudyPosition} from "../types.js" */

/**
 * @typedef {object} Review
 * @property {GameState} game
 * @property {(ReviewStep | undefined)[]} steps One for each position; missing until it is judged.
 * @property {number} ply
 * @property {boolean} revealed Whether the better move is shown, on the position before the one that was played.
 * @property {{study: StudyPosition, tried?: ReviewStep} | null} retry The position in which the player tries again.
 */

/** @type {Review} */
let review;

/** @param {Review} shown */
function verdict({ game, steps, ply, revealed, retry }) {
  const step = steps[ply];
  if (!step) return "Judging…";
  const move = ply > 0 ? numbered(game.log, ply - 1) : "The start";
  const { tried } = retry ?? {};
  if (tried?.fault) return `${tried.scene.last?.arrow.san} (${tried.score}): ${tried.fault}. Try another move.`;
  if (tried) return `${tried.scene.last?.arrow.san} (${tried.score}) is a good move!`;
  if (retry) return `Find a better move than ${move}.`;
  if (revealed) return `Better than ${move} was ${step.better?.san}.`;
  return `${move} (${step.score})${step.fault ? `: ${step.fault}` : ""}`;
}

function showSummary() {
  const { game, steps } = review;
  const judged = steps.filter(Boolean).length;
  const accuracy = steps.find((step) => step?.accuracy)?.accuracy;
  drawGraph(steps, review.ply);
  byId("review-progress").textContent = judged < steps.length ? `${Math.floor((100 * judged) / steps.length)}% judged` : "";
  for (const side of /** @type {const} */ (["white", "black"])) {
    const own = steps.filter((_, ply) => ply > 0 && numbering(game.log, ply - 1).white === (side === "white"));
    const percent = accuracy?.[side] ?? null;
    byId(`${side}-accuracy`).textContent = percent === null ? "–" : `${Math.round(percent)}%`;
    for (const fault of ["inaccuracy", "mistake", "blunder"]) {
      byId(`${side}-${fault}`).textContent = String(own.filter((step) => step?.fault === fault).length);
    }
  }
  enable("next-fault", steps.some((step) => step?.fault));
}

function draw() {
  const { game, steps, ply, revealed, retry } = review;
  const step = steps[ply];
  const solved = retry?.tried && !retry.tried.fault ? retry.tried.scene : undefined;
  const scene = solved ?? retry?.study.scene ?? steps[revealed ? ply - 1 : ply]?.scene;
  if (scene) stage.showScene(scene, scene === steps.at(-1)?.scene ? game.outcome : null);
  if (step?.fault && step.scene.last && (revealed || retry) && !solved) {
    const better = revealed && step.better ? [/** @type {[Arrow, "best"]} */ ([step.better, "best"])] : [];
    board.showArrows([[step.scene.last.arrow, "faulty"], ...better]);
  }
  byId("verdict").textContent = byId("graph").ariaValueText = capital(verdict(review));
  byId("verdict").dataset.fault = (retry?.tried ? retry.tried.fault : step?.fault) ?? "";
  enable("retry", Boolean(step?.fault));
  enable("reveal", Boolean(step?.fault));
  showLog(game.log, ply);
  showSummary();
}

/** @param {number} ply */
function goTo(ply) {
  const isNext = ply === review.ply + 1;
  Object.assign(review, { ply, revealed: false, retry: null });
  redraw();
  const last = review.steps[ply]?.scene.last;
  if (isNext && last) board.replay(last, null);
}

/**
 * @param {Review} own
 * @param {number} ply
 */
async function judge(own, ply) {
  const reply = await call("review", { id: own.game.id, ply, early: true });
  if (review !== own || mode !== reviewing) return false;
  if (!reply?.step) toast(reply?.refusal ?? "The review has stopped.");
  own.steps[ply] = reply?.step;
  if (reply?.step?.fault) markFault(ply, reply.step.fault);
  if (reply?.step && ply === own.ply) redraw();
  else showSummary();
  return Boolean(reply?.step);
}

/**
 * @param {string} move
 * @param {string | null} settled
 */
async function play(move, settled) {
  const { game, ply, retry } = review;
  const { retried } = await request("retry", { id: game.id, ply, move, early: true });
  if (!retry || review.retry !== retry || mode !== reviewing) return;
  retry.tried = retried;
  redraw();
  if (retried?.fault) board.shake();
  else if (retried?.scene.last) board.replay(retried.scene.last, settled);
}

/** @type {import("../mode.js").Mode} */
const reviewing = {
  name: "review",
  draw,
  turn() {
    const { study, tried } = review.retry ?? {};
    return study && (!tried || tried.fault) ? { position: study, address: { line: lineOf(study) }, play } : null;
  },
  history: { ply: () => review.ply, goTo },
};

/** @param {GameState} game */
export async function startReview(game) {
  const { settings, players, log } = game;
  const steps = Array.from({ length: log.moves.length + 1 }, () => /** @type {ReviewStep | undefined} */ (undefined));
  const own = (review = { game, steps, ply: 0, revealed: false, retry: null });
  stage.open({ variant: settings.variant, title: `${GAME_NAMES[settings.variant]} · Review`, side: settings.side, players });
  enter(reviewing);
  byId("graph").focus({ preventScroll: true });
  // The position that the player is looking at comes first.
  while (steps.includes(undefined) && (await judge(own, steps[own.ply] ? steps.indexOf(undefined) : own.ply)));
}

addEventListener("resize", () => mode === reviewing && showSummary());
onSeek((fraction) => goTo(Math.round(Math.min(Math.max(fraction, 0), 1) * (review.steps.length - 1))));

onClick("next-fault", () => {
  const faults = review.steps.flatMap((step, ply) => (step?.fault ? [ply] : []));
  goTo(faults.find((ply) => ply > review.ply) ?? faults[0]);
});

onClick("reveal", async () => {
  const [own, { ply }] = [review, review];
  if (!own.steps[ply - 1] && !(await judge(own, ply - 1))) return;
  if (own.ply === ply) Object.assign(own, { revealed: true, retry: null });
  redraw();
});

onClick("retry", async () => {
  const [own, { ply }] = [review, review];
  const { study } = await request("review-position", { id: own.game.id, ply: ply - 1, early: true });
  if (study && own.ply === ply) Object.assign(own, { revealed: false, retry: { study } });
  redraw();
});

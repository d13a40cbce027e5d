// A round of puzzles from the player's own games. One that is failed comes again at the round's end.

import { request } from "../api.js";
import { byId, html, onClick } from "../dom.js";
import { board } from "../main-board.js";
import { enter, mode, redraw } from "../mode.js";
import { toast } from "../notices.js";
import { playMoveSound } from "../sound.js";
import * as stage from "../stage.js";
import { GAME_NAMES, capital } from "../words.js";
import { openStudy } from "./analysis.js";

/** @import {PuzzleAnswer, PuzzlePlace, PuzzleTask} from "../types.js" */

/**
 * @typedef {object} Attempt One showing of a puzzle.
 * @property {number} index Its place in the round.
 * @property {PuzzleTask} task
 * @property {PuzzleAnswer} [answer] To the last try.
 */

/** `isSolved` tells how the first try went. @type {(PuzzlePlace & {isSolved?: boolean})[]} */
let round = [];
/** @type {Attempt} */
let attempt;
/** @type {() => unknown} */
let showReport;

/** Whether the solution has been found or shown. */
function isOver() {
  const { answer } = attempt;
  return answer !== undefined && (answer.isSolved || !answer.tried);
}

/** @param {boolean | undefined} isSolved */
function stateOf(isSolved) {
  return isSolved === undefined ? "open" : isSolved ? "solved" : "missed";
}

function words() {
  const { task, answer, index } = attempt;
  const goal = task.isMate ? "Find the quickest mate." : "Find the best move.";
  if (!answer) return `${capital(task.scene.turn)} to move. ${goal}`;
  const { tried, played, best, why, isSolved } = answer;
  if (tried && !isSolved) return `${tried.san} is ${tried.san === played.san ? "the move of the game" : "not it"}. ${goal}`;
  const past = why ? `In the game, ${why}` : `The game went ${played.san}.`;
  const future = round[index].isSolved ? "" : " This puzzle will come back.";
  return `${best.san} ${isSolved ? "is right!" : "was best."} ${past}${future}`;
}

function draw() {
  const { task, answer, index } = attempt;
  stage.showScene(answer?.isSolved ? answer.scene : task.scene);
  if (answer && !answer.tried) board.showArrows([[answer.played, "faulty"], [answer.best, "best"]]);
  byId("drill-title").textContent = `Puzzle ${index + 1} of ${round.length}`;
  const dot = (/** @type {{isSolved?: boolean}} */ { isSolved }, /** @type {number} */ place) =>
    html("li", { "data-state": stateOf(isSolved), class: place === index ? "current" : "" });
  byId("drill-dots").replaceChildren(...round.map(dot));
  byId("drill-text").textContent = words();
  byId("drill-text").dataset.state = stateOf(answer?.isSolved);
  byId("drill-game").textContent = task.game;
  byId("drill-show").hidden = isOver();
  byId("drill-open").hidden = !isOver();
  byId("drill-next").textContent = index === round.length - 1 ? "Finish" : isOver() ? "Next" : "Skip";
  byId("drill-next").classList.toggle("primary", isOver());
}

/**
 * @param {string | undefined} move With none, the player gives up.
 * @param {string | null} settled
 */
async function play(move, settled) {
  const own = attempt;
  const puzzle = round[own.index];
  const { id, ply } = puzzle;
  const { answer } = await request("solve", { id, ply, move, again: own.answer !== undefined });
  if (own !== attempt || mode !== drilling) return;
  if (!answer) return board.draw(own.task.scene, false);
  if (!own.answer && !(puzzle.isSolved = answer.isSolved)) round.push({ id, ply });
  own.answer = answer;
  const isTyping = document.activeElement === byId("typed-move");
  redraw();
  if (isOver() && !isTyping) byId("drill-next").focus({ preventScroll: true });
  if (answer.isSolved && answer.scene.last) {
    board.replay(answer.scene.last, settled);
    playMoveSound(answer.scene);
  } else if (answer.tried) board.shake();
}

/** @type {import("../mode.js").Mode} */
const drilling = {
  name: "drill",
  draw,
  turn() {
    const { task } = attempt;
    return isOver() ? null : { position: task, address: { line: { variant: task.variant, text: task.fen } }, play };
  },
};

/**
 * Sets the first puzzle from `index` on that is still in the library, and says whether there is one.
 * @param {number} index
 */
async function setPuzzle(index) {
  while (index < round.length) {
    const { id, ply } = round[index];
    const { puzzle: task, refusal } = await request("puzzle", { id, ply });
    if (task) {
      attempt = { index, task };
      stage.open({ variant: task.variant, title: `${GAME_NAMES[task.variant]} · Drill`, side: task.scene.turn });
      enter(drilling);
      return true;
    }
    if (!refusal) return false;
    round.splice(index, 1);
  }
  return false;
}

/**
 * Says whether it could begin.
 * @param {PuzzlePlace[]} puzzles
 * @param {() => unknown} atEnd
 */
export function startDrill(puzzles, atEnd) {
  [round, showReport] = [puzzles.map((place) => ({ ...place })), atEnd];
  return setPuzzle(0);
}

onClick("drill-show", () => play(undefined, null));

onClick("drill-open", async () => {
  const { id, ply } = round[attempt.index];
  const refusal = await openStudy(id, { ply, review: true, side: attempt.task.scene.turn });
  if (refusal) toast(refusal);
});

onClick("drill-next", async () => {
  if (await setPuzzle(attempt.index + 1)) board.focus();
  else showReport();
});

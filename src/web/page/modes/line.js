// A game that the page holds itself, as text, for the analysis board and the lessons.

import { board } from "../main-board.js";
import { announce } from "../notices.js";
import { playMoveSound } from "../sound.js";
import { status } from "../words.js";

/** @import {StudyPosition} from "../types.js" */

/**
 * The fields that name a position in a request.
 * @param {StudyPosition} study
 */
export function lineOf({ variant, tags, log }) {
  return { variant, text: `${tags}${log.moves.join(" ")}` };
}

/**
 * Lets the move that led to a position be seen and heard.
 * @param {StudyPosition} study
 * @param {string | null} settled
 */
export function replayLast({ scene, outcome }, settled) {
  if (!scene.last) return;
  board.replay(scene.last, settled);
  playMoveSound(scene);
  announce(`${scene.last.sentence} ${status(scene, outcome)}`);
}

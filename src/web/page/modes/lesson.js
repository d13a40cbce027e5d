// Playing through the lessons of a variant, one move each.

import { request } from "../api.js";
import { byId, onClick } from "../dom.js";
import { enter, mode, redraw } from "../mode.js";
import { showSetup } from "../screens/setup.js";
import * as stage from "../stage.js";
import { GAME_NAMES } from "../words.js";
import { LESSONS } from "./lessons.js";
import { lineOf, replayLast } from "./line.js";

/** @import {StudyPosition, Variant} from "../types.js" */

/**
 * `after` is the position that the player's move has led to.
 * @type {{index: number, start: StudyPosition, after?: StudyPosition}}
 */
let lesson;

function isSolved() {
  const { index, start, after } = lesson;
  return LESSONS[start.variant][index].goal.test(after?.log.moves[0] ?? "");
}

function draw() {
  const { index, start, after } = lesson;
  const all = LESSONS[start.variant];
  const { title, task, praise } = all[index];
  stage.showScene((after ?? start).scene);
  stage.showStatus(`${index + 1} of ${all.length}: ${title}`, null);
  const miss = "That is a legal turn, but not the one asked for.";
  byId("lesson-text").textContent = !after ? task : isSolved() ? `Well done! ${praise}` : `${miss} ${task}`;
  byId("lesson-text").dataset.state = !after ? "open" : isSolved() ? "solved" : "missed";
  byId("lesson-again").hidden = !after;
  byId("lesson-again").classList.toggle("primary", !isSolved());
  byId("lesson-next").classList.toggle("primary", isSolved());
  byId("lesson-next").textContent = index === all.length - 1 ? "Play a game" : isSolved() ? "Next" : "Skip";
}

/**
 * @param {string} move
 * @param {string | null} settled
 */
async function play(move, settled) {
  const own = lesson;
  const { study } = await request("study", { ...lineOf(own.start), move });
  if (!study || own !== lesson || mode !== learning) return;
  own.after = study;
  redraw();
  replayLast(study, settled);
}

/** @type {import("../mode.js").Mode} */
const learning = {
  name: "lesson",
  draw,
  turn: () => (lesson.after ? null : { position: lesson.start, address: { line: lineOf(lesson.start) }, play }),
};

/** @param {Variant} variant */
export async function startLesson(variant, index = 0) {
  const { study } = await request("study", { variant, text: LESSONS[variant][index].position });
  if (!study) return;
  lesson = { index, start: study };
  stage.open({ variant, title: `${GAME_NAMES[variant]} · Lessons`, side: "white" });
  enter(learning);
}

onClick("lesson-again", () => startLesson(lesson.start.variant, lesson.index));

onClick("lesson-next", () => {
  const { index, start } = lesson;
  const { variant } = start;
  return index + 1 < LESSONS[variant].length ? startLesson(variant, index + 1) : showSetup({ variant });
});

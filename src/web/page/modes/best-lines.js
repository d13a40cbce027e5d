// The engine's best lines and its score, shown as it thinks.

import { call } from "../api.js";
import { button, byId, delay, html } from "../dom.js";
import * as drops from "../drops.js";
import { board } from "../main-board.js";
import { continuation } from "../words.js";
import { lineOf } from "./line.js";

/** @import {BestLine, StudyPosition} from "../types.js" */

const ASK_EVERY = 200;
const RETRY_PAUSE = 2000;
/** Each window has a search of its own. */
const windowId = Math.random().toString(36).slice(2);

/** The position that the engine is asked about. @type {{study: StudyPosition, play: (move: string) => unknown} | null} */
let subject = null;
/** @type {BestLine[]} */
let latest = [];

/** The rows stay, so that one keeps the focus and can be pressed while its text changes. */
const rows = [0, 1, 2].map((rank) => button("", () => latest[rank] && subject?.play(latest[rank].arrow.san)));
byId("lines").append(...rows);

/**
 * @param {BestLine[]} lines
 * @param {string} note
 */
function show(lines, note) {
  latest = lines;
  const log = subject?.study.log;
  rows.forEach((row, rank) => {
    const line = lines[rank];
    row.classList.toggle("vacant", !line);
    if (line && log) row.replaceChildren(html("b", {}, line.score), " ", html("span", {}, continuation(log, line.moves)));
  });
  byId("engine-note").textContent = note;
  if (lines.length > 0) byId("gauge").style.setProperty("--white", `${50 + 50 * lines[0].chances}%`);
  if (!subject || drops.isPending()) return;
  board.showArrows(lines.map((line, rank) => [line.arrow, rank === 0 ? "best" : "second"]));
}

export function stopLines() {
  if (subject) call("stop-lines", { window: windowId }, true);
  subject = null;
}

/**
 * @param {StudyPosition} study
 * @param {boolean} wanted
 * @param {(move: string) => unknown} play Called when the player presses a line.
 */
export async function followLines(study, wanted, play) {
  byId("lines").hidden = byId("gauge").hidden = !wanted;
  if (!wanted || study.moves.length === 0) {
    stopLines();
    return show([], "");
  }
  const own = (subject = { study, play });
  show([], "thinking");
  for (let pause = ASK_EVERY / 4; subject === own; pause = ASK_EVERY) {
    const found = (await call("best-lines", { window: windowId, line: lineOf(study) }))?.lines;
    if (subject !== own) return;
    const depth = found?.lines[0] && `depth ${found.lines[0].depth}${found.done ? ", done" : ""}`;
    show(found?.lines ?? [], found ? depth || "thinking" : "stopped");
    if (found?.done) return;
    await delay(found ? pause : RETRY_PAUSE);
  }
}

addEventListener("pagehide", stopLines);

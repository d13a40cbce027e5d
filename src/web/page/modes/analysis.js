// The analysis board: both sides move, each move joins the study's tree, and the engine shows its best lines.

import { call } from "../api.js";
import { byId, enable, onClick, typed } from "../dom.js";
import { isFree } from "../log.js";
import { board } from "../main-board.js";
import { enter, mode, redraw } from "../mode.js";
import { toast } from "../notices.js";
import { recall } from "../preferences.js";
import { showSetup, today } from "../screens/setup.js";
import * as stage from "../stage.js";
import { GAME_NAMES } from "../words.js";
import { followLines, stopLines } from "./best-lines.js";
import { startEditor } from "./editor.js";
import { lineOf } from "./line.js";
import { NO_ANSWER, change, goTo, keepPlace, load, notebook } from "./notebook.js";
import { drawReview, retryTurn, startReview } from "./review.js";
import { showTree } from "./tree-log.js";
import { alike, lineFrom, lineTo, moveAt } from "./tree.js";

/** @import {Side, StudyView, Variant} from "../types.js" */
/** @import {Move} from "./tree.js" */
/** @typedef {{ply?: number, review?: boolean, side?: Side}} Opening `ply` is one of the main line. */

/** A touchpad sends many small steps, which add up to one move. */
const WHEEL_PIXELS = 40;

const engineSwitch = typed("engine-on", HTMLInputElement);
const tabs = /** @type {RadioNodeList} */ (typed("study-tabs", HTMLFormElement).elements.namedItem("tab"));

function draw() {
  const { view, current, shown, isDealt } = notebook;
  const isEnd = current.isMain && current.replies.length === 0;
  for (const name of ["engine", "review", "details"]) byId(name).hidden = tabs.value !== name;
  byId("deal-note").hidden = !isDealt;
  stage.rename(view.players);
  stage.showScene(shown.scene, shown.outcome ?? (isEnd ? view.outcome : null));
  board.showShapes(current.shapes?.split(",") ?? []);
  followLines(shown, engineSwitch.checked && tabs.value === "engine", (move) => play(move, null));
  drawReview(tabs.value === "review");
  showTree(notebook);
  for (const id of ["promote-move", "main-move"]) enable(id, !current.isMain);
  enable("delete-move", current.parent !== null);
  keepPlace();
}

/**
 * @param {string} move
 * @param {string | null} settled
 */
function play(move, settled) {
  const { current } = notebook;
  const [known] = alike(current, move);
  return known ? goTo(known, settled) : change({ play: move }, { at: current, follow: true, settled });
}

/** @type {import("../mode.js").Mode} */
const analysing = {
  name: "analysis",
  draw,
  turn() {
    const turn = retryTurn();
    return turn === undefined ? { position: notebook.shown, address: { line: lineOf(notebook.shown) }, play } : turn;
  },
  history: {
    ply: () => notebook.wanted.ply,
    goTo(ply) {
      const { moves, wanted } = notebook;
      const line = [moves[0], ...lineTo(wanted), ...lineFrom(wanted).slice(1)];
      return goTo(line[Math.min(ply, line.length - 1)]);
    },
  },
  leave() {
    stopLines();
    byId("log").classList.remove("spoilers-hidden");
    history.replaceState(null, "", location.pathname + location.search);
  },
};

/**
 * Where the player left the study, or else where there is most to do.
 * @param {StudyView} view
 * @param {Opening} opening
 * @param {Move} root
 */
function firstMove(view, { ply, review }, root) {
  const [line, place] = [lineFrom(root), recall("place") ?? ""];
  if (ply !== undefined) return line[Math.min(ply, line.length - 1)];
  if (view.at !== null) return moveAt(root, view.at);
  if (place.startsWith(`${view.id} `)) return moveAt(root, place.slice(view.id.length + 1));
  return review || view.outcome ? root : line[line.length - 1];
}

/**
 * Resolves to the reason if it fails.
 * @param {StudyView} view
 * @param {Opening} opening
 */
export async function showStudy(view, opening = {}) {
  const refusal = await load(view, (root) => firstMove(view, opening, root));
  if (refusal) return refusal;
  if (opening.review || tabs.value === "review") tabs.value = opening.review ? "review" : "engine";
  stage.open({ variant: view.variant, title: `${GAME_NAMES[view.variant]} · Analysis`, side: opening.side ?? view.side });
  enter(analysing);
  if (opening.review) startReview();
  return undefined;
}

/**
 * Shows a game of the library. Resolves to the reason if it fails.
 * @param {string} id
 * @param {Opening} opening
 */
export async function openStudy(id, opening = {}) {
  const reply = await call("analyse", { id });
  return reply?.view ? showStudy(reply.view, opening) : (reply?.refusal ?? NO_ANSWER);
}

/**
 * Shows a position, which goes to the library with its first move or comment.
 * @param {Variant} variant
 * @param {string} [text] Without one, the usual start.
 */
export async function openDraft(variant, text) {
  const reply = await call("draft", { variant, text, date: today() });
  const refusal = reply?.found?.view ? await showStudy(reply.found.view) : (reply?.refusal ?? NO_ANSWER);
  if (refusal) toast(refusal);
  return !refusal;
}

/** After a reload. Resolves to whether the page's address names a study, and it has opened. */
export async function reopenStudy() {
  const id = location.hash.slice(1);
  const isKept = id !== "" && (await call("library", {}))?.library?.some((game) => game.id === id && !game.live);
  return Boolean(isKept) && !(await openStudy(id));
}

/** The study that is open, also behind the editor. */
export function shownId() {
  return mode === analysing || mode.name === "editor" ? notebook.view.id : null;
}

/**
 * Goes to the variation above or below the one that the current move is in.
 * @param {number} step
 */
function switchVariation(step) {
  const fork = lineTo(notebook.wanted).findLast((move) => (move.parent?.replies.length ?? 0) > 1);
  const rivals = fork?.parent?.replies ?? [];
  if (fork) goTo(rivals[(rivals.indexOf(fork) + step + rivals.length) % rivals.length]);
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ArrowUp: () => switchVariation(-1),
  ArrowDown: () => switchVariation(1),
  f: () => byId("flip").click(),
  e: () => engineSwitch.click(),
};

addEventListener("keydown", (event) => {
  const action = KEYS[event.key];
  if (mode !== analysing || !action || event.ctrlKey || event.metaKey || !isFree(event)) return;
  event.preventDefault();
  action();
});

// The wheel steps through the moves, unless it zooms Schachen's table or scrolls the page.
let wheeled = 0;
byId("board").addEventListener("wheel", ({ deltaY, deltaMode, ctrlKey }) => {
  if (mode !== analysing || ctrlKey || notebook.shown.scene.tiles || document.documentElement.scrollHeight > innerHeight) return;
  wheeled += deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : Math.sign(deltaY) * WHEEL_PIXELS;
  if (Math.abs(wheeled) < WHEEL_PIXELS) return;
  const next = wheeled > 0 ? notebook.wanted.replies[0] : notebook.wanted.parent;
  wheeled = 0;
  if (next) goTo(next);
}, { passive: true });

byId("log").addEventListener("click", ({ target }) => {
  const index = target instanceof Element ? target.closest("[data-node]")?.getAttribute("data-node") : null;
  if (index) goTo(notebook.moves[Number(index)]);
});

engineSwitch.addEventListener("change", redraw);
byId("study-tabs").addEventListener("change", redraw);

onClick("play-on", () => showSetup({ ...lineOf(notebook.shown), side: notebook.shown.scene.turn }));

onClick("open-editor", () =>
  startEditor(notebook.shown, async (text) => (text && (await openDraft(notebook.view.variant, text))) || enter(analysing)),
);

// What the player does to a move of a study: comments, signs, promoting and deleting, by buttons and by keys.

import { button, byId, html, onClick, typed } from "../dom.js";
import { isFree } from "../log.js";
import { drawing, mode } from "../mode.js";
import { announce } from "../notices.js";
import { ask, confirmed } from "../screens/prompts.js";
import { change, goTo, notebook } from "./notebook.js";
import { SIGNS, signsText, toggled } from "./signs.js";
import { named, size } from "./tree.js";

/** @import {Change} from "../types.js" */

/** Typing is saved once it has paused for this long. */
const SAVE_PAUSE = 600;

const dialog = typed("annotation", HTMLDialogElement);
const FIELDS = /** @type {const} */ (["commentBefore", "comment", "commentAfterVariation"]);
const field = (/** @type {string} */ name) => typed(`annotation-${name}`, HTMLTextAreaElement);

/** The fields whose text the library does not have yet. @type {Set<string>} */
const unsaved = new Set();
let saveTimer = 0;
/** The current move's NAGs, with the changes that are on their way. @type {{move: unknown, nags: number[]} | null} */
let pressed = null;

/** Resolves to whether all is saved. */
async function saveComments() {
  clearTimeout(saveTimer);
  const names = [...unsaved];
  unsaved.clear();
  const refusals = await Promise.all(names.map((name) => change(/** @type {Change} */ ({ [name]: field(name).value }))));
  const refusal = refusals.find(Boolean);
  if (refusal) for (const name of names) unsaved.add(name);
  byId("annotation-error").textContent = refusal ?? "";
  return !refusal;
}

/** @param {number} nag */
async function toggleSign(nag) {
  const move = notebook.wanted;
  if (!move.parent) return;
  const own = (pressed = { move, nags: toggled(pressed?.move === move ? pressed.nags : move.nags, nag) });
  if (!(await change({ nags: own.nags.join(" ") }))) announce(named(move) + signsText(own.nags));
  if (pressed === own) pressed = null;
}

const signButtons = Object.entries(SIGNS).flatMap(([group, signs]) => {
  const buttons = signs.map(([nag, sign, meaning]) =>
    button(sign, () => toggleSign(nag), { "aria-label": meaning, title: meaning, "data-nag": nag }),
  );
  byId("annotation-signs").append(html("div", { class: "buttons", role: "group", "aria-label": group }, ...buttons));
  return buttons;
});

function showSigns() {
  const move = notebook.wanted;
  byId("annotation-title").textContent = named(move) + signsText(move.nags);
  for (const each of signButtons) each.ariaPressed = String(move.nags.includes(Number(each.dataset.nag)));
}

async function comment() {
  const move = notebook.wanted;
  const beginsVariation = Boolean(move.parent && move.parent.replies[0] !== move);
  for (const name of FIELDS) {
    field(name).value = move[name] ?? "";
    const label = field(name).closest("label");
    if (label) label.hidden = !move[name] && name !== "comment" && !(name === "commentBefore" && beginsVariation);
  }
  byId("annotation-signs").hidden = !move.parent;
  byId("annotation-error").textContent = "";
  for (const id of ["annotation-promote", "annotation-main"]) byId(id).hidden = move.isMain;
  byId("annotation-delete").hidden = !move.parent;
  showSigns();
  let choice = await ask("annotation");
  // Words that could not be saved come back once, so that they can be tried again or copied.
  if (!(await saveComments())) {
    choice = await ask("annotation");
    await saveComments();
    unsaved.clear();
  }
  await ACTIONS[choice]?.();
}

/** @param {"promote" | "makeMainLine"} how */
function promote(how) {
  return notebook.wanted.isMain || change(how, { follow: true });
}

async function remove() {
  const at = notebook.wanted;
  const count = size(at);
  if (!at.parent) return;
  const detail = count > 1 ? `That is ${count} moves, with their comments.` : "Its comment goes with it.";
  if ((count > 1 || at.comment) && !(await confirmed(`Delete from ${named(at)} on?`, "Delete", detail))) return;
  await change("delete", { at, follow: true });
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = { promote: () => promote("promote"), main: () => promote("makeMainLine"), delete: remove };
/** @type {Record<string, () => unknown>} */
const KEYS = { c: comment, p: ACTIONS.promote, m: ACTIONS.main, Delete: remove, Backspace: remove };
for (const [nag] of SIGNS["The move"]) KEYS[nag] = () => toggleSign(nag);

onClick("annotate-move", comment);
for (const [name, action] of Object.entries(ACTIONS)) onClick(`${name}-move`, action);

addEventListener("keydown", (event) => {
  const action = KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (mode.name !== "analysis" || !action || event.ctrlKey || event.metaKey || event.repeat || !isFree(event)) return;
  event.preventDefault();
  action();
});

byId("log").addEventListener("contextmenu", async (event) => {
  const index = event.target instanceof Element ? event.target.closest("[data-node]")?.getAttribute("data-node") : null;
  if (!index) return;
  event.preventDefault();
  await goTo(notebook.moves[Number(index)]);
  if (!dialog.open) comment();
});

for (const name of FIELDS) {
  field(name).addEventListener("input", () => {
    unsaved.add(name);
    clearTimeout(saveTimer);
    saveTimer = setTimeout(saveComments, SAVE_PAUSE);
  });
  field(name).addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) dialog.close();
  });
}

document.addEventListener("visibilitychange", () => document.hidden && dialog.open && saveComments());
drawing.addEventListener("draw", () => dialog.open && showSigns());

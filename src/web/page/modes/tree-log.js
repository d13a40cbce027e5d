// A study in the log: the main line in rows, with the comments and the variations between them.

import { html } from "../dom.js";
import { showRows } from "../log.js";
import { signsText } from "./signs.js";
import { lineFrom, named } from "./tree.js";

/** @import {Notebook} from "./notebook.js" */
/** @import {Move} from "./tree.js" */

/** @type {Record<number, string>} */
const QUALITIES = { 1: "good", 2: "mistake", 3: "good", 4: "blunder", 5: "interesting", 6: "inaccuracy" };
/** A variation within a variation stands in brackets if it has no more plies, and no branches. */
const BRACKETED_PLIES = 6;
const DEEPEST_INDENT = 6;

/**
 * @param {Move} move
 * @param {string} text
 */
function moveButton(move, text) {
  const made = html("button", { type: "button", tabindex: -1, class: "move", "data-node": move.index, "data-ply": move.ply });
  const quality = QUALITIES[move.nags.find((nag) => nag in QUALITIES) ?? 0];
  if (quality) made.dataset.fault = quality;
  made.append(text + signsText(move.nags));
  return made;
}

/** @param {Move} move */
function mainButton(move) {
  const made = moveButton(move, move.san);
  made.classList.add(move.side === "white" ? "first" : "second");
  const score = move.eval?.replace(/^\d.*/, (pawns) => (Number(pawns) > 0 ? `+${pawns}` : pawns)).replace(/^#0$/, "");
  const facts = [score, move.clock?.replace(/^0:0?/, "")].flatMap((text) => (text ? [html("span", {}, text)] : []));
  if (facts.length > 0) made.append(" ", html("small", {}, ...facts));
  return made;
}

/** @param {string | null | undefined} text */
function comment(text) {
  // Programs wrap their lines anywhere, so only a line that ends a sentence or begins an item stays one.
  return text ? [html("span", { class: "comment" }, text.replace(/(?<![.!?:\n])\n(?![\n-])/g, " ")), " "] : [];
}

/** @param {string | null | undefined} text */
function commentRows(text) {
  return text ? [html("li", { class: "aside" }, ...comment(text))] : [];
}

/** @param {Move} move The moves that stand in its place, if it is the one that goes on with the line. */
function rivals(move) {
  return move.parent?.replies[0] === move ? move.parent.replies.slice(1) : [];
}

/** @param {Move} first */
function isShort(first) {
  const line = lineFrom(first);
  return line.length <= BRACKETED_PLIES && line.every((move) => move.replies.length <= 1);
}

/**
 * Adds a variation to the last row. One that branches from it gets rows of its own, further in.
 * @param {HTMLElement[]} rows
 * @param {Move} first
 * @param {number} depth
 */
function addVariation(rows, first, depth) {
  const add = (/** @type {(Node | string)[]} */ ...parts) => rows.at(-1)?.append(...parts);
  let needsNumber = true;
  for (const move of lineFrom(first)) {
    const text = needsNumber || move.side === "white" ? named(move) : move.san;
    const [others, isLast] = [rivals(move), move.replies.length === 0];
    add(...comment(move.commentBefore), moveButton(move, text), isLast && !move.comment ? "" : " ", ...comment(move.comment));
    needsNumber = others.length > 0 || Boolean(move.comment);
    if (others.length === 1 && isShort(others[0])) {
      add("(");
      addVariation(rows, others[0], depth);
      add(") ");
    } else if (others.length > 0) {
      for (const other of others) addVariationRows(rows, other, depth + 1);
      if (!isLast) rows.push(variationRow(depth));
    }
  }
  if (first.commentAfterVariation) add(" ", ...comment(first.commentAfterVariation));
}

/** @param {number} depth */
function variationRow(depth) {
  const row = html("li", { class: "aside variation" });
  row.style.setProperty("--depth", String(Math.min(depth, DEEPEST_INDENT)));
  return row;
}

/**
 * @param {HTMLElement[]} rows
 * @param {Move} first
 * @param {number} depth
 */
function addVariationRows(rows, first, depth) {
  rows.push(variationRow(depth));
  rows.at(-1)?.classList.add("branch");
  addVariation(rows, first, depth);
}

/** @param {Notebook} study */
function rowsOf({ view, moves: [root] }) {
  const rows = [...commentRows(view.preface), ...commentRows(`${root.comment ?? ""}${signsText(root.nags)}`)];
  for (const move of lineFrom(root).slice(1)) {
    const isWhite = move.side === "white";
    if (isWhite || rows.at(-1)?.className !== "") {
      rows.push(html("li", {}, html("span", { class: "number" }, `${move.number}${isWhite ? "." : "..."}`)));
    }
    rows.at(-1)?.append(" ", mainButton(move), " ");
    rows.push(...commentRows(move.comment));
    for (const other of rivals(move)) addVariationRows(rows, other, 0);
  }
  if (view.result !== "*") rows.push(html("li", { class: "result" }, view.result.replaceAll("1/2", "½").replace("-", "–")));
  return [...rows, ...commentRows(view.afterword)];
}

/** @param {Notebook} study */
export function showTree(study) {
  const { view, current } = study;
  const length = current.ply + lineFrom(current).length - 1;
  showRows(view, () => rowsOf(study), { selector: `[data-node="${current.index}"]`, ply: current.ply, length });
}

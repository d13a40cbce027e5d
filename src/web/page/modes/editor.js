// Setting up a position: pick a piece, and tap the squares to put it on.

import { request } from "../api.js";
import { sectionOf } from "../board/squares.js";
import { button, byId, onClick } from "../dom.js";
import { enter, redraw } from "../mode.js";
import { pieceArt, pieceName } from "../pieces.js";
import * as stage from "../stage.js";
import { capital, other } from "../words.js";
import { followPieces, onFieldChange, showFields } from "./editor-fields.js";

/** @import {Editing, Variant} from "../types.js" */

/** The pieces, the turn and the gap are those of `scene`; all else is in `setUp`. @type {Editing} */
let editing;
/** @type {(text: string | null) => unknown} */
let done;
/** A piece's letter, "remove" or "gap". */
let tool = "P";

/** @param {string} name */
function toolButton(name) {
  const isPiece = name.length === 1;
  const label = isPiece ? pieceName(name) : capital(name);
  const pick = () => {
    tool = name;
    redraw();
  };
  const made = button(isPiece ? "" : label, pick, { "data-tool": name, "aria-label": label, title: label });
  if (isPiece) made.append(pieceArt(name));
  return made;
}

const tools = [..."KQRBNP", "remove", ..."kqrbnp", "gap"].map(toolButton);
byId("palette").append(...tools);

function draw() {
  const { scene } = editing;
  stage.showScene(scene);
  stage.showStatus("Set up a position", null);
  stage.coach(`Pick a piece, then tap squares.${scene.tiles ? " Tiles that are nowhere else go to the decks." : ""}`);
  byId("editor-turn").textContent = `${capital(scene.turn)} to move`;
  for (const each of tools) {
    each.ariaPressed = String(each.dataset.tool === tool);
    each.hidden = each.dataset.tool === "gap" && !scene.gap;
  }
  showFields(editing);
}

/** @param {string[][]} pieces Each is a square and a letter. */
function setPieces(pieces) {
  const before = editing.scene.pieces;
  editing.scene.pieces = Object.fromEntries(pieces);
  followPieces(editing, before);
  redraw();
}

/** @param {string} square */
function tap(square) {
  const { scene } = editing;
  const isRemoval = tool === "remove" || tool === "gap" || scene.pieces[square] === tool;
  if (tool === "gap") scene.gap = sectionOf(square);
  // There is one king of a colour, so placing it moves it.
  const others = Object.entries(scene.pieces).filter(([at, piece]) => at !== square && !(piece === tool && /k/i.test(tool)));
  const all = isRemoval ? others : [...others, [square, tool]];
  setPieces(all.filter(([at]) => !scene.gap || sectionOf(at) !== scene.gap));
  return true;
}

/**
 * Says whether that has worked.
 * @param {Variant} variant
 * @param {string} [fen]
 */
async function load(variant, fen) {
  const found = (await request("edit", { variant, fen })).editing;
  if (found) editing = { ...found, scene: { ...found.scene, check: null, material: 0 } };
  return found !== undefined;
}

/**
 * @param {{variant: Variant, fen: string}} position
 * @param {typeof done} then Gets the new position as PGN tags, or nothing if the player backs out.
 */
export async function startEditor({ variant, fen }, then) {
  if (!(await load(variant, fen))) return;
  [done, tool] = [then, "P"];
  enter({ name: "editor", draw, tap, turn: () => null });
}

onFieldChange(() => editing);

onClick("editor-turn", () => {
  [editing.scene.turn, editing.setUp.enPassant] = [other(editing.scene.turn), ""];
  redraw();
});

onClick("editor-clear", () => setPieces(Object.entries(editing.scene.pieces).filter(([, piece]) => /k/i.test(piece))));
onClick("editor-start", () => load(editing.setUp.variant).then(redraw));
onClick("editor-cancel", () => done(null));

onClick("editor-done", async () => {
  const { pieces, turn, gap } = editing.scene;
  const placed = Object.entries(pieces).map(([square, letter]) => letter + square);
  const { text } = await request("set-up", { ...editing.setUp, pieces: placed.join(" "), turn, gap });
  if (text) await done(text);
});

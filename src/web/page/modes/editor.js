// Setting up a position: pick a piece, and tap the squares to put it on.

import { call, request } from "../api.js";
import { sectionOf } from "../board/squares.js";
import { button, byId, onClick } from "../dom.js";
import { enter, redraw } from "../mode.js";
import { toast } from "../notices.js";
import { pieceArt, pieceName } from "../pieces.js";
import * as stage from "../stage.js";
import { capital, other } from "../words.js";

/** @import {Scene, Study, Variant} from "../types.js" */

/** @type {{variant: Variant, scene: Scene, done: (study: Study | null) => void}} */
let editor;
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
  const { scene } = editor;
  stage.showScene(scene);
  stage.showStatus("Set up a position", null);
  stage.coach(`Pick a piece, then tap squares.${scene.tiles ? " Tiles that are nowhere else go to the hands and decks." : ""}`);
  byId("editor-turn").textContent = `${capital(scene.turn)} to move`;
  for (const each of tools) {
    each.ariaPressed = String(each.dataset.tool === tool);
    each.hidden = each.dataset.tool === "gap" && !scene.gap;
  }
}

/** @param {string} square */
function tap(square) {
  const { scene } = editor;
  const pieces = Object.entries(scene.pieces);
  const isRemoval = tool === "remove" || tool === "gap" || scene.pieces[square] === tool;
  if (tool === "gap") scene.gap = sectionOf(square);
  // There is one king of a colour, so placing it moves it.
  const others = pieces.filter(([at, piece]) => at !== square && !(piece === tool && /k/i.test(tool)));
  const all = isRemoval ? others : [...others, [square, tool]];
  scene.pieces = Object.fromEntries(all.filter(([at]) => !scene.gap || sectionOf(at) !== scene.gap));
  redraw();
  return true;
}

/** @param {Scene} scene */
function bare(scene) {
  return { ...scene, check: null, last: null, material: 0, taken: { white: "", black: "" } };
}

/**
 * @param {Study} study
 * @param {(study: Study | null) => void} done Gets the new position, or nothing if the player backs out.
 */
export function startEditor({ variant, scene }, done) {
  [editor, tool] = [{ variant, scene: bare(scene), done }, "P"];
  enter({ name: "editor", draw, tap, turn: () => null });
}

onClick("editor-turn", () => {
  editor.scene.turn = other(editor.scene.turn);
  redraw();
});

onClick("editor-clear", () => {
  editor.scene.pieces = Object.fromEntries(Object.entries(editor.scene.pieces).filter(([, piece]) => /k/i.test(piece)));
  redraw();
});

onClick("editor-start", async () => {
  const { study } = await request("study", { variant: editor.variant });
  if (study) editor.scene = bare(study.scene);
  redraw();
});

onClick("editor-cancel", () => editor.done(null));

onClick("editor-done", async () => {
  const { pieces, turn, gap, tiles } = editor.scene;
  const [hands, lost] = tiles ? [tiles.white.hand + tiles.black.hand, tiles.white.lost + tiles.black.lost] : ["", ""];
  const placed = Object.entries(pieces).map(([square, letter]) => letter + square);
  const reply = await call("set-up", { variant: editor.variant, pieces: placed.join(" "), turn, gap, hands, lost });
  if (reply?.study) editor.done(reply.study);
  else if (reply?.refusal) toast(reply.refusal);
});

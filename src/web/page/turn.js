// The player's turn: choosing a piece or the gap, then one of the moves that the server listed.

import { call } from "./api.js";
import { pointOf, sectionOf, squaresOf } from "./board/squares.js";
import { byId, typed } from "./dom.js";
import * as drops from "./drops.js";
import { board } from "./main-board.js";
import { drawing, mode, redraw } from "./mode.js";
import { announce, clearToast, toast } from "./notices.js";
import { pieceName, sideOf } from "./pieces.js";
import { pickPiece } from "./screens/prompts.js";
import { capital } from "./words.js";

/** @import {LegalMove, BoardPosition} from "./types.js" */
/** @import {Highlight} from "./board/board.js" */
/** @import {Turn} from "./mode.js" */
/** @typedef {{from: string, to: string}} Attempt `from` is a square, or "gap" for a slide. */

/** A square, "gap", or nothing. @type {string | null} */
let selected = null;
/**
 * What is played as soon as the engine has answered the first `plies` moves. A tap on another own piece may mean
 * a recapture there, or a change of mind: that piece is the `alternative`, and a further tap moves it instead.
 * @type {Attempt & {plies: number, alternative?: string} | null}
 */
let premove = null;
/** Whether a move is on its way to the server. */
let sending = false;

/** Whose pieces may be picked up, now or for a premove. */
function mover() {
  if (sending || drops.isPending()) return null;
  const position = mode.turn()?.position;
  return position ? { position, side: position.scene.turn } : (mode.waiting?.() ?? null);
}

/** @param {string} square */
function isOwn(square) {
  const who = mover();
  const piece = who?.position.scene.pieces[square];
  return piece !== undefined && sideOf(piece) === who?.side;
}

/**
 * The moves that differ only in their promotions.
 * @param {BoardPosition} position
 * @param {Attempt} attempt
 */
function movesFor({ moves }, { from, to }) {
  if (from === "gap") return moves.filter((move) => move.section === sectionOf(to));
  return moves.filter((move) => move.section === null && move.from === from && (move.to === to || move.rook === to));
}

/**
 * @param {BoardPosition} position
 * @param {string} choice
 * @returns {[string, Highlight][]}
 */
function highlightsFor({ moves, slides, scene }, choice) {
  const all = (/** @type {string[]} */ squares, /** @type {Highlight} */ kind) =>
    squares.map((square) => /** @type {[string, Highlight]} */ ([square, kind]));
  if (choice === "gap") {
    if (slides.length === 0) return all(squaresOf(scene.gap ?? 1), "selected");
    return slides.flatMap(({ section, legal }) => all(squaresOf(section), legal ? "slide" : "unsafe"));
  }
  const own = moves.filter((move) => move.from === choice && move.section === null);
  return [
    [choice, "selected"],
    ...own.flatMap((move) => all([move.to], move.capture ? "capture" : "target")),
    ...all(own.flatMap((move) => move.rook ?? []), "castle"),
  ];
}

/** @param {string | null} choice */
function select(choice) {
  [selected, premove] = [choice, null];
  const position = mover()?.position;
  const highlights = new Map(choice && position ? highlightsFor(position, choice) : []);
  board.highlight(highlights);
  if (!choice || !position) return;
  clearToast();
  const sections = position.slides.filter((slide) => slide.legal).map((slide) => squaresOf(slide.section)[0]);
  const targets = (choice === "gap" ? sections : [...highlights.keys()].slice(1)).join(", ") || "none";
  if (choice === "gap") announce(`Gap selected. Sections that can slide: ${targets}`);
  else announce(`${pieceName(position.scene.pieces[choice])} selected. Moves: ${targets}`);
}

/** @param {string | undefined} reason */
function refuse(reason) {
  board.shake();
  toast(reason ?? "That move is not allowed.");
}

/**
 * Where a slide's promoting pawns arrive, the western one first.
 * @param {BoardPosition} position
 * @param {LegalMove} slide
 */
function promotionSquares({ scene }, slide) {
  const [pawn, rank, earlier] = scene.turn === "white" ? ["P", 8, 6] : ["p", 1, 3];
  const files = squaresOf(slide.section ?? 1).slice(0, 2).map((square) => square[0]);
  return files.filter((file) => scene.pieces[`${file}${earlier}`] === pawn).map((file) => `${file}${rank}`);
}

/**
 * Asks for each promotion in turn, until one move is left.
 * @param {BoardPosition} position
 * @param {LegalMove[]} candidates
 */
async function choosePromotions(position, candidates) {
  const squares = candidates[0].section ? promotionSquares(position, candidates[0]) : [candidates[0].to];
  for (let index = 0; index < squares.length && candidates.length > 1; index++) {
    const letters = [...new Set(candidates.map((move) => move.promotions.charAt(index)))];
    const count = squares.length > 1 ? ` (${index + 1} of ${squares.length})` : "";
    const letter = await pickPiece(`Promote on ${squares[index]}${count}`, letters);
    candidates = candidates.filter((move) => move.promotions.charAt(index) === letter);
  }
  return candidates.at(0);
}

/**
 * @param {Turn} turn
 * @param {LegalMove[]} candidates
 * @param {string | null} settled
 */
async function play(turn, candidates, settled) {
  select(null);
  sending = true;
  const move = await choosePromotions(turn.position, candidates);
  if (move && turn.position.scene.tiles) await drops.begin(turn, move, settled);
  else if (move) await turn.play(move.uci, settled);
  sending = false;
}

/**
 * @param {Attempt} attempt
 * @param {string | null} settled
 */
async function attemptMove(attempt, settled) {
  const { from, to } = attempt;
  const turn = mode.turn();
  const candidates = turn ? movesFor(turn.position, attempt) : [];
  if (turn && candidates.length > 0) return play(turn, candidates, settled);
  select(null);
  if (!turn) return setPremove(attempt);
  if (from !== "gap") return refuse((await call("complete", { ...turn.address, move: `${from}-${to}` }))?.refusal);
  const inLine = turn.position.slides.some((slide) => slide.section === sectionOf(to));
  refuse(inLine ? "After that slide your king would be in check." : "Only a section in the gap's row or column can slide.");
}

/** @param {Attempt & {alternative?: string}} attempt */
function setPremove(attempt) {
  const { from, to } = (premove = { ...attempt, plies: mover()?.position.log.moves.length ?? 0 });
  board.highlight(new Map((from === "gap" ? squaresOf(sectionOf(to)) : [from, to]).map((square) => [square, "premove"])));
  announce("Premove chosen. Escape or a tap on it takes it away.");
}

/**
 * Picks up a piece or the gap. A rook that follows its king may be a try at castling, which is then explained.
 * @param {BoardPosition} position
 * @param {string} choice
 */
async function pickInstead({ scene }, choice) {
  const [king, turn] = [selected, mode.turn()];
  select(choice);
  if (!king || !turn || scene.tiles || !/^kr$/i.test(scene.pieces[king] + scene.pieces[choice])) return;
  const [from, to] = [pointOf(king), pointOf(choice)];
  const isInLine = from.rank === to.rank || (scene.gap && from.file === to.file);
  const isFar = Math.abs(from.file - to.file) + Math.abs(from.rank - to.rank) > 2;
  if (!isInLine || !(isFar || scene.castling.includes(choice))) return;
  const reason = (await call("complete", { ...turn.address, move: `${king}-${choice}` }))?.refusal;
  if (reason && selected === choice) toast(reason);
}

/** @param {string} square */
function tap(square) {
  if (drops.isPending()) return drops.dropOn(square);
  const position = mode.tap?.(square) ? undefined : mover()?.position;
  if (!position) return;
  const here = position.scene.gap === sectionOf(square) ? "gap" : square;
  const isTarget = selected && movesFor(position, { from: selected, to: square }).length > 0;
  const isLit = selected === "gap" && position.slides.some((slide) => slide.section === sectionOf(square));
  const isPickable = here === "gap" || isOwn(square);
  const from = selected ?? premove?.alternative;
  const isOnPremove = premove && [premove.from, premove.to, premove.alternative].includes(here);
  if (here === selected || isOnPremove) select(null);
  else if (from && isPickable && !mode.turn()) {
    select(null);
    setPremove({ from, to: square, alternative: here });
  } else if (isPickable && !isTarget && !isLit) pickInstead(position, here);
  else if (from) attemptMove({ from, to: square }, null);
  else if (premove) select(null);
  else if (position.scene.pieces[square] && mode.turn()) toast(`It is ${capital(position.scene.turn)}'s turn.`);
}

/** @param {string} square */
function canDrag(square) {
  const position = mover()?.position;
  const isTarget = position && selected && movesFor(position, { from: selected, to: square }).length > 0;
  return isOwn(square) && selected !== "gap" && (selected === square || !isTarget);
}

board.set({
  listener: {
    tap,
    canDrag,
    lift: select,
    drop: (square) => mover() && selected && attemptMove({ from: selected, to: square }, square),
    cancel: () => (drops.isPending() ? redraw() : select(null)),
  },
});

drawing.addEventListener("draw", () => {
  const [chosen, held, turn] = [premove, selected, mode.turn()];
  [selected, premove] = [null, null];
  const position = mode.name === "play" ? mover()?.position : undefined;
  // A piece that was picked up while the engine thought stays in the hand.
  if (held && position && (held === "gap" ? position.scene.gap : isOwn(held))) select(held);
  if (!chosen || position?.log.moves.length !== chosen.plies + (turn ? 1 : 0)) return;
  if (!turn) return setPremove(chosen);
  const candidates = movesFor(position, chosen);
  const queening = candidates.filter((move) => /^q+$/i.test(move.promotions));
  if (candidates.length > 0) play(turn, queening.length > 0 ? queening : candidates, null);
  else if (chosen.alternative === "gap" || (chosen.alternative && isOwn(chosen.alternative))) select(chosen.alternative);
  else toast("Your premove is not possible now.");
});

byId("move-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = typed("typed-move", HTMLInputElement);
  const [text, turn] = [field.value.trim(), mode.turn()];
  if (drops.takeTyped(text)) return void (field.value = "");
  if (!text || sending) return;
  if (!turn) return toast("You cannot move just now.");
  const reply = await call("complete", { ...turn.address, move: text });
  const named = reply?.candidates;
  if (!named) return refuse(reply?.refusal);
  field.value = "";
  if (drops.isPending()) redraw();
  // The listed moves have no drops, so one that is not among them is a whole turn.
  const candidates = turn.position.moves.filter((move) => named.includes(move.uci));
  await (candidates.length > 0 ? play(turn, candidates, null) : turn.play(named[0], null));
});

// The sentences that describe a game.

/** @import {MoveLog, Opponent, GameOver, Scene, GameSettings, Side, Variant} from "./types.js" */

/** @type {Record<Variant, string>} */
export const GAME_NAMES = { chess: "Chess", "sliding-gap": "Sliding-gap", schachen: "Schachen" };

/** @type {Record<string, string>} */
const DRAWS = {
  "insufficient-material": "insufficient material",
  "fifty-moves": "the fifty-move rule",
  repetition: "threefold repetition",
  agreement: "agreement",
  time: "time against a bare king",
  "move-limit": "the limit of 10,000 moves",
};

/** @param {string} word */
export function capital(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/**
 * @param {Side} side
 * @returns {Side}
 */
export function other(side) {
  return side === "white" ? "black" : "white";
}

/** @param {Opponent} opponent */
export function opponentName(opponent) {
  if (typeof opponent === "object") return `Rating ${opponent.rating}`;
  return opponent === "person" ? "Two people" : capital(opponent);
}

/** @param {GameSettings} settings */
export function pairing({ variant, opponent }) {
  return `${GAME_NAMES[variant]} · ${opponentName(opponent)}`;
}

/**
 * @param {Scene} scene
 * @param {GameOver | null} outcome
 */
export function status(scene, outcome) {
  return outcome ? ending(outcome) : `${scene.check ? "Check. " : ""}${capital(scene.turn)} to move`;
}

/** @param {GameOver} outcome */
export function ending({ winner, reason }) {
  if (reason === "forfeit") return "Both players forfeit";
  if (!winner) return reason === "stalemate" ? "Stalemate" : `Draw by ${DRAWS[reason] ?? reason}`;
  const loss = `${capital(other(winner))} ${reason === "time" ? "is out of time" : "resigns"}`;
  return `${reason === "checkmate" ? "Checkmate" : loss}, ${capital(winner)} wins!`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} plies */
export function moveCount(plies) {
  return counted(Math.ceil(plies / 2), "move");
}

/**
 * The number of the log's move at `index`, and who made it.
 * @param {MoveLog} log
 * @param {number} index
 */
export function numbering(log, index) {
  const ply = index + (log.firstSide === "black" ? 1 : 0);
  return { number: log.firstNumber + Math.floor(ply / 2), white: ply % 2 === 0 };
}

/**
 * A move with its number, as in `3... Nf6`.
 * @param {MoveLog} log
 * @param {number} index
 */
export function numbered(log, index) {
  const { number, white } = numbering(log, index);
  return `${number}${white ? "." : "..."} ${log.moves[index]}`;
}

/**
 * Moves that go on from the end of a log, with their numbers.
 * @param {MoveLog} log
 * @param {string[]} moves
 */
export function continuation(log, moves) {
  const [start, longer] = [log.moves.length, { ...log, moves: [...log.moves, ...moves] }];
  const needsNumber = (/** @type {number} */ index) => index === 0 || numbering(log, start + index).white;
  return moves.map((move, index) => (needsNumber(index) ? numbered(longer, start + index) : move)).join(" ");
}

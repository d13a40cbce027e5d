// What the library says of a game, and which games a typed text means.

import { GAME_NAMES, ending, moveCount, other } from "../words.js";

/** @import {Listing} from "../types.js" */
/** @typedef {(game: Listing) => boolean} Test */

/** @param {Listing} game */
export function describe({ variant, players, date, event, opening, plies, outcome }) {
  const details = [GAME_NAMES[variant], event, date, opening, moveCount(plies), outcome ? ending(outcome) : "Unfinished"];
  return { title: `${players.white} – ${players.black}`, details: details.filter(Boolean).join(" · ") };
}

/** @param {Listing} game */
export function scoreOf({ outcome }) {
  if (!outcome) return "…";
  return outcome.winner ? (outcome.winner === "white" ? "1–0" : "0–1") : outcome.reason === "forfeit" ? "0–0" : "½–½";
}

/**
 * In lower case, and with no accents.
 * @param {string} text
 */
function plain(text) {
  return text.toLowerCase().normalize("NFD").replace(/\p{Mn}/gu, "").replaceAll("ß", "ss");
}

/** @type {WeakMap<Listing, string>} */
const texts = new WeakMap();

/** @param {Listing} game */
function textOf(game) {
  const more = `${scoreOf(game) === "½–½" ? "drawn" : ""} ${game.reviewed ? "reviewed" : ""}`;
  const text = texts.get(game) ?? plain(`${Object.values(describe(game)).join(" ")} ${more}`);
  texts.set(game, text);
  return text;
}

/**
 * A day, a month or a year, in any usual order and with any usual separator, as PGN would begin it.
 * @param {string} text
 */
function dateOf(text) {
  const parts = /^(\d{4}([-./]\d\d?){1,2}|(\d\d?[-./]){1,2}\d{4})$/.test(text) ? text.split(/[-./]/) : null;
  return parts && (parts[0].length === 4 ? parts : parts.reverse()).map((part) => part.padStart(2, "0")).join(".");
}

/**
 * @param {string} word
 * @returns {Test}
 */
function testOf(word) {
  const score = word.replace(/1\/2|0\.5/g, "½").replace(/[-:–—]/, "–").replace(/^(½|draws?)$/, "½–½").replace(/^\*$/, "…");
  if (["1–0", "0–1", "½–½", "0–0", "…"].includes(score)) return (game) => scoreOf(game) === score;
  const date = dateOf(word);
  return (game) => textOf(game).includes(word) || Boolean(date && dateOf(game.date.replace(/\.\?+/g, ""))?.startsWith(date));
}

/**
 * As in “white wins” or “Anna resigns”.
 * @param {string} who
 * @param {string} verb
 * @returns {Test}
 */
function resultTest(who, verb) {
  return ({ outcome, players }) => {
    if (!outcome?.winner || (verb.startsWith("resign") && outcome.reason !== "resignation")) return false;
    const side = /^w/.test(verb) ? outcome.winner : other(outcome.winner);
    return who === "white" || who === "black" ? who === side : plain(players[side]).includes(who);
  };
}

/**
 * A game is found if it fits every word.
 * @param {Listing[]} games
 * @param {string} text
 */
export function search(games, text) {
  /** @type {Test[]} */
  const tests = [];
  const words = plain(text).replace(/([^\s,]+) +(wins?|won|loses|lost|resigns|resigned)\b!?/g, (_, who, verb) => {
    tests.push(resultTest(who, verb));
    return "";
  });
  tests.push(...words.split(/[\s,]+/).filter(Boolean).map(testOf));
  return games.filter((game) => tests.every((fits) => fits(game)));
}

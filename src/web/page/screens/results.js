// The results screen.

import { byId, html } from "../dom.js";
import { showPieces } from "../pieces.js";
import { capital, moveCount, opponentName, other, pairing, status } from "../words.js";
import { ask } from "./prompts.js";

/** @import {GameState, Opponent, Tally} from "../types.js" */

/** @type {Record<import("../types.js").Uncounted, string>} */
const UNCOUNTED = {
  assisted: "This game had help from a hint, a take-back or the analysis, so it counts in no statistics.",
  pasted: "This game went on from pasted text, so it counts in no statistics.",
  "two-people": "Games between two people count in no statistics.",
};

/** @param {GameState} game */
function headline({ outcome, settings, players }) {
  if (!outcome?.winner) return outcome?.reason === "forfeit" ? "No winner" : "Draw";
  const name = players[outcome.winner];
  if (name !== "Player") return `${name} wins`;
  return settings.opponent === "person" ? `${capital(outcome.winner)} wins` : "You win";
}

/**
 * To a tenth. It says 0 or 100 only where that is exact.
 * @param {number} part
 * @param {number} whole
 */
function percent(part, whole) {
  const tenths = Math.round((1000 * part) / whole);
  return `${(part > 0 && part < whole ? Math.min(Math.max(tenths, 1), 999) : tenths) / 10}%`;
}

/** @param {Tally} tally */
export function figures({ wins, losses, draws, streak, bestStreak }) {
  const games = wins + losses + draws;
  return {
    Wins: wins,
    Losses: losses,
    Draws: draws,
    "Win rate": games > 0 ? percent(wins, games) : "–",
    Streak: streak,
    "Best streak": bestStreak,
  };
}

/**
 * Resolves to what the player wants next: "review", "again", "next", "new" or nothing.
 * @param {GameState} game
 * @param {Opponent | null} next The next step on the ladder.
 */
export function showResults(game, next) {
  const { scene, outcome, log, tally, uncounted } = game;
  const stalemate = outcome?.reason === "stalemate";
  byId("results-title").textContent = headline(game);
  byId("results-how").textContent = stalemate
    ? `Stalemate: ${capital(scene.turn)} has no legal move, and ${capital(other(scene.turn))} gives no check.`
    : status(scene, outcome);
  byId("results-moves").textContent = moveCount(log.moves.length);
  showPieces(byId("white-took"), "White took", scene.taken.white);
  showPieces(byId("black-took"), "Black took", scene.taken.black);
  byId("tally-title").textContent = tally ? pairing(game.settings) : "";
  const named = Object.entries(tally ? figures(tally) : {});
  const boxes = named.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, `${value}`)));
  byId("tally").replaceChildren(...boxes);
  byId("uncounted").textContent = uncounted ? UNCOUNTED[uncounted] : "";
  byId("next-step").hidden = !next;
  byId("next-step").textContent = next ? `Your next step: ${opponentName(next)}` : "";
  return ask("results");
}

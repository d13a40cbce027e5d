// The player's results, for each game and opponent.

import { call } from "../api.js";
import { byId, html } from "../dom.js";
import { GAME_NAMES, capital } from "../words.js";
import { ask } from "./prompts.js";
import { figures } from "./results.js";

/** @import {Tally, Variant} from "../types.js" */

const LEVELS = ["Easy", "Normal", "Hard", "Crazy"];

/**
 * @param {Variant} variant
 * @param {Record<string, Tally>} byOpponent
 */
function table(variant, byOpponent) {
  const order = (/** @type {string} */ name) => (LEVELS.includes(name) ? LEVELS.indexOf(name) : Number(name.split(" ")[1]));
  const rows = Object.entries(byOpponent).sort(([a], [b]) => order(a) - order(b));
  const line = (/** @type {string} */ first, /** @type {string} */ tag, /** @type {(string | number)[]} */ cells) =>
    html("tr", {}, html("th", { scope: tag === "th" ? "col" : "row" }, first), ...cells.map((cell) => html(tag, {}, `${cell}`)));
  const head = line("Against", "th", Object.keys(figures(rows[0][1])));
  const body = rows.map(([name, tally]) => line(capital(name), "td", Object.values(figures(tally))));
  return html("table", {}, html("caption", {}, GAME_NAMES[variant]), html("thead", {}, head), html("tbody", {}, ...body));
}

export async function showStatistics() {
  const statistics = (await call("statistics", {}))?.statistics;
  if (!statistics) return;
  const tables = /** @type {Variant[]} */ (Object.keys(GAME_NAMES)).flatMap((variant) => {
    const byOpponent = statistics[variant] ?? {};
    return Object.keys(byOpponent).length > 0 ? [table(variant, byOpponent)] : [];
  });
  byId("statistics-tables").replaceChildren(...(tables.length > 0 ? tables : ["No game has counted yet."]));
  await ask("statistics");
}

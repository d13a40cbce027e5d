// The list of all games, and the statistics.

import { call } from "../api.js";
import { button, byId, html, onClick, typed } from "../dom.js";
import { GAME_NAMES, capital, ending, moveCount } from "../words.js";
import { ask, confirmed } from "./prompts.js";
import { figures } from "./results.js";

/** @import {Listing, Tally, Variant} from "../types.js" */
/** @typedef {{open: (id: string, review: boolean) => Promise<string | undefined>, deleted: (id: string) => void}} Handlers */

const PAGE = 40;
const LEVELS = ["Easy", "Normal", "Hard", "Crazy"];

const search = typed("library-search", HTMLInputElement);

/** @type {Listing[]} */
let games = [];
let limit = PAGE;
/** `open` resolves to the reason if it fails. @type {Handlers} */
let handlers;

/** @param {Listing} game */
function describe({ variant, players, date, plies, outcome }) {
  const details = [GAME_NAMES[variant], date, moveCount(plies), outcome ? ending(outcome) : "Unfinished"];
  return { title: `${players.white} – ${players.black}`, details: details.join(" · ") };
}

/** @param {string | undefined} reason */
function complain(reason) {
  byId("library-error").textContent = reason ?? "";
}

/** @param {Listing} game */
async function remove(game) {
  const { title, details } = describe(game);
  if (!(await confirmed("Delete this game for good?", "Delete", `${title}. ${details}`))) return;
  const reply = await call("delete", { id: game.id });
  complain(reply?.refusal);
  if (!reply || reply.refusal) return;
  games = games.filter((it) => it !== game);
  handlers.deleted(game.id);
  fill();
  byId("library-list").focus();
}

/** @param {Listing} game */
function row(game) {
  const { title, details } = describe(game);
  const winner = game.outcome?.winner;
  const level = game.outcome?.reason === "forfeit" ? "0–0" : "½–½";
  const score = !game.outcome ? "…" : winner ? (winner === "white" ? "1–0" : "0–1") : level;
  const open = (/** @type {boolean} */ review) => () => handlers.open(game.id, review).then(complain);
  const actions = [
    button(game.outcome ? "Open" : "Continue", open(false), { class: "primary" }),
    button("Review", open(true)),
    html("a", { class: "button", href: `/api/pgn?id=${game.id}`, download: "" }, "Download"),
    button("Delete", () => remove(game)),
  ];
  const text = html("p", {}, html("strong", {}, title), html("span", { class: "quiet" }, details));
  return html("li", {}, html("span", { class: "score" }, score), text, html("div", { class: "buttons" }, ...actions));
}

function fill() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = (/** @type {Listing} */ game) => {
    const text = Object.values(describe(game)).join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const found = words.length > 0 ? games.filter(fits) : games;
  byId("library-list").replaceChildren(...found.slice(0, limit).map(row));
  byId("library-more").hidden = found.length <= limit;
  const count = `${found.length.toLocaleString("en")} ${found.length === 1 ? "game" : "games"}`;
  byId("library-count").textContent = games.length > 0 ? count : "No games yet. Each one that you play is kept here.";
}

/** @param {Handlers} actions */
export async function showLibrary(actions) {
  const found = (await call("library"))?.library;
  if (!found) return;
  [games, limit, handlers, search.value] = [found, PAGE, actions, ""];
  complain(undefined);
  fill();
  await ask("library");
}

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
  const statistics = (await call("statistics"))?.statistics;
  if (!statistics) return;
  const tables = /** @type {Variant[]} */ (Object.keys(GAME_NAMES)).flatMap((variant) => {
    const byOpponent = statistics[variant] ?? {};
    return Object.keys(byOpponent).length > 0 ? [table(variant, byOpponent)] : [];
  });
  byId("statistics-tables").replaceChildren(...(tables.length > 0 ? tables : ["No game has counted yet."]));
  await ask("statistics");
}

search.addEventListener("input", () => {
  limit = PAGE;
  fill();
});

onClick("library-more", () => {
  limit += PAGE;
  fill();
});

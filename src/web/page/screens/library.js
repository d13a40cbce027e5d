// The list of all games.

import { call } from "../api.js";
import { button, byId, html, onClick, typed } from "../dom.js";
import { saveFile } from "../files.js";
import { GAME_NAMES, ending, moveCount } from "../words.js";
import { ask, confirmed } from "./prompts.js";

/** @import {Listing} from "../types.js" */
/** @typedef {{open: (id: string, review: boolean) => Promise<string | undefined>, deleted: (id: string) => void}} Handlers */

const PAGE = 40;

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

/**
 * Resolves to the reason if it fails.
 * @param {string} id
 */
export async function download(id) {
  const reply = await call("download", { id });
  if (reply?.file) saveFile(reply.file);
  return reply?.refusal;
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
    button("Download", () => download(game.id).then(complain)),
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
  const found = (await call("library", {}))?.library;
  if (!found) return;
  [games, limit, handlers, search.value] = [found, PAGE, actions, ""];
  complain(undefined);
  fill();
  await ask("library");
}

search.addEventListener("input", () => {
  limit = PAGE;
  fill();
});

onClick("library-more", () => {
  limit += PAGE;
  fill();
});

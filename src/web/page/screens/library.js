// The list of all games.

import { call } from "../api.js";
import { button, byId, enable, html, onClick, typed } from "../dom.js";
import { download, exportGames } from "./export.js";
import { confirmed } from "./prompts.js";
import { describe, scoreOf, search } from "./search.js";

/** @import {Listing} from "../types.js" */

/**
 * @typedef {object} Handlers
 * @property {(game: Listing, review: boolean) => Promise<string | undefined>} open Resolves to the reason if it fails.
 * @property {(id: string) => void} deleted
 * @property {() => void} closed
 */

const PAGE = 40;

const dialog = typed("library", HTMLDialogElement);
const field = typed("library-search", HTMLInputElement);

/** @type {Listing[]} */
let games = [];
let limit = PAGE;
/** @type {Handlers} */
let handlers;

/** @param {Handlers} actions */
export function onLibrary(actions) {
  handlers = actions;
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
  games = games.filter((it) => it.id !== game.id);
  handlers.deleted(game.id);
  fill();
  byId("library-list").focus();
}

/** @param {Listing} game */
function row(game) {
  const { title, details } = describe(game);
  const open = (/** @type {boolean} */ review) => () => handlers.open(game, review).then(complain);
  const actions = [
    button(game.live ? "Continue" : "Open", open(false), { class: "primary" }),
    button("Review", open(true)),
    button("Download", () => download({ id: game.id }).then(complain)),
    button("Delete", () => remove(game)),
  ];
  const mark = game.reviewed ? [html("span", { class: "reviewed" }, " Reviewed")] : [];
  const text = html("p", {}, html("strong", {}, title), ...mark, html("span", { class: "quiet" }, details));
  return html("li", {}, html("span", { class: "score" }, scoreOf(game)), text, html("div", { class: "buttons" }, ...actions));
}

function fill() {
  const found = search(games, field.value);
  byId("library-list").replaceChildren(...found.slice(0, limit).map(row));
  byId("library-more").hidden = found.length <= limit;
  enable("library-download", found.length > 0);
  const count = `${found.length.toLocaleString("en")} ${found.length === 1 ? "game" : "games"}`;
  byId("library-count").textContent = games.length > 0 ? count : "No games yet. Each one that you play or import is kept here.";
}

async function refresh() {
  const found = (await call("library", {}))?.library;
  if (found) games = found;
  fill();
  return found;
}

/** Shows the library as it now stands. */
export async function showLibrary() {
  [limit, field.value] = [PAGE, ""];
  complain(undefined);
  if (await refresh()) dialog.showModal();
}

dialog.addEventListener("close", () => handlers.closed());

field.addEventListener("input", () => {
  limit = PAGE;
  fill();
});

onClick("library-more", () => {
  limit += PAGE;
  fill();
});
onClick("library-download", () => exportGames(search(games, field.value), false));
onClick("library-export", async () => (await refresh()) && exportGames(games, true));

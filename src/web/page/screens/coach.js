// The coach's report on one player's games in the library. It reviews those that it lacks.

import { call } from "../api.js";
import { diagram } from "../board/diagram.js";
import { button, byId, closeDialogs, html, onClick, typed } from "../dom.js";
import { openStudy } from "../modes/analysis.js";
import { startDrill } from "../modes/drill.js";
import { reviewGame } from "../modes/reviewer.js";
import { recall, remember } from "../preferences.js";
import { capital, counted } from "../words.js";
import { charts, percent } from "./charts.js";
import { ask } from "./prompts.js";

/** @import {Coaching, Diagram, DrillPlan, Moment} from "../types.js" */

/** What the games that were played on this board call the user. */
const OWN_KEY = "player";
const EVERYONE = "";

const dialog = typed("report", HTMLDialogElement);
const chooser = typed("report-player", HTMLSelectElement);

/** @type {Coaching | null} */
let coaching = null;
/** Counts the requests for a report, so that an answer that is overtaken is dropped. */
let asked = 0;
/** The run of reviews that is under way. @type {object | null} */
let reviewing = null;

/** @param {string} reason */
function complain(reason) {
  byId("report-error").textContent = reason;
}

/**
 * @param {string} note With none, no work is under way.
 * @param {number} share From 0 to 1.
 */
function showProgress(note = "", share = 0) {
  byId("report-progress").hidden = !note;
  if (byId("report-note").textContent !== note) byId("report-note").textContent = note;
  typed("report-share", HTMLProgressElement).value = share;
}

function showReviewButton() {
  const [left, made] = [coaching?.unreviewed.length ?? 0, byId("report-review")];
  if (document.activeElement === made && !reviewing && left === 0) byId("report-scroll").focus();
  made.hidden = !reviewing && left === 0;
  made.textContent = reviewing ? "Stop" : `Review ${counted(left, "game")}`;
  made.classList.toggle("primary", !reviewing);
}

/** @param {DrillPlan} drill */
function showDrill({ due, new: fresh, waiting, learned, round }) {
  const stages = Object.entries({ new: fresh, "to try again": due, "to come back later": waiting, learned });
  const counts = stages.filter(([, count]) => count > 0).map(([stage, count]) => `${count} ${stage}`);
  byId("report-puzzles").textContent = counts.join(" · ") || "None: no move that was clearly best has been missed.";
  byId("start-drill").hidden = round.length === 0;
  byId("start-drill").textContent = `${due + fresh > 0 ? "Solve" : "Repeat"} ${counted(round.length, "puzzle")}`;
  byId("start-drill").classList.toggle("primary", due + fresh > 0);
}

/**
 * @param {Moment} moment
 * @param {Diagram | null} picture
 */
function worstMoment({ source, ply, move, mark, why, best, chances, game }, picture) {
  const open = async () => {
    const refusal = await openStudy(source, { ply, review: true, side: picture?.scene.turn });
    if (refusal) complain(refusal);
    else closeDialogs();
  };
  const made = button("", open, { id: `moment-${source}`, "data-fault": mark });
  const words = [
    html("span", { class: "fault" }, html("strong", {}, move), ` ${percent(chances[0])} → ${percent(chances[1])}`),
    html("span", {}, `${why ?? `${capital(mark)}.`} ${best} was best.`),
    html("span", { class: "quiet" }, game),
  ];
  made.append(...(picture ? [diagram(picture.scene, picture.played)] : []), html("span", { class: "words" }, ...words));
  return html("li", {}, made);
}

/** @param {string} advice Its first sentence is the finding, and the rest is the remedy. */
function adviceItem(advice) {
  const end = advice.search(/(?<=[a-z)])\. (?=[A-Z])/) + 1;
  return html("li", {}, html("strong", {}, advice.slice(0, end)), advice.slice(end));
}

/**
 * @param {string} id
 * @param {Node[]} items
 */
function showList(id, items) {
  byId(id).replaceChildren(...items);
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = items.length === 0;
}

function draw() {
  showReviewButton();
  byId("report-body").hidden = !coaching?.report.games;
  byId("report-empty").hidden = !coaching || coaching.report.games > 0;
  if (!coaching) return;
  const { report, diagrams, drill, unreviewed } = coaching;
  byId("report-empty").textContent =
    unreviewed.length > 0
      ? "Review these games. The coach then shows what to practise, and makes puzzles of the moves that were missed."
      : "The coach needs finished games. Play some, or import your own in the library.";
  const { total } = report;
  const figures = {
    "Games reviewed": report.games.toLocaleString("en"),
    Score: percent(total.score),
    Accuracy: percent(total.accuracy),
    "Blunders a game": (total.blunders / Math.max(total.games, 1)).toFixed(1),
  };
  const figure = (/** @type {string[]} */ [name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
  const focused = document.activeElement?.closest("#report-worst button")?.id;
  byId("report-figures").replaceChildren(...Object.entries(figures).map(figure));
  showDrill(drill);
  showList("report-advice", report.advice.map(adviceItem));
  byId("report-charts").replaceChildren(...charts(report));
  showList("report-worst", report.worst.map((moment, index) => worstMoment(moment, diagrams[index])));
  if (focused) (document.getElementById(focused) ?? byId("report-scroll")).focus({ preventScroll: true });
}

/** Asks until the report has all the reviewed games. */
async function refresh() {
  const own = ++asked;
  for (;;) {
    const reply = await call("coach", { player: chooser.value || undefined });
    if (own !== asked) return;
    if (reply?.refusal) complain(reply.refusal);
    const { unread = 0, report } = reply?.coaching ?? {};
    const share = report ? report.games / (report.games + unread || 1) : 0;
    if (!reviewing) showProgress(unread > 0 ? "Reading the reviewed games…" : "", share);
    if (unread > 0) continue;
    coaching = reply?.coaching ?? coaching;
    return draw();
  }
}

async function reviewAll() {
  const [own, ids] = [(reviewing = {}), coaching?.unreviewed ?? []];
  complain("");
  showReviewButton();
  for (const [index, id] of ids.entries()) {
    const goesOn = (/** @type {number} */ share) => {
      if (reviewing === own) showProgress(`Reviewing game ${index + 1} of ${ids.length}`, (index + share) / ids.length);
      return reviewing === own;
    };
    const result = goesOn(0) ? await reviewGame(id, goesOn) : null;
    if (reviewing !== own) return;
    if (typeof result === "string") complain(`A game was left out. ${result}`);
    await refresh();
  }
  if (reviewing === own) stopReviewing();
}

function stopReviewing() {
  reviewing = null;
  showProgress();
  showReviewButton();
}

async function showChosen() {
  coaching = null;
  stopReviewing();
  complain("");
  draw();
  await refresh();
}

/** Resolves once the report is closed. */
export async function showCoach() {
  const players = (await call("players", {}))?.players;
  if (!players) return;
  const options = players.map(
    ({ name, key, games }) => new Option(`${key === OWN_KEY ? "You, on this board" : name} (${games})`, key),
  );
  chooser.replaceChildren(...options, new Option("Both sides of all games", EVERYONE));
  // Whoever has the most games is most likely the user.
  const likely = players.find((it) => it.key === OWN_KEY && it.games === players[0].games) ?? players.at(0);
  const remembered = recall("coached");
  chooser.value = (remembered === EVERYONE || players.some((it) => it.key === remembered) ? remembered : likely?.key) ?? EVERYONE;
  chooser.hidden = players.length === 0;
  const closed = ask("report");
  await showChosen();
  await closed;
}

chooser.addEventListener("change", () => {
  remember("coached", chooser.value);
  showChosen();
});

dialog.addEventListener("close", () => {
  asked++;
  stopReviewing();
});

onClick("report-review", () => void (reviewing ? stopReviewing() : reviewAll()));

onClick("start-drill", async () => {
  if (coaching && (await startDrill(coaching.drill.round, showCoach))) closeDialogs();
  else await refresh();
});

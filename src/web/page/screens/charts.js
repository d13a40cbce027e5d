// The charts of the coach's report. Each is a table with bars in its cells, so a screen reader reads it too.

import { html } from "../dom.js";
import { capital } from "../words.js";

/** @import {CauseTally, CoachReport, CoachTally} from "../types.js" */

/** @param {number | null} value */
export function percent(value) {
  return value === null ? "–" : `${Math.round(value)}%`;
}

/**
 * @param {string} title
 * @param {string[]} heads
 * @param {(Node | string)[][]} rows
 */
function chart(title, [first, ...heads], rows) {
  const head = html("tr", {}, html("th", { scope: "col" }, first), ...heads.map((it) => html("th", { scope: "col" }, it)));
  const body = rows.map(([name, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((cell) => html("td", {}, cell))),
  );
  const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ...body));
  return html("section", { class: "chart" }, html("h3", {}, title), table);
}

/**
 * @param {number} share From 0 to 1.
 * @param {string} label
 * @param {string} kind
 */
function bar(share, label, kind) {
  const made = html("span", { class: `meter ${kind}` }, html("i", {}), html("span", {}, label));
  made.style.setProperty("--share", `${100 * share}%`);
  return made;
}

/** @param {CoachTally} tally */
function results({ wins, draws, losses }) {
  const counts = Object.entries({ won: wins, drawn: draws, lost: losses });
  const parts = counts.filter(([, count]) => count > 0).map(([kind, count]) => {
    const part = html("span", { class: kind }, `${count}`);
    part.style.flexGrow = `${count}`;
    return part;
  });
  const label = counts.map(([kind, count]) => `${count} ${kind}`).join(", ");
  return html("span", { class: "results", role: "img", "aria-label": label, title: label }, ...parts);
}

/**
 * @param {string} title
 * @param {string} kind
 * @param {CoachTally[]} tallies
 */
function tallyChart(title, kind, tallies) {
  const rows = tallies.filter((it) => it.games > 0).map((it) => [
    capital(it.name),
    results(it),
    percent(it.score),
    bar((it.accuracy ?? 0) / 100, percent(it.accuracy), "accuracy"),
  ]);
  return rows.length > 0 ? [chart(title, [kind, "Won, drawn, lost", "Score", "Accuracy"], rows)] : [];
}

/** @param {CauseTally[]} causes */
function causeChart(causes) {
  if (causes.length === 0) return [];
  const most = Math.max(0.01, ...causes.map((it) => it.cost));
  const rows = causes.map((it) => [it.name, `${it.count}`, bar(it.cost / most, it.cost.toFixed(1), "cost")]);
  const made = chart("What cost most", ["Kind of mistake", "Times", "Points lost"], rows);
  made.classList.add("causes");
  made.append(html("p", { class: "quiet" }, "Points are the winning chances that were thrown away: 1 is a whole game."));
  return [made];
}

/** @param {CoachReport} report */
export function charts(report) {
  const column = (/** @type {Node[][]} */ ...parts) => html("div", {}, ...parts.flat());
  return [
    column(
      causeChart(report.causes),
      tallyChart("By colour", "Colour", report.colors),
      tallyChart("By phase", "Phase", report.phases),
    ),
    column(
      tallyChart("Openings as White", "Opening", report.white_openings),
      tallyChart("Openings as Black", "Opening", report.black_openings),
    ),
  ];
}

// Importing, searching and exporting the library.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { DESKTOP, PHONE } from "./harness.js";
import { scenario } from "./scenario.js";
import { open } from "./study.js";

const SIX = [
  ["Anna", "Ben", "2027.01.02", "1. e4 e5 1-0"],
  ["Ben", "Anna", "2027.01.20", "1. d4 0-1"],
  ["Zoë", "White, C.", "2027.11.02", "1. f3 e5 2. g4 Qh4# 0-1"],
  ["Dora", "Ben", "2021.01.01", "1. c4 1/2-1/2"],
  ["Eli", "Ben", "????.??.??", "1. b3 *"],
  ["Finn", "Ben", "2026.12.31", "1. e4 e5 2. Qh5 Ke7 3. Qxe5# 1-0"],
].map(([white, black, date, moves]) => `[White "${white}"]\n[Black "${black}"]\n[Date "${date}"]\n\n${moves}\n\n`);

/** Hands the page a file, as a drop or the file picker would. */
function give(visit, how, name, content) {
  const hand = (way, title, base64) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], title));
    const picker = document.getElementById("import-file");
    if (way === "pick") picker.files = dataTransfer.files;
    const drop = Object.assign(new Event("drop", { bubbles: true, cancelable: true }), { dataTransfer });
    picker.dispatchEvent(way === "pick" ? new Event("change") : drop);
  };
  return visit.page.evaluate(hand, how, name, Buffer.from(content).toString("base64"));
}

scenario("six pasted games are six, and the search finds them by result, date and name", async (visit) => {
  await visit.button("Paste");
  await visit.fill("#paste-text", SIX.join(""));
  await visit.button("Play on");
  await visit.says("#library-count", "6 games");
  const searches = {
    "white wins": "Anna Finn",
    "Black wins": "Ben Zoë",
    "1-0": "Anna Finn",
    "0-1 2027": "Ben Zoë",
    "1/2-1/2": "Dora",
    draw: "Dora",
    unfinished: "Eli",
    "2027-01-02": "Anna",
    "2.1.2027": "Anna",
    "2027/1": "Anna Ben",
    "anna wins": "Anna Ben",
    "white resigns": "Ben",
    "zoe checkmate": "Zoë",
  };
  for (const [text, names] of Object.entries(searches)) {
    await visit.fill("#library-search", text);
    assert.equal((await visit.read("#library strong")).map((title) => title.split(" ")[0]).join(" "), names, text);
  }
  const { text } = await visit.download(() => visit.button("Download PGN"));
  assert.deepEqual(text.match(/White ".*"/g), ['White "Zoë"']);
  await visit.press("#library > form .close");
  await visit.shown("#setup");
});

scenario("a file is picked or dropped in any encoding, and a long one comes in once", async (visit) => {
  await give(visit, "drop", "cp1251.pgn", await readFile(new URL("../cases/cp1251.pgn", import.meta.url)));
  await visit.until("Cyrillic", async () => /^[А-я]+/.test(await visit.read("#near-name")));
  await visit.menu("Library");
  const long = Array.from({ length: 600 }, (_, round) => `[Round "${round}"]\n\n1. e4 {${"🙂 ü ".repeat(120)}} *\n\n`).join("");
  await give(visit, "pick", "long.pgn", long);
  await visit.says("#transfer", "Done: 600 games added.");
  await give(visit, "drop", "long.pgn", `${long}1. e5 *`);
  await visit.says("#transfer", "Done: 0 games added, 600 already there, 1 left out.");
  await visit.says("#transfer-faults", "long.pgn: Game 601: Move 1. illegal move 'e5'");
  await visit.says("#library-count", "601 games");
});

scenario("the library is exported with its statistics, and importing it twice doubles nothing", async (visit) => {
  const tallies = { chess: { Easy: { wins: 7, losses: 0, draws: 0, streak: 7, bestStreak: 7 } } };
  await visit.begin("Easy");
  await visit.button("Resign");
  await visit.press("#confirm-yes");
  await visit.press("#results .close");
  await open(visit, SIX.join(""));
  await visit.says("#library-count", "7 games");
  const { name, text } = await visit.download(() => visit.button("Export library"));
  assert.match(name, /^kachel-library-[\d-]+\.jsonl$/);
  await visit.press("#library li button", "Delete");
  await visit.press("#confirm-yes");
  await visit.says("#library-count", "6 games");
  const elsewhere = JSON.stringify({ kachelLibrary: 2, statistics: { tallies, counted: ["elsewhere"] } });
  for (const counts of ["1 game added, 6 already there", "0 games added, 7 already there"]) {
    await give(visit, "pick", name, `${text}${elsewhere}\n`);
    await visit.says("#transfer", `Done: ${counts}. The statistics are merged.`);
  }
  await visit.press("#library > form .close");
  await visit.menu("Statistics");
  await visit.says("#statistics tbody", "Easy71087.5%07");
}, DESKTOP, PHONE);

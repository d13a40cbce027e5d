// Walks through every screen. Each tour calls `look` with a name wherever a screen is ready to be seen.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { coach } from "./coach-tour.js";

export const CLUB = readFileSync(new URL("../cases/club.pgn", import.meta.url), "utf8");
const LEGAL = `[White "Sire de Légal"] [Black "Saint Brie"] [Date "1750.??.??"]
  1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ 1-0`;

async function library(visit, look) {
  await visit.choose("Rating dial", "Clock");
  await look("setup");
  await visit.button("How to play");
  await look("help");
  await visit.press("#help .close");
  await visit.begin("Easy");
  await visit.button("Resign");
  await look("confirm");
  await visit.press("#confirm-yes");
  await visit.shown("#results");
  await look("results");
  await visit.press("#results button", "New game");
  await visit.paste("1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1", "Hard");
  await visit.tap("c4");
  await look("chess");
  await visit.button("Menu");
  await look("menu");
  await visit.button("New game");
  await look("continue");
  await visit.button("Statistics");
  await visit.says("#statistics tbody", "Easy0100%00");
  await look("statistics");
  await visit.press("#statistics .close");
  await visit.begin("Two people");
  await visit.menu("Library");
  await visit.says("#library-count", "3 games");
  await visit.says("#library li:nth-child(2)", "5 moves · Unfinished");
  await look("library");
  const { text } = await visit.download(() => visit.press("#library li:nth-child(3) button", "Download"));
  assert.match(text, /\[Result "0-1"\]/);
  await visit.fill("#library-search", "resigns");
  await visit.button("Delete");
  await visit.press("#confirm-yes");
  await visit.says("#library-count", "0 games");
  await visit.fill("#library-search", "hard");
  await visit.press("#library button", "Continue");
  await visit.holds("d1", "b");
}

async function review(visit, look) {
  await visit.paste(LEGAL);
  await visit.says("#status", "Black resigns");
  await visit.menu("Library");
  await visit.says("#library li", "Sire de Légal – Saint Brie");
  await visit.press("#library button", "Review");
  await visit.says("#black-accuracy", "%");
  await visit.says("#log .comment", "dxe5 was best.");
  await visit.press('#log .second[data-ply="10"][data-fault="blunder"]');
  await visit.says("#verdict", "5... Bxd1");
  await visit.button("Show it");
  await visit.says("#verdict", "Better than 5... Bxd1 was dxe5");
  await visit.holds("g4", "b");
  await visit.shown(".arrows .best");
  await look("review");
  await visit.button("Try a better move");
  await visit.says("#verdict", "Find a better move");
  await visit.gone("#log .comment");
  await visit.tap("d8", "g5");
  await visit.says("#verdict", "Try another move");
  await visit.tap("d6", "e5");
  await visit.says("#verdict", "is a good move");
  await visit.button("Back to the game");
  await visit.holds("f7", "B");
}

async function analysis(visit, look) {
  await visit.button("Analysis");
  await visit.play("f2-f3 e7-e5 g2-g4");
  await visit.says("#lines button", "Black mates in 1 2... Qh4#");
  await look("analysis");
  await visit.button("Set up");
  await visit.button("Clear");
  await visit.button("white rook");
  await visit.tap("h1");
  await look("editor");
  await visit.button("Analyse this position");
  await visit.choose("Details");
  await visit.shown("#fen");
  assert.equal(await visit.page.$eval("#fen", (field) => field.value), "4k3/8/8/8/8/8/8/4K2R b K - 0 2");
  await visit.button("Paste");
  await visit.fill("#paste-text", "Dear Anna,");
  await visit.press("#paste-open");
  await visit.says("#paste-error", "This is no game");
  await look("paste");
  await visit.fill("#paste-text", "1. d4 d5 2. c4");
  await visit.press("#paste-open");
  await visit.holds("c4", "P");
  await visit.button("Play on from here");
  await visit.begin("Two people");
  await visit.play("d5-c4");
  await visit.button("Previous move");
  await visit.says("#status", "Looking back");
  await visit.button("Analyse");
  await visit.says("#status", "Black to move");
  await visit.tap("e7", "e6");
  await visit.says("#log .variation", "2... e6");
  await visit.says("#log .second", "dxc4");
}

async function study(visit, look) {
  await visit.button("Paste");
  await visit.fill("#paste-text", `${CLUB}\n[White "Anna"] [Black "Ben"] 1. e4 e5 2. Ke3 *\n\n${LEGAL}`);
  await visit.button("Open");
  await visit.says("#transfer", "2 games added, 1 left out");
  await visit.says("#transfer-faults", "Game 2 (Anna – Ben): Move 2. illegal move 'Ke3'");
  await look("import");
  await visit.press("#library li button", "Open");
  await visit.press('#log .second[data-ply="12"]');
  await visit.shown(".arrows .shape-G");
  await look("study");
  await visit.press("#log .variation .move", "6... Qf6");
  await visit.holds("f6", "q");
  await visit.button("Comment");
  await look("comment");
  await visit.button("Done");
  await visit.choose("Details");
  await visit.says("#tags", "Städtchen");
  await look("details");
  await visit.button("Edit players and result");
  await look("tags");
  await visit.press("#tags-dialog .close");
  await visit.choose("Review");
  await look("unreviewed");
}

/** Each solution is squares and names of buttons. */
async function lessons(visit, look, name, solutions) {
  await visit.choose(name);
  await visit.button(`Learn ${name}`);
  for (const [index, solution] of solutions.entries()) {
    await visit.says("#status", `${index + 1} of ${solutions.length}`);
    if (index === 0) await look(`lesson-${name.toLowerCase()}`);
    for (const step of solution.split(",")) {
      if (step.startsWith("white")) await visit.shown('[data-mark="drop"]');
      await (/\d/.test(step) ? visit.tap(step) : visit.button(step));
    }
    await visit.says("#lesson-text", "Well done!");
    await visit.press("#lesson-next");
  }
  await visit.shown("#setup");
}

async function slidingGap(visit, look) {
  await lessons(visit, look, "Sliding-gap", ["e3,e1", "d3,e5", "c1,e2", "e7,e5,Queen,Rook", "e4,e6"]);
  await visit.begin("Sliding-gap");
  await visit.button("Right hand");
  await visit.shown("#lot-start");
  await look("lot");
  await visit.button("Start");
  await visit.gone("dialog");
  await visit.paste("[FEN \"r1bqk2r/pppp1ppp/2n1p3/3n4/1b2**2/2N1**2/PPPPPPPP/R1BQKBNR b KQkq - 0 5\"] 5... O-O", null);
  await visit.tap("e4");
  await look("sliding-gap");
}

async function schachen(visit, look) {
  await lessons(visit, look, "Schachen", [
    "e3,e4,white knight,e3",
    "e3,e4,white pawn,b3",
    "g2,g7,End turn",
    "e4,e5,Queen,End turn",
    "b4,b5,white bishop,b4",
  ]);
  await visit.choose("Clock");
  await visit.paste(`[FEN "1k2/pppp/4/4/PPPP/1K2 w c2 QNP/rbp BPRPNBPR/pnqprbnp -/- 0 1"]
    1. e3-e4,N@e3 c6-c5,B@c6 2. c3-c4,B@c3 f6-f5,R@f6 3. e4xf5,P@g3 e6xf5,P@e6`);
  await look("covered");
  await visit.press("#uncover");
  await visit.gone("#uncover");
  await visit.tap("e3");
  await look("schachen");
  await visit.tap("f5");
  await visit.press('[data-square="f2"][data-mark="drop"]');
  await visit.shown("#picker");
  await look("picker");
}

export const TOURS = { library, review, analysis, study, coach, slidingGap, schachen };

// Double clicks, late keys, and taps that could mean two things.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, PHONE, TALL_PHONE, at } from "./harness.js";
import { scenario } from "./scenario.js";

scenario("a double click acts once, and never on what comes up beneath it", async (visit) => {
  await visit.choose("Two people");
  await visit.button("Paste");
  await visit.fill("#paste-text", "1. e4 e5 2. Nf3 Nc6");
  await visit.doublePress("button", "Play on");
  await visit.gone("dialog");
  await visit.doublePress("#take-back", null, () => visit.plies(3));
  await visit.doublePress("#go-back", null, () => visit.says("#status", "1... e5"));
  await visit.says("#status", "1. e4");
  await visit.plies(3);

  await visit.menu("Library");
  await visit.says("#library-count", "1 game");
  await visit.doublePress("#library button", "Delete", () => visit.shown("#confirm"));
  await visit.doublePress("#confirm button", "Cancel", () => visit.gone("#confirm"));
  await sleep(200);
  assert.deepEqual(await visit.read("dialog[open]", "id"), ["library"]);
  await visit.press("#library .close");

  await visit.menu("New game");
  await visit.choose("Schachen");
  await visit.button("Learn Schachen");
  await visit.doublePress("#lesson-next", null, () => visit.says("#status", "2 of 5"));
  await sleep(200);
  await visit.says("#status", "2 of 5");
}, DESKTOP, PHONE);

scenario("a key that comes twice or late presses nothing new", async (visit) => {
  const { keyboard } = visit.page;
  await visit.paste("k7/2P5/1K6/8/8/8/8/8 w - - 0 1");
  await visit.atOnce(async () => {
    await visit.type("c8");
    await visit.shown("#picker");
    await keyboard.press("Enter");
  });
  await visit.button("Rook");
  await visit.shown("#results");
  await visit.point("#results .close");
  for (const key of ["Enter", " "]) await keyboard.press(key);
  await sleep(200);
  assert.deepEqual(await visit.read("dialog[open]", "id"), ["results"]);
  await visit.holds("c8", "R");
});

scenario("a premove can be changed to another piece, by taps or by a drag", async (visit) => {
  await visit.begin("Easy");
  const release = await visit.holdEngine();
  await visit.play("e2-e3");
  await visit.tap("g1");
  await visit.drag(at("d2"), at("d3"));
  assert.deepEqual(await visit.marked("premove"), ["d2", "d3"]);
  await visit.tap("g1", "h2");
  assert.deepEqual(await visit.marked("premove"), ["g1", "h2"]);
  await visit.tap("b1", "c3");
  assert.deepEqual(await visit.marked("premove"), ["b1", "c3"]);
  await release();
  await visit.says('#log [data-ply="3"]', "Nc3");
}, DESKTOP, PHONE);

scenario("a tap on the king and then the rook says why castling is not possible", async (visit) => {
  await visit.paste("4kr2/8/8/8/8/8/8/4K2R w K - 0 1");
  await visit.tap("e1", "h1");
  await visit.says("#toast", "the king would cross or reach an attacked square");
  assert.deepEqual(await visit.marked("selected"), ["h1"]);
});

scenario("Schachen: a finger pans from an own tile, and carries one that it has tapped", async (visit) => {
  await visit.paste("1k2/pppp/4/4/PPPP/1K2 w c2 QNP/rbp BPRPNBPR/pnqprbnp -/- 0 1", "Easy");
  const before = await visit.box(at("e3"));
  await visit.drag(at("e3"), at("e4"));
  await visit.until("a pan", async () => (await visit.box(at("e3"))).top < before.top - 20);
  await visit.holds("e3", "P");
  await visit.says("#status", "White to move");
  await visit.button("Follow the play");
  await visit.tap("e3");
  await visit.drag(at("e3"), at("e4"));
  await visit.holds("e4", "P");
}, TALL_PHONE);

scenario("Schachen: a check from far away shows the king, and a sign leads back to it", async (visit) => {
  const far = "1k40/pp40/42/42/PP38pr/1K40 b c2 QNP/rbp RRBBNPPPPP/qbnnpppp -/- 0 1";
  await visit.paste(`[FEN "${far}"] 1... Rar3-ar2+`, "Easy");
  await visit.says("#status", "Check");
  const king = await visit.point(at("d2"));
  await visit.stroke(king, { x: king.x + 20, y: king.y }, { x: 389, y: king.y });
  await visit.stroke({ x: 100, y: king.y }, { x: 150, y: king.y }, { x: 200, y: king.y });
  await visit.press(".signposts .check");
  await visit.gone(".signposts .check");
  await visit.point(at("d2"));
}, TALL_PHONE);

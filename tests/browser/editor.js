// Setting up a position.

import assert from "node:assert/strict";
import { PHONE } from "./harness.js";
import { scenario } from "./scenario.js";

async function finish(visit) {
  await visit.button("Analyse this position");
  await visit.choose("Details");
  await visit.shown("#fen");
  return visit.page.$eval("#fen", (field) => field.value);
}

scenario("the editor shows and sets the rights and the counters", async (visit) => {
  const fen = "r3k2r/8/8/3pP3/8/8/8/R3K2R w kq d6 0 5";
  await visit.button("Analysis");
  await visit.choose("Details");
  await visit.type(fen, "#fen");
  await visit.holds("e5", "P");
  await visit.button("Set up");
  await visit.shown("#editor-fields");
  assert.deepEqual(await visit.read("#editor-rights :checked", "value"), ["a8", "h8"]);
  assert.equal(await finish(visit), fen);

  await visit.button("Set up");
  await visit.choose("White h1", "Black a8");
  await visit.fill('[name="enPassant"]', "");
  await visit.fill('[name="halfmoveClock"]', "12");
  await visit.button("Remove");
  await visit.tap("h8");
  assert.equal(await finish(visit), "r3k3/8/8/3pP3/8/8/8/R3K2R w K - 12 5");
}, PHONE);

scenario("the editor sets Schachen's hands", async (visit) => {
  await visit.choose("Schachen");
  await visit.button("Analysis");
  await visit.button("Set up");
  await visit.fill('[name="black-hand"]', "qq");
  await visit.button("Analyse this position");
  await visit.says("#toast", "Black has too many queens");
  await visit.fill('[name="black-hand"]', "q r r");
  await visit.shown('#far-hand [data-tile="q"]');
  assert.match(await finish(visit), / [QRBNP]{3}\/qrr /);
});

// Schachen for two: a hand is seen only by the player who asks for it.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { TALL_PHONE } from "./harness.js";
import { scenario } from "./scenario.js";

async function showHand(visit) {
  await visit.press("#uncover");
  await visit.shown(".hand [data-tile]");
}

async function assertCovered(visit) {
  assert.deepEqual([(await visit.read(".tile.back")).length, await visit.read(".hand [data-tile]")], [6, []]);
}

scenario("a hand is covered behind a dialog, after a double tap on it, after a reload and in another window", async (visit) => {
  await visit.begin("Schachen", "Two people");
  await showHand(visit);
  await visit.button("Menu");
  await visit.shown("#menu");
  await assertCovered(visit);
  await visit.button("Resume");
  const uncover = await visit.point("#uncover");

  await visit.button("Resign");
  // Puts Cancel right over the button that shows the hand.
  const cancel = await visit.point("#who-resigns button", "Cancel");
  const shift = `${uncover.x - cancel.x}px ${uncover.y - cancel.y}px`;
  await visit.page.$eval("#who-resigns", (dialog, value) => (dialog.style.translate = value), shift);
  await visit.doublePress("#who-resigns button", "Cancel", () => visit.point("#uncover"));
  await sleep(300);
  await assertCovered(visit);

  await showHand(visit);
  await visit.inSecondWindow(async (second) => {
    await second.button("Continue");
    await second.shown("#uncover");
    await assertCovered(second);
  });
  await visit.reload();
  await visit.doublePress("#continue", null, () => visit.point("#uncover"));
  await assertCovered(visit);
}, TALL_PHONE);

scenario("a hand that is shown can move after the server has restarted", async (visit) => {
  await visit.begin("Schachen", "Two people");
  await showHand(visit);
  await visit.kill();
  await visit.revive();
  await visit.tap("e3", "e4");
  await visit.button("End turn");
  await visit.plies(1);
  await assertCovered(visit);
});

// The clocks, the date, and how a game ends off the board.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { everywhere, onPlay, scenario } from "./scenario.js";

async function chooseClock(visit, seconds) {
  await visit.choose("Clock");
  await visit.fill("#minutes", String(seconds / 60));
  await visit.fill("#increment", "0");
}

/** Watches Black's clock for longer than it takes to report it. */
async function assertStands(visit) {
  await visit.gone(".clock.running");
  const before = await visit.read("#far-clock");
  await sleep(2200);
  assert.deepEqual([await visit.read("#far-clock"), await visit.read(".clock.running")], [before, []]);
}

onPlay("the clock stands while the server is down", async (visit) => {
  await chooseClock(visit, 120);
  await visit.begin("Two people");
  await visit.play("e2-e4");
  await visit.shown("#far-clock.running");
  await visit.kill();
  await visit.says(".warning", "does not answer");
  await assertStands(visit);
  await visit.revive();
  await visit.shown("#far-clock.running");
  await visit.play("e7-e5");
});

scenario("the clock stands in a second window while the game is paused, until the player plays there", async (visit) => {
  await chooseClock(visit, 120);
  await visit.begin("Two people");
  await visit.play("e2-e4");
  await visit.button("Menu");
  await visit.inSecondWindow(async (second) => {
    await second.button("Continue");
    await second.shown("#clock-note");
    await assertStands(second);
    await second.tap("e7");
    await second.shown("#far-clock.running");
  });
  await visit.reload();
  await visit.button("Continue");
  await visit.tap("e7");
  await visit.shown("#far-clock.running");
  await visit.reload();
  await visit.button("Continue");
  await visit.shown("#far-clock.running");
});

everywhere("a window that is left gives up the clock", async (visit) => {
  await chooseClock(visit, 120);
  await visit.begin("Two people");
  await visit.play("e2-e4");
  await visit.until("a timekeeper", async () => (await visit.ask("state")).game.timekeeper);
  await visit.page.goto("about:blank");
  await visit.inSecondWindow(async (second) => {
    await second.button("Continue");
    await second.shown("#far-clock.running");
  });
});

scenario("the flag falls under the promotion picker", async (visit) => {
  await chooseClock(visit, 6);
  await visit.paste("8/1P6/8/8/7r/7k/8/K7 b - - 0 1");
  await visit.type("Rh5");
  await visit.plies(1);
  await visit.type("b8");
  await visit.shown("#picker");
  await visit.says("#results", "White is out of time");
  await visit.gone("#picker");
});

scenario("two people are asked who resigns", async (visit) => {
  await visit.begin("Two people");
  await visit.play("e2-e4");
  await visit.button("Resign");
  await visit.press("#who-resigns button", "White");
  await visit.says("#results", "White resigns, Black wins!");
});

scenario("a game has the player's date", async (visit) => {
  // At any hour, one of these has another date than Greenwich.
  for (const timeZone of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
    const today = () => new Date().toLocaleDateString("sv", { timeZone }).replaceAll("-", ".");
    await visit.page.emulateTimezone(timeZone);
    await visit.reload();
    const before = today();
    await visit.begin("Two people");
    const { text } = await visit.download(() => visit.button("Download"));
    assert.ok([before, today()].some((day) => text.includes(`[Date "${day}"]`)), text);
  }
  await visit.page.emulateTimezone();
});

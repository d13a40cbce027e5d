// The coach's report and the drill. Their tour has the mouse and touch.

import assert from "node:assert/strict";
import { REVIEWED, openReport } from "./coach-tour.js";
import { scenario } from "./scenario.js";

/** Tabs to a control, forward or backward: past the page's end Firefox keeps the focus for itself. */
async function reach(visit, id) {
  const { keyboard } = visit.page;
  await visit.shown(`#${id}`);
  await visit.until(`the focus on #${id}`, async () => {
    const [isThere, isBefore] = await visit.page.$eval(`#${id}`, (wanted) => [
      wanted === document.activeElement,
      document.activeElement.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_PRECEDING,
    ]);
    if (isThere) return true;
    if (isBefore) await keyboard.down("Shift");
    await keyboard.press("Tab");
    if (isBefore) await keyboard.up("Shift");
    return false;
  });
}

/** Presses Enter on a control, late enough that the page takes it for no double press. */
async function activate(visit, id, isDone) {
  await reach(visit, id);
  await visit.page.waitForFunction(() => performance.now() > (window.lastEnter ?? 0) + 500);
  await visit.page.keyboard.press("Enter");
  await visit.page.evaluate(() => (window.lastEnter = performance.now()));
  await isDone();
}

scenario("the drill goes by keyboard, and a failed puzzle is still due after a reload", async (visit) => {
  await openReport(visit, REVIEWED);
  await activate(visit, "start-drill", () => visit.says("#drill", "Puzzle 1 of 2"));
  await visit.fill("#typed-move", "Nb6");
  await activate(visit, "typed-move", () => visit.says("#drill", "Nb6 is not it"));
  await visit.fill("#typed-move", "Nc7");
  await activate(visit, "typed-move", () => visit.says("#drill", "This puzzle will come back"));
  await activate(visit, "drill-next", () => visit.says("#drill", "Puzzle 2 of 3"));
  await visit.reload();
  await activate(visit, "setup-coach", () => visit.says("#report-puzzles", "1 new · 1 to try again"));
  await activate(visit, "start-drill", () => visit.holds("d5", "N"));
  await activate(visit, "drill-show", () => visit.shown("#drill-open"));
  await activate(visit, "drill-open", () => visit.says("#log [aria-current]", "h3"));
});

scenario("the coach's reviews can be stopped, and the chosen player is remembered", async (visit) => {
  const long = `[White "Carl"] [Black "Dora"] 1. e4 e5 ${"Nf3 Nc6 Ng1 Nb8 ".repeat(300)} 1-0`;
  await openReport(visit, REVIEWED + long);
  await visit.gone("#report-review");
  await visit.page.select("#report-player", "carl");
  await visit.says("#report-empty", "Review these games");
  await visit.button("Review 1 game");
  await visit.says("#report-note", "Reviewing game 1 of 1");
  await visit.until("progress", () => visit.page.$eval("#report-share", (bar) => bar.value > 0));
  await visit.button("Stop");
  await visit.gone("#report-progress");
  await visit.says("#report-review", "Review 1 game");
  await visit.reload();
  await visit.button("Library");
  await visit.press("#library-coach");
  await visit.says("#report-review", "Review 1 game");
  assert.equal(await visit.page.$eval("#report-player", (list) => list.selectedOptions[0].text), "Carl (1)");
});

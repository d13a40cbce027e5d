import assert from "node:assert/strict";
import { DESKTOP, LANDSCAPE, MIDDLE_PHONE, PHONE, TALL_PHONE, WIDE_PHONE } from "./harness.js";
import { everywhere, scenario } from "./scenario.js";
import { TOURS } from "./tours.js";

/** Runs in the page. */
function layoutFaults(isDesktop) {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const isShown = (it) => it.checkVisibility({ visibilityProperty: true }) && !it.closest(".frame, .unseen");
  const all = (selector) => [...top.querySelectorAll(selector)].filter(isShown);
  const hasLabel = (it) => it.ariaLabel || it.textContent.trim() || it.labels?.length;
  const name = (it) => it.id || it.className || it.tagName;
  const isInView = (it) => it.getBoundingClientRect().top >= 0 && it.getBoundingClientRect().bottom <= innerHeight;
  const sticksOut = (it) => it.getBoundingClientRect().left < 0 || it.getBoundingClientRect().right > innerWidth;
  const controls = all("button, a, input, textarea, [role=img], [role=group]");
  const boxes = [document.documentElement, top, ...all("#panel, .bar, .card, .buttons, button:not(.tile), #library-scroll")];
  const beside = innerWidth < innerHeight ? [] : all(isDesktop ? "#board-holder, #log" : "#board-holder");
  const mustShow = top === document.body ? beside : [top];
  return [
    ...controls.filter(sticksOut).map((it) => `${name(it)} is off the screen`),
    ...boxes.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => `${name(it)} overflows`),
    ...controls.filter((it) => !hasLabel(it)).map((it) => `${name(it)} has no label`),
    ...mustShow.filter((it) => !isInView(it)).map((it) => `${name(it)} is not in view`),
  ];
}

for (const [title, tour] of Object.entries(TOURS)) {
  const body = (visit) =>
    tour(visit, async (screen) => {
      const check = async ({ width, height }) => {
        const faults = await visit.page.evaluate(layoutFaults, visit.device === DESKTOP);
        assert.deepEqual(faults, [], `${screen} at ${width}x${height}: ${faults}`);
      };
      await check(visit.device);
      if (visit.device !== PHONE) return;
      for (const device of [MIDDLE_PHONE, TALL_PHONE, WIDE_PHONE, LANDSCAPE]) {
        await visit.turnTo(device);
        await check(device);
      }
      await visit.turnTo(PHONE);
    });
  const name = `every screen of ${title} works, fits and has its labels`;
  scenario(name, body, DESKTOP);
  (title === "library" ? everywhere : scenario)(name, body, PHONE);
}

/** Each box lies wholly before the next: left of it, or above it. */
async function assertInOrder(visit, direction, ...selectors) {
  const [end, start] = direction === "across" ? ["right", "left"] : ["bottom", "top"];
  for (const selector of selectors) await visit.shown(selector);
  const boxes = await Promise.all(selectors.map((selector) => visit.box(selector)));
  boxes.slice(1).forEach((box, index) => assert.ok(boxes[index][end] <= box[start] + 1, `${selectors[index]} ${direction}`));
}

scenario("the screens of chess and sliding-gap are laid out as their rules describe", async (visit) => {
  await visit.paste("1. e4 d5 2. exd5 Qxd5");
  for (const device of [DESKTOP, WIDE_PHONE, TALL_PHONE, LANDSCAPE]) {
    await visit.turnTo(device);
    const { left, top } = await visit.box("#open-menu");
    assert.ok(left < 12 && top < 12, `the menu is in the corner at ${device.width} px`);
    if (device.width > 700) await assertInOrder(visit, "across", '#black-captures [data-piece="P"]', "#board", "#white-captures");
    else await visit.shown('#far-captures [data-piece="P"]');
  }
  await visit.turnTo(DESKTOP);
  await visit.paste('[FEN "4k3/8/8/3p4/2P1**2/4**2/8/4K3 w - - 0 1"] 1. cxd5', null);
  await assertInOrder(visit, "across", "#black-captures", "#board", '#white-captures [data-piece="p"]');
  assert.deepEqual(await visit.read(".board-status"), ["Black to move", "Black to move"]);
  for (const device of [DESKTOP, TALL_PHONE, WIDE_PHONE]) {
    await visit.turnTo(device);
    await assertInOrder(visit, "down", "#status-above", "#board", "#status-below");
    if (device === WIDE_PHONE) break;
    for (const selector of ["#log", "#copy", "#reset"]) await assertInOrder(visit, "down", "#status-below", selector);
  }
});

scenario("the statistics are legible and exact, and the results show the captures on a phone's side", async (visit) => {
  const tallies = { chess: { Hard: { wins: 199, losses: 1, draws: 0, streak: 150, bestStreak: 150 } } };
  await visit.store("statistics.json", JSON.stringify({ version: 1, tallies, counted: [] }));
  await visit.button("Statistics");
  await visit.says("#statistics", "99.5%");
  const gaps = await visit.page.$$eval("#statistics thead th + th", (headings) => {
    const range = document.createRange();
    const boxes = headings.map((it) => (range.selectNodeContents(it), range.getBoundingClientRect()));
    return boxes.slice(1).map((box, index) => box.left - boxes[index].right);
  });
  assert.ok(Math.min(...gaps) >= 6, `${gaps}`);
  await visit.press("#statistics .close");
  await visit.begin("Hard");
  await visit.button("Resign");
  await visit.press("#confirm-yes");
  await visit.shown("#next-step");
  await visit.turnTo(WIDE_PHONE);
  await visit.shown("#took");
  assert.ok(await visit.page.$eval("#results", (dialog) => dialog.scrollHeight <= dialog.clientHeight));
}, PHONE);

scenario("How to play has each variant's rules, and the lesson on check fits its position", async (visit) => {
  await visit.button("How to play");
  for (const [name, rule] of [["Schachen", "and then one drop"], ["Sliding-gap", "one move or one slide"]]) {
    await visit.press("#help label", name);
    await visit.says("#help-text section", rule);
  }
  await visit.button("Learn it on the board");
  for (const lesson of [2, 3]) {
    await visit.button("Skip");
    await visit.says("#status", `${lesson} of 5`);
  }
  await visit.says("#lesson-text", "take the rook away, and put the gap in between");
  await visit.tap("c1", "e1");
  await visit.says("#lesson-text", "Well done!");
  await visit.holds("c1", "r");
  await visit.shown('[data-square="e1"].gap');
});

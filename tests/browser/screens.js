import assert from "node:assert/strict";
import { DESKTOP, LANDSCAPE, PHONE } from "./harness.js";
import { scenario } from "./scenario.js";
import { TOURS } from "./tours.js";

/** Runs in the page. */
function layoutFaults(isDesktop) {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const isShown = (it) => it.checkVisibility() && !it.closest("#board, .unseen");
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
      const check = async () => assert.deepEqual(await visit.page.evaluate(layoutFaults, visit.device === DESKTOP), [], screen);
      await check();
      if (visit.device !== PHONE) return;
      await visit.turnTo(LANDSCAPE);
      await check();
      await visit.turnTo(PHONE);
    });
  scenario(`every screen of ${title} works, fits and has its labels`, body, DESKTOP, PHONE);
}

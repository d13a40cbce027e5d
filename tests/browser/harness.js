// Runs the page in Chromium or in Firefox, on `kachel play` or as the static site. Any error on the page fails the test.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { PlayHost, SiteHost, startAfresh } from "./hosts.js";

export const DESKTOP = { width: 1280, height: 760 };
export const PHONE = { width: 320, height: 568, hasTouch: true };
export const MIDDLE_PHONE = { width: 360, height: 640, hasTouch: true };
export const TALL_PHONE = { width: 390, height: 844, hasTouch: true };
export const WIDE_PHONE = { width: 844, height: 390, hasTouch: true };
export const LANDSCAPE = { width: 568, height: 320, hasTouch: true };

const PATIENCE = Number(process.env.PATIENCE ?? 60_000);

export const BROWSER = process.env.KACHEL_BROWSER ?? "chromium";
export const HOST = process.env.KACHEL_HOST ?? "play";
const IS_FIREFOX = BROWSER === "firefox";

/** Animations are off, so that nothing moves between finding a thing and pressing it. */
export function launchBrowser({ userDataDir, preferences } = {}) {
  if (!IS_FIREFOX) {
    const args = ["--disable-gpu", "--force-prefers-reduced-motion", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
    return puppeteer.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args, userDataDir });
  }
  const extraPrefsFirefox = {
    "ui.prefersReducedMotion": 1,
    "dom.w3c_touch_events.enabled": 1,
    "ui.useOverlayScrollbars": 1,
    // The question whether the storage may last is answered with no.
    "dom.storageManager.prompt.testing": true,
    "dom.storageManager.prompt.testing.allow": false,
    ...preferences,
  };
  const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
  return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, userDataDir });
}

/** A finger that lifts while it moves starts a fling, and in Chromium the next tap then only stops that. */
export function restFinger() {
  return sleep(150);
}

export function at(square) {
  return `[data-square="${square}"]`;
}

/** Runs in the page. The first visible element that fits and whose text or label has `text`, or null. */
function find(selector, text, isPress) {
  const words = (element) => `${element.ariaLabel ?? element.textContent}`.replace(/\s+/g, " ").trim();
  const fits = (element) => text === null || (isPress ? words(element) === text : element.textContent.includes(text));
  for (const element of document.querySelectorAll(selector)) {
    if (!element.checkVisibility({ visibilityProperty: true }) || !fits(element)) continue;
    if (!isPress) return { x: 0, y: 0 };
    if (!element.closest("#board")) element.scrollIntoView({ block: "nearest" });
    const { left, top, width, height } = element.getBoundingClientRect();
    const point = { x: Math.round(left + width / 2), y: Math.round(top + height / 2) };
    if (element.closest("#board")) document.getElementById("board").scrollIntoView({ block: "nearest" });
    if (element.ariaDisabled === "true" || !element.contains(document.elementFromPoint(point.x, point.y))) continue;
    window.found = element;
    return point;
  }
  return null;
}

/**
 * Runs in the page, which may change between finding an element and pressing it. If the next press would
 * land on something else, it is swallowed whole. `window.verdict` resolves to whether it hit.
 */
function guardNextPress() {
  const { found } = window;
  window.guard?.abort();
  const guard = (window.guard = new AbortController());
  const options = { capture: true, signal: guard.signal };
  window.verdict = new Promise((resolve) => {
    const swallow = (event) => (event.preventDefault(), event.stopImmediatePropagation());
    const judge = (event) => {
      // The page's own guard drops the second half of what looks like a double click.
      const report = () => resolve(!event.defaultPrevented);
      if (found.contains(document.elementFromPoint(event.clientX, event.clientY))) return setTimeout(report), guard.abort();
      swallow(event);
      for (const type of ["pointerup", "click"]) addEventListener(type, swallow, options);
      // A touch's click comes a little later.
      return setTimeout(resolve, 500, false);
    };
    addEventListener("pointerdown", judge, options);
    // A press that the browser loses is made again.
    setTimeout(resolve, 10_000, false);
  });
}

/** One player's visit: a host and a page. On a touch screen every press is a touch. */
export class Visit {
  errors = [];
  /** A pattern for those errors that the scenario brings about. */
  expected = null;

  constructor(page, host, device) {
    Object.assign(this, { page, host, device });
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.text().includes("net::ERR_")) this.errors.push(message.text());
    });
  }

  /** Kills `kachel play`, or cuts the site's network once the first visit has stored the site. */
  async kill() {
    const isStored = () => this.page.evaluate(() => navigator.serviceWorker.controller !== null);
    if (HOST === "site") await this.until("the service worker", isStored);
    await this.host.stop();
  }

  /** After `kill`: starts the host again at the same address, behind the page's back. */
  revive() {
    return this.host.start(new URL(this.host.address).port);
  }

  /** Puts a file among the saved games. */
  store(name, text) {
    return this.host.store(this.page, name, text);
  }

  /** Calls a function that one of the page's modules exports. */
  callModule(path, name, ...values) {
    const run = async (file, exported, given) => {
      const module = await import(new URL(file, document.querySelector("script[type=module]").src));
      return module[exported](...given);
    };
    return this.page.evaluate(run, path, name, values);
  }

  /** Resolves to Kachel's answer, which the page does not see. */
  ask(action, fields = {}) {
    return this.callModule("transport.js", "send", action, JSON.stringify(fields), false);
  }

  /** Runs `body` with another window on the same game. */
  async inSecondWindow(body) {
    const page = await this.page.browser().newPage({ type: "window" });
    const second = new Visit(page, this.host, this.device);
    try {
      await second.turnTo(this.device);
      await second.reload();
      await body(second);
      assert.deepEqual(second.errors, []);
    } finally {
      await page.close();
      await this.page.bringToFront();
    }
  }

  async reload() {
    await this.page.goto(this.host.address);
    await this.shown("#setup");
  }

  /** Takes another device's size, and waits until the page has followed. */
  async turnTo({ width, height }) {
    await this.page.setViewport({ width, height, hasTouch: !IS_FIREFOX && Boolean(this.device.hasTouch) });
    await this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  }

  /** Resolves to the first result of `probe` that is true in any way. */
  async until(what, probe) {
    for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(25)) {
      const result = await probe();
      if (result) return result;
    }
    const said = await this.read("#status, #toast, .error, .warning");
    return assert.fail(`never saw ${what}; errors: ${[...this.errors, ...this.host.faults]}; the page says: ${said}`);
  }

  /** The centre of an element, once a press there would reach it. */
  point(selector, name = null) {
    return this.until(`${selector} ${name ?? ""} to press`, () => this.page.evaluate(find, selector, name, true));
  }

  async pressAt({ x, y }) {
    await (this.device.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** To the page, all input that `body` gives comes at one moment, however busy the machine is. */
  async atOnce(body) {
    await this.page.evaluate(() => {
      const value = performance.now() + 500;
      Object.defineProperty(UIEvent.prototype, "timeStamp", { value, configurable: true });
    });
    await body();
    await this.page.evaluate(() => delete UIEvent.prototype.timeStamp);
  }

  /** A double click or a double tap. `between` may wait for what the first half brings about. */
  async doublePress(selector, name = null, between = () => {}) {
    const point = await this.point(selector, name);
    await this.atOnce(async () => {
      await this.pressAt(point);
      await between();
      await this.pressAt(point);
    });
  }

  press(selector, name = null) {
    return this.until(`a press on ${selector} ${name ?? ""}`, async () => {
      const point = await this.point(selector, name);
      await this.page.evaluate(guardNextPress);
      await this.pressAt(point);
      return this.page.evaluate(() => window.verdict);
    });
  }

  button(name) {
    return this.press("button", name);
  }

  async choose(...labels) {
    for (const name of labels) await this.press("label", name);
  }

  async tap(...squares) {
    for (const square of squares) await this.press(at(square));
  }

  /** Presses at the first point, and lets go at the last. */
  async stroke(first, ...rest) {
    const { mouse, touchscreen } = this.page;
    if (this.device.hasTouch) {
      const finger = await touchscreen.touchStart(first.x, first.y);
      for (const { x, y } of rest) await finger.move(x, y);
      await restFinger();
      return finger.end();
    }
    await mouse.move(first.x, first.y);
    await mouse.down();
    for (const { x, y } of rest) await mouse.move(x, y);
    return mouse.up();
  }

  async drag(from, to) {
    const [start, end] = [await this.point(from), await this.point(to)];
    await this.stroke(start, { x: (start.x + end.x) >> 1, y: (start.y + end.y) >> 1 }, end);
  }

  async fill(selector, text) {
    await this.shown(selector);
    await this.page.$eval(selector, (field, value) => {
      field.focus();
      field.value = value;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }, text);
  }

  async type(text, selector = "#typed-move") {
    await this.fill(selector, text);
    await this.page.keyboard.press("Enter");
  }

  async begin(...labels) {
    await this.choose(...labels);
    await this.press("#play");
    if (!labels.includes("Sliding-gap")) await this.gone("#setup");
  }

  /** Pastes from the first screen, or with no opponent from the board. */
  async paste(text, opponent = "Two people") {
    if (opponent) await this.choose(opponent);
    await this.button("Paste");
    await this.fill("#paste-text", text);
    await this.button("Play on");
    await this.gone("dialog");
  }

  async menu(choice) {
    await this.button("Menu");
    await this.press("#menu button", choice);
  }

  /** Each move is as in `e2-e4`. Waits until it is in the log. */
  async play(moves) {
    for (const move of moves.split(" ")) {
      await this.gone("dialog");
      const plies = Number((await this.read("#log [aria-current]", "data-ply"))[0] ?? 0);
      await this.tap(...move.split("-"));
      await this.shown(`#log [data-ply="${plies + 1}"]`);
    }
  }

  plies(count) {
    return this.until(`${count} plies`, async () => (await this.read("#log .move")).length === count);
  }

  says(selector, text) {
    return this.until(`${selector} ${text ?? ""}`, () => this.page.evaluate(find, selector, text, false));
  }

  shown(selector) {
    return this.says(selector, null);
  }

  gone(selector) {
    return this.until(`the end of ${selector}`, async () => !(await this.page.evaluate(find, selector, null, false)));
  }

  holds(square, letter) {
    return this.shown(`${at(square)} [data-piece="${letter}"]`);
  }

  /** The text, or an attribute, of each element that fits. */
  read(selector, attribute = null) {
    const values = (css, key) => [...document.querySelectorAll(css)].map((it) => (key ? it.getAttribute(key) : it.textContent));
    return this.page.evaluate(values, selector, attribute);
  }

  async marked(kind) {
    return (await this.read(`[data-mark="${kind}"]`, "data-square")).sort();
  }

  box(selector) {
    return this.page.evaluate((css) => document.querySelector(css).getBoundingClientRect().toJSON(), selector);
  }

  /** Resolves to the name and the text of the file that `cause` makes the page hand out. */
  async download(cause) {
    await this.page.evaluate(() => {
      const blobs = new Map();
      const { createObjectURL } = URL;
      URL.createObjectURL = (blob) => ((address) => (blobs.set(address, blob), address))(createObjectURL(blob));
      window.downloaded = null;
      HTMLAnchorElement.prototype.click = async function () {
        window.downloaded = { name: this.download, text: await blobs.get(this.href).text() };
      };
    });
    await cause();
    return this.until("a download", () => this.page.evaluate(() => window.downloaded));
  }

  /** The engine's next search does not begin until the function that this resolves to is called. */
  async holdEngine() {
    await this.page.evaluate(() => {
      const [{ fetch }, { postMessage }] = [window, Worker.prototype];
      const held = new Promise((resolve) => (window.releaseEngine = resolve));
      window.fetch = async (...request) => (request[0] === "api/reply" && (await held), fetch(...request));
      Worker.prototype.postMessage = async function (message) {
        if (message.task?.name === "search") await held;
        postMessage.call(this, message);
      };
    });
    return () => this.page.evaluate(() => window.releaseEngine());
  }
}

export async function visiting(browser, device, body) {
  const host = await startAfresh(HOST === "site" ? new SiteHost() : new PlayHost());
  // The tab that a browser starts with never has the keyboard's focus in Firefox.
  const page = (browser.tab ??= await browser.newPage());
  const visit = new Visit(page, host, device);
  try {
    await visit.turnTo(device);
    await visit.reload();
    await body(visit);
    assert.deepEqual([...visit.errors, ...host.faults].filter((error) => !visit.expected?.test(error)), []);
  } finally {
    page.removeAllListeners("pageerror").removeAllListeners("console");
    await page.goto("about:blank");
    // After a pinch, Chromium may hand a tab no more touches.
    if (device.hasTouch && !IS_FIREFOX) await page.close().then(() => delete browser.tab);
    await host.close();
  }
}

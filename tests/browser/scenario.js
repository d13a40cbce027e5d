// Tests that share one browser. $KACHEL_BROWSER is chromium or firefox, and $KACHEL_HOST is play or site.
//
// The page is the same everywhere. So each scenario runs once in each browser and once on each host, and those that
// depend on how the two work together run in all four pairs. With $KACHEL_ALL set, all do.
//
// To run a few: KACHEL=BINARY SITE=FOLDER node --test --test-name-pattern=WORDS tests/browser/scenarios.js

import { after, test } from "node:test";
import { BROWSER, DESKTOP, HOST, launchBrowser, visiting } from "./harness.js";

const RUNS_ALL = Boolean(process.env.KACHEL_ALL) || (BROWSER === "chromium") === (HOST === "site");

export const browser = await launchBrowser();
after(() => browser.close());

/** Runs in all four pairs, on each device or else on a desktop. */
export function everywhere(name, body, ...devices) {
  for (const device of devices.length > 0 ? devices : [DESKTOP]) {
    const where = `${HOST}, ${BROWSER}, ${device.width}x${device.height}, ${device.hasTouch ? "touch" : "mouse"}`;
    test(`${name} (${where})`, () => visiting(browser, device, body));
  }
}

export const scenario = RUNS_ALL ? everywhere : () => {};
export const onPlay = HOST === "play" ? everywhere : () => {};
export const onSite = HOST === "site" ? everywhere : () => {};

// Tests that share one browser.

import { after, test } from "node:test";
import { DESKTOP, launchBrowser, visiting } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

/** Runs on each device, or else on a desktop. */
export function scenario(name, body, ...devices) {
  for (const device of devices.length > 0 ? devices : [DESKTOP]) {
    const where = `${process.env.KACHEL_BROWSER}, ${device.width} px, ${device.hasTouch ? "touch" : "mouse"}`;
    test(`${name} (${where})`, () => visiting(browser, device, body));
  }
}

// Saves a picture of every screen, at five sizes: KACHEL=BINARY node screenshots.js FOLDER [TOUR…]
// With KACHEL_HOST=site and SITE=FOLDER they are of the static site.

import { join } from "node:path";
import { DESKTOP, LANDSCAPE, PHONE, TALL_PHONE, WIDE_PHONE, launchBrowser, visiting } from "./harness.js";
import { TOURS } from "./tours.js";

const SIZES = { phone: PHONE, tall: TALL_PHONE, landscape: LANDSCAPE, wide: WIDE_PHONE, desktop: DESKTOP };
const [folder, ...chosen] = process.argv.slice(2);

const browser = await launchBrowser();
try {
  for (const tour of (chosen.length > 0 ? chosen : Object.keys(TOURS)).map((title) => TOURS[title])) {
    await visiting(browser, DESKTOP, (visit) =>
      tour(visit, async (name) => {
        for (const [size, device] of Object.entries(SIZES)) {
          await visit.turnTo(device);
          await visit.page.screenshot({ path: join(folder, `${size}-${name}.png`) });
        }
      }),
    );
  }
} finally {
  await browser.close();
}

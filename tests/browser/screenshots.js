// Saves a picture of every screen, at three sizes: KACHEL=BINARY node screenshots.js FOLDER

import { join } from "node:path";
import { DESKTOP, LANDSCAPE, PHONE, launchBrowser, visiting } from "./harness.js";
import { TOURS } from "./tours.js";

const browser = await launchBrowser();
try {
  for (const tour of Object.values(TOURS)) {
    await visiting(browser, DESKTOP, (visit) =>
      tour(visit, async (name) => {
        for (const [size, device] of Object.entries({ phone: PHONE, landscape: LANDSCAPE, desktop: DESKTOP })) {
          await visit.turnTo(device);
          await visit.page.screenshot({ path: join(process.argv[2], `${size}-${name}.png`) });
        }
      }),
    );
  }
} finally {
  await browser.close();
}

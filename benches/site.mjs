// The static site's nodes a second in Chromium, against the program's: make -C tools site-bench
// With both built: node benches/site.mjs PROGRAM SITE

import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { DESKTOP, Visit, launchBrowser } from "../tests/browser/harness.js";
import { SiteHost, startAfresh } from "../tests/browser/hosts.js";

const ROUNDS = 7;

const [program, folder] = process.argv.slice(2);
const [host, browser] = [await startAfresh(new SiteHost(folder)), await launchBrowser()];
const visit = new Visit(await browser.newPage(), host, DESKTOP);

/** @param {string[]} results Each as `kachel bench` prints it. */
function medianSpeed(results) {
  return results.map((line) => Number(line.match(/(\d+) nps/)?.[1])).sort((a, b) => a - b)[ROUNDS >> 1];
}

try {
  await visit.reload();
  await visit.begin("Chess", "Normal");
  await visit.play("a2-a3");
  await visit.plies(2);
  await visit.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  const [plain, compressed] = [(content) => content, gzipSync].map((pack) =>
    host.sent.reduce((sum, { content }) => sum + Math.min(content.length, pack(content).length), 0),
  );
  console.log(`A first game against Normal: ${compressed} bytes with gzip, ${plain} from a host that compresses nothing`);
  console.log(`${await browser.version()}, the median of ${ROUNDS} rounds, in nodes a second:`);
  for (const variant of ["chess", "sliding-gap", "schachen"]) {
    const [native, site] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      native.push(execFileSync(program, ["bench", "--variant", variant], { encoding: "utf8" }).trim().split("\n").at(-1));
      site.push(await visit.callModule("site/engines.js", "bench", variant));
    }
    const [ours, theirs] = [medianSpeed(site), medianSpeed(native)];
    console.log(`${variant}: site ${ours}, program ${theirs}, ratio ${(ours / theirs).toFixed(2)}`);
  }
} finally {
  await browser.close();
  await host.close();
}

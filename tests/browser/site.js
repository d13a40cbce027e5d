// What only the static site does: downloads, play with no network, new versions, and the browser's storage.

import assert from "node:assert/strict";
import { cp, mkdir, mkdtemp, readFile, readdir, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { BROWSER, DESKTOP, TALL_PHONE, launchBrowser, visiting } from "./harness.js";
import { onSite } from "./scenario.js";

const inChromium = BROWSER === "chromium" ? onSite : () => {};

/** The networks and tables that the host has sent. */
function largeFiles({ sent }) {
  return sent.flatMap(({ path }) => path.match(/\w+\.(?:nnue|dtm)/) ?? []).sort();
}

async function inFolder(body) {
  const folder = await mkdtemp(join(tmpdir(), "kachel-"));
  try {
    await body(folder);
  } finally {
    await rm(folder, { recursive: true, maxRetries: 5 });
  }
}

onSite("a first game takes at most 1.5 MB, and goes on with the network cut", async (visit) => {
  await visit.says("#setup .storage-note", "may delete");
  await visit.begin("Chess", "Normal");
  await visit.play("a2-a3");
  await visit.plies(2);
  await visit.kill();
  const bytes = visit.host.sent.reduce((sum, { content }) => sum + Math.min(content.length, gzipSync(content).length), 0);
  assert.ok(bytes <= 1_500_000, `${bytes} bytes`);
  assert.deepEqual(largeFiles(visit.host), []);
  const asked = await visit.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(asked.filter((address) => !address.startsWith(visit.host.address)), []);

  await visit.reload();
  await visit.button("Continue");
  await visit.plies(2);
  await visit.play("b1-c3");
  await visit.plies(4);
  await visit.button("Hint");
  await visit.says("#toast", "Connect to the internet");
}, TALL_PHONE);

onSite("a network loads when it is first needed, with progress, and is then kept", async (visit) => {
  await visit.begin("Two people");
  let finish;
  const held = new Promise((resolve) => (finish = resolve));
  visit.host.serve = async (path, content, response) => {
    if (!path.includes(".nnue")) return response.end(content);
    response.write(content.subarray(0, 1_000_000));
    await held;
    return response.end(content.subarray(1_000_000));
  };
  await visit.button("Hint");
  await visit.says("#progress", "Loading the engine: 1.0 of");
  await visit.play("e2-e4");
  finish();
  await visit.gone("#progress");
  await visit.gone('#hint[aria-busy="true"]');
  await visit.kill();
  assert.deepEqual(largeFiles(visit.host), ["chess.nnue"]);
  await visit.reload();
  await visit.button("Continue");
  await visit.button("Hint");
  await visit.says("#coach", "Hint: ");
});

onSite("a damaged download is refused", async (visit) => {
  await visit.begin("Two people");
  visit.expected = /data is corrupted|Failed to read data/;
  const damaged = (content) => content.with(5000, ~content[5000]);
  visit.host.serve = (path, content, response) => response.end(path.includes(".nnue") ? damaged(content) : content);
  await visit.button("Hint");
  await visit.says("#toast", "could not download");
  visit.host.serve = (_path, content, response) => response.end(content);
  await visit.button("Hint");
  await visit.says("#coach", "Hint: ");
});

onSite("the module searches as the program does", async (visit) => {
  const signatures = await readFile(new URL("../engine/signatures.txt", import.meta.url), "utf8");
  for (const [variant, nodes] of signatures.trim().split("\n").map((line) => line.split(" "))) {
    assert.match(await visit.callModule("site/engines.js", "bench", variant), new RegExp(`^${nodes} nodes `), variant);
  }
});

onSite("requests are answered while the engine thinks, and it can be stopped", async (visit) => {
  await visit.page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      const onMessage = ({ data }) => {
        window.nodes = (data.note && JSON.parse(data.note.event).Info?.nodes) ?? window.nodes;
        window.hasEnded = data.result?.output !== undefined;
      };
      if (message.task?.name === "search") this.addEventListener("message", onMessage);
      postMessage.call(this, message);
    };
  });
  const question = { window: "test", line: { variant: "chess" } };
  await visit.until("a line", async () => (await visit.ask("best-lines", question)).lines.lines.length > 0);
  await visit.button("Statistics");
  await visit.says("#statistics", "No game has counted yet");
  assert.equal(await visit.page.evaluate(() => window.hasEnded), false);
  await visit.ask("stop-lines", { window: "test" });
  await visit.until("the end of the search", () => visit.page.evaluate(() => window.hasEnded));
  // By itself it would end after 30 million.
  assert.ok((await visit.page.evaluate(() => window.nodes)) < 25_000_000);
});

onSite("a move is not answered before it is stored", async (visit) => {
  await visit.begin("Two people");
  // An open transaction keeps all others waiting.
  await visit.page.evaluate(async () => {
    const opening = indexedDB.open("kachel");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const table = opening.result.transaction("files", "readwrite").objectStore("files");
    const keepOpen = () => window.letsGo || (table.count().onsuccess = keepOpen);
    await new Promise((resolve) => (table.count().onsuccess = () => resolve(keepOpen())));
  });
  await visit.tap("e2", "e4");
  await sleep(500);
  assert.deepEqual(await visit.read("#log .move"), []);
  await visit.page.evaluate(() => (window.letsGo = true));
  await visit.plies(1);
  await visit.reload();
  await visit.button("Continue");
  await visit.holds("e4", "P");
});

/** Writes the site as a later build would: with another title, in another folder, and with another module. */
async function writeNextVersion(site, folder) {
  await cp(site, folder, { recursive: true });
  const version = (await readdir(folder)).find((name) => /^kachel-[0-9a-f]{16}$/.test(name));
  const module = (await readdir(join(folder, "kachel-data"))).find((name) => name.startsWith("kachel.wasm"));
  await rename(join(folder, version), join(folder, "kachel-next"));
  await rename(join(folder, "kachel-data", module), join(folder, "kachel-data/kachel.wasm-next.bin"));
  for (const path of ["index.html", "service-worker.js", "kachel-next/site/downloads.js"].map((name) => join(folder, name))) {
    const text = await readFile(path, "utf8");
    const changed = text.replaceAll(version, "kachel-next").replaceAll(module, "kachel.wasm-next.bin");
    await writeFile(path, changed.replace("<title>Kachel", "<title>Next"));
  }
  return [version, module];
}

onSite("a page that is left in the midst of its work does not lock out other windows", async (visit) => {
  await visit.begin("Two people");
  await visit.play("e2-e4");
  // Whether Firefox freezes the page within a transaction is a matter of chance.
  for (let attempt = 0; attempt < 3; attempt++) {
    await visit.reload();
    await visit.button("Continue");
    await visit.page.evaluate(async () => {
      const { send } = await import(new URL("transport.js", document.querySelector("script[type=module]").src));
      for (let request = 0; request < 3000; request++) send("state", "{}", false);
    });
    await visit.page.goto("about:blank");
    await visit.inSecondWindow((second) => second.button("Continue"));
  }
});

onSite("a new version replaces the old one, and keeps the game", (visit) => inFolder(async (folder) => {
  const { page, host } = visit;
  await visit.begin("Easy");
  await visit.kill();
  const oldNames = await writeNextVersion(host.folder, folder);
  host.folder = folder;
  // Firefox sends a worker's first requests to the host if the service worker changes at that moment.
  visit.expected = /kachel-\w+\/worker\//;
  await visit.revive();
  await visit.reload();
  await visit.says("#setup .warning", "A new version of Kachel is ready");
  // The old page still finds the files of its workers, which the host no longer has.
  await visit.button("Continue");
  await visit.play("a2-a3");
  await visit.plies(2);
  assert.equal(await page.title(), "Kachel");

  await visit.kill();
  await visit.reload();
  assert.equal(await page.title(), "Next");
  await visit.button("Continue");
  await visit.plies(2);
  assert.deepEqual(await visit.read(".warning"), []);
  const keepsNone = async (names) => {
    const kept = await (await caches.open((await caches.keys())[0])).keys();
    return !kept.some(({ url }) => names.some((name) => url.includes(name)));
  };
  await visit.until("the end of the old files", () => page.evaluate(keepsNone, oldNames));
}));

inChromium("it can be put on a home screen", async ({ page }) => {
  const session = await page.createCDPSession();
  assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
  assert.deepEqual((await session.send("Page.getInstallabilityErrors")).installabilityErrors, []);
});

inChromium("full storage is reported, and the game is stored once there is room", async (visit) => {
  const [session, { origin }] = [await visit.page.createCDPSession(), new URL(visit.host.address)];
  await visit.kill();
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await visit.begin("Two people");
  await visit.play("e2-e4");
  await visit.says(".warning", "storage is full");
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await visit.play("e7-e5");
  await visit.gone(".warning");
  await visit.reload();
  await visit.button("Continue");
  await visit.plies(2);
});

onSite("a browser that denies all storage says so, and plays", () => inFolder(async (userDataDir) => {
  await mkdir(join(userDataDir, "Default"));
  const blocksCookies = { profile: { default_content_setting_values: { cookies: 2 } } };
  await writeFile(join(userDataDir, "Default/Preferences"), JSON.stringify(blocksCookies));
  const browser = await launchBrowser({ userDataDir, preferences: { "network.cookie.cookieBehavior": 2 } });
  try {
    await visiting(browser, DESKTOP, async (visit) => {
      visit.expected = /Storage access is restricted/;
      await visit.says("#setup .warning", "does not let Kachel store anything");
      await visit.begin("Easy");
      await visit.play("a2-a3");
      await visit.plies(2);
      await visit.says("#panel .warning", "export the library");
    });
  } finally {
    await browser.close();
  }
}));

// The two places that the page comes from: `kachel play`, and a plain file server with the static site.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";

export class PlayHost {
  folder = mkdtempSync(join(tmpdir(), "kachel-"));
  faults = [];

  async start(port = "0") {
    const binary = process.env.KACHEL ?? assert.fail("set KACHEL to the path of the built binary");
    const options = ["play", "--port", port, "--no-open", "--data-dir", this.folder];
    this.server = spawn(binary, options, { stdio: ["ignore", "pipe", "ignore"] });
    [this.address] = await once(createInterface(this.server.stdout), "line");
  }

  async stop() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  store(_page, name, text) {
    return writeFile(join(this.folder, name), text);
  }

  async close() {
    await this.stop();
    await rm(this.folder, { recursive: true });
  }
}

const SUBFOLDER = "/games/kachel/";
const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Runs in the page. */
async function putInDatabase(name, text) {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("kachel"));
  const table = database.transaction("files", "readwrite").objectStore("files");
  const change = Math.max(0, ...(await done(table.getAll())).map((file) => file.change)) + 1;
  await done(table.put({ name, bytes: new TextEncoder().encode(text), change }));
  database.close();
}

/** It compresses nothing, and sends no header that the simplest host would not. */
export class SiteHost {
  /** The contents that were sent, by path. A file that was sent twice is here twice. */
  sent = [];
  faults = [];
  /** May be replaced: what is sent in place of a file's content. */
  serve = (_path, content, response) => response.end(content);

  constructor(folder = process.env.SITE ?? assert.fail("set SITE to the folder of the built site")) {
    this.folder = folder;
  }

  async start(port = "0") {
    this.server = createServer((request, response) => this.answer(request, response));
    await once(this.server.listen(Number(port), "127.0.0.1"), "listening");
    this.address = `http://127.0.0.1:${this.server.address().port}${SUBFOLDER}`;
  }

  async answer({ url, headers }, response) {
    const path = url.slice(SUBFOLDER.length) || "index.html";
    const content = url.startsWith(SUBFOLDER) && (await readFile(join(this.folder, path)).catch(() => null));
    if (!content) {
      if (url !== "/favicon.ico") this.faults.push(`there is no ${url}`);
      return response.writeHead(404).end();
    }
    const tag = `"${encodeURIComponent(this.folder)}"`;
    if (headers["if-none-match"] === tag) return response.writeHead(304).end();
    this.sent.push({ path, content });
    response.writeHead(200, { "Content-Type": MEDIA_TYPES[extname(path)] ?? "application/octet-stream", ETag: tag });
    return this.serve(path, content, response);
  }

  /** To the page, this cuts the network. */
  async stop() {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }

  store(page, name, text) {
    return page.evaluate(putInDatabase, name, text);
  }

  close() {
    return this.stop();
  }
}

const usedAddresses = new Set();

/** Starts a host at an address that this browser has not seen, so that the page finds its storage empty. */
export async function startAfresh(host) {
  for (await host.start(); usedAddresses.has(host.address); await host.start()) await host.stop();
  usedAddresses.add(host.address);
  return host;
}

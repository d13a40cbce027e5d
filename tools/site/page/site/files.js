// Gets the module, the networks and the tables: from the browser's cache, or else from the host.

import downloads from "./downloads.js";
import { withProgress } from "./progress.js";

/** @import {Download} from "../messages.js" */

export const ROOT = new URL("../../", import.meta.url);

const MODULE = "kachel.wasm";

const OFFLINE = "Kachel needs a file that it has not downloaded yet. Connect to the internet, and try again.";
const GONE = "Kachel could not download one of its files. Reload the page, and try again.";
const TOO_OLD = "This browser is too old for Kachel, or has WebAssembly switched off.";

/** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
const loaded = new Map();
/** @type {Promise<WebAssembly.Module> | null} */
let module = null;

/** The service worker uses the same one. A browser may have none, or deny it. */
async function openCache() {
  try {
    return await caches.open(`kachel ${ROOT.pathname}`);
  } catch {
    return undefined;
  }
}

/**
 * @param {Download} file
 * @param {RequestCache} cache
 */
function download({ url, size }, cache) {
  return withProgress(size, async (advance) => {
    const response = await fetch(new URL(url, ROOT), { cache });
    if (!response.ok || !response.body) return null;
    const reader = response.body.getReader();
    const chunks = [];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      chunks.push(next.value);
      advance(next.value.length);
    }
    return new Blob(chunks);
  });
}

/**
 * @param {Blob} packed
 * @returns {Promise<Uint8Array<ArrayBuffer> | null>}
 */
async function unpackModule(packed) {
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const worker = new Worker(new URL("../worker/unpack.js", import.meta.url), { type: "module" });
  worker.postMessage(bytes);
  const unpacked = await new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve(null);
  });
  worker.terminate();
  return unpacked;
}

/**
 * Null if the data is damaged, which its checksum shows.
 * @param {Download} file
 * @param {Blob | null | undefined} packed
 */
async function unpack({ name }, packed) {
  if (!packed) return null;
  if (name === MODULE) return unpackModule(packed);
  const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer().then((buffer) => new Uint8Array(buffer), () => null);
}

/** @param {Download} file */
async function obtain(file) {
  const [cache, url] = [await openCache(), new URL(file.url, ROOT)];
  const cached = await cache?.match(url, { ignoreVary: true }).then((found) => found?.blob()).catch(() => null);
  const kept = await unpack(file, cached);
  if (kept) return kept;
  // The HTTP cache would keep a second copy, and would keep a damaged one too.
  const packed = await download(file, cache ? "no-store" : "default").catch(() => Promise.reject(new Error(OFFLINE)));
  const bytes = await unpack(file, packed);
  if (!bytes) throw new Error(GONE);
  // With no room for it, the file is downloaded again on the next visit.
  await cache?.put(url, new Response(packed)).catch(() => {});
  return bytes;
}

/** @param {Download} file */
function load(file) {
  const bytes = loaded.get(file.name) ?? obtain(file);
  loaded.set(file.name, bytes);
  bytes.catch(() => loaded.delete(file.name));
  return bytes;
}

/**
 * A file with the others of its group, by name. So a game's tables come with its network, and not in
 * the middle of an ending.
 * @param {string} name
 */
export async function loadGroup(name) {
  const { group } = downloads.find((file) => file.name === name) ?? {};
  if (!group) throw new Error(GONE);
  const files = downloads.filter((file) => file.group === group);
  const contents = await Promise.all(files.map(load));
  return Object.fromEntries(files.map((file, index) => [file.name, contents[index]]));
}

export function loadAll() {
  return Promise.all(downloads.map(load));
}

async function compile() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw new Error(TOO_OLD);
  const files = await loadGroup(MODULE);
  return WebAssembly.compile(files[MODULE]).catch(() => Promise.reject(new Error(TOO_OLD)));
}

/** The module, which all workers share. */
export function compiled() {
  module ??= compile().catch((error) => {
    module = null;
    throw error;
  });
  return module;
}

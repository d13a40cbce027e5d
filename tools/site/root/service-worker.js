// Keeps one whole version of the site for visits with no network.
//
// A new version is stored beside the old one, and serves from the next page load. The old one is deleted once
// no window uses it. The packer puts `BUILD` before this text.

/* global BUILD */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @param {string} path */
const address = (path) => new URL(path, worker.registration.scope).href;

const CACHE = `kachel ${new URL(worker.registration.scope).pathname}`;
/** The front page is the one file whose name all versions share, so it is kept under another. */
const FRONT_PAGE = address(`${BUILD.version}/index.html`);

/** @param {string} path */
async function download(path) {
  const response = await fetch(address(path), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/** If any file is missing, as while the site is being uploaded, this fails and the old version stays. */
async function install() {
  const cache = await caches.open(CACHE);
  const frontPage = await (await download("./")).text();
  if (!frontPage.includes(BUILD.version)) throw new Error("the front page is of another version");
  const kept = (await cache.keys()).map(({ url }) => url);
  // Whatever could be played offline before can be played offline after.
  const wasKept = (/** @type {string} */ name) => kept.some((url) => url.includes(`/${name}-`));
  const large = BUILD.downloads.filter(({ name, group }) => group === "module" || wasKept(name));
  const paths = [...BUILD.shell, ...large.map(({ url }) => url).filter((url) => !kept.includes(address(url)))];
  await Promise.all(paths.map(async (path) => cache.put(address(path), await download(path))));
  await cache.put(FRONT_PAGE, new Response(frontPage, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await worker.skipWaiting();
}

/** @param {Request} request */
async function respond(request) {
  const isFrontPage = ["./", "index.html"].map(address).includes(request.url.replace(/[?#].*/, ""));
  const options = { cacheName: CACHE, ignoreVary: true };
  return (await caches.match(isFrontPage ? FRONT_PAGE : request, options).catch(() => null)) ?? fetch(request);
}

async function deleteOtherVersions() {
  const cache = await caches.open(CACHE);
  const [kept, windows] = [await cache.keys(), await worker.clients.matchAll()];
  if (windows.length > 1 || worker.registration.installing || worker.registration.waiting) return;
  const own = [FRONT_PAGE, ...[...BUILD.shell, ...BUILD.downloads.map(({ url }) => url)].map(address)];
  await Promise.all(kept.filter(({ url }) => !own.includes(url)).map((request) => cache.delete(request)));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  // The page itself looks for the large files in the cache.
  const isLarge = request.url.endsWith(".bin");
  if (request.method === "GET" && request.url.startsWith(address("./")) && !isLarge) event.respondWith(respond(request));
});
// A page has told its version.
worker.addEventListener("message", (event) => {
  event.source?.postMessage(BUILD.version);
  if (event.data === BUILD.version) event.waitUntil(deleteOtherVersions());
});

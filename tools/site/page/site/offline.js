// Starts the service worker, which keeps the site for visits with no network.

import { ROOT, loadAll } from "./files.js";

/** The name of this page's folder. */
const VERSION = new URL("..", import.meta.url).pathname.split("/").at(-2);

/**
 * Fails where a browser allows no service worker. The site then works only online.
 * @param {() => void} onNewVersion Called once a reload would bring a newer version.
 */
export async function keepForOffline(onNewVersion) {
  const { serviceWorker } = navigator;
  const compareVersions = () => serviceWorker.controller?.postMessage(VERSION);
  serviceWorker.onmessage = ({ data }) => data !== VERSION && onNewVersion();
  serviceWorker.oncontrollerchange = compareVersions;
  compareVersions();
  const registration = await serviceWorker.register(new URL("service-worker.js", ROOT), { updateViaCache: "none" });
  // An app on a home screen is expected to be whole.
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  await Promise.all([registration.active && registration.update(), isInstalled && loadAll()]);
}

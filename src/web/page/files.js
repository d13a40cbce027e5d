// Files for the player to keep.

import { html } from "./dom.js";

/** A browser may read the file long after the click, as when it asks where to save it. */
const KEEP_MILLISECONDS = 600_000;

/** @param {import("./types.js").Download} file */
export function saveFile({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}

/**
 * Says how it went.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return "The game is copied.";
  } catch {
    return "The browser refused to copy. Use Download instead.";
  }
}

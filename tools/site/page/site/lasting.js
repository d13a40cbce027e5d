// Asks the browser to keep the games for good, and says so on the page for as long as it has not agreed.

import { byId, html } from "../dom.js";
import { recall, remember } from "../preferences.js";

const NOT_LASTING = "Your games are kept only in this browser, which may delete them. Export the library to keep a copy.";

const notes = ["setup", "library"].map((id) =>
  byId(id).appendChild(html("p", { class: "quiet storage-note", hidden: "" }, NOT_LASTING)),
);

export async function showWhatLasts() {
  const lasts = await navigator.storage?.persisted?.().catch(() => false);
  for (const note of notes) note.hidden = Boolean(lasts);
}

/** Some browsers ask the player in turn, so this asks at most once a day. */
export async function askToLast() {
  const today = new Date().toDateString();
  if (recall("asked-to-last") === today) return;
  remember("asked-to-last", today);
  await navigator.storage?.persist?.().catch(() => false);
  await showWhatLasts();
}

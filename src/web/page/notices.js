// Passing messages, lasting warnings, and what only a screen reader hears.

import { button, byId, html } from "./dom.js";

const TOAST_MILLISECONDS = 2600;

let toastTimer = 0;
/** @type {Set<string>} */
const dismissed = new Set();
let shown = "";

export function clearToast() {
  clearTimeout(toastTimer);
  byId("toast").replaceChildren();
}

/** @param {string} text */
export function toast(text) {
  clearToast();
  byId("toast").textContent = text;
  toastTimer = setTimeout(clearToast, TOAST_MILLISECONDS + 40 * text.length);
}

/** @param {string} text */
export function announce(text) {
  byId("announcer").textContent = text;
}

/**
 * Shows the warnings on the page, and in the dialogs that may cover it.
 * @param {string[]} warnings
 */
export function warn(warnings) {
  for (const old of dismissed) if (!warnings.includes(old)) dismissed.delete(old);
  const current = warnings.filter((warning) => !dismissed.has(warning));
  if (current.join() === shown) return;
  shown = current.join();
  const banner = (/** @type {string} */ warning) => {
    const dismiss = button("Dismiss", () => {
      dismissed.add(warning);
      warn(warnings);
    });
    return html("p", { class: "warning" }, html("span", {}, warning), dismiss);
  };
  for (const place of document.querySelectorAll(".warnings")) place.replaceChildren(...current.map(banner));
}

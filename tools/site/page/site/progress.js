// Shows how far the downloads have come, above any dialog.

import { html } from "../dom.js";

const text = html("span");
const bar = html("progress", { "aria-label": "Download" });
const panel = html("div", { id: "progress", popover: "manual", hidden: "" }, text, bar);
document.body.append(panel);

let [received, expected, running] = [0, 0, 0];

function show() {
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  text.textContent = `Loading the engine: ${megabytes(received)} of ${megabytes(expected)} MB`;
  bar.setAttribute("value", String(received / expected));
  panel.hidden = running === 0;
  panel.togglePopover?.(running > 0);
}

/**
 * @template T
 * @param {number} size
 * @param {(advance: (bytes: number) => void) => Promise<T>} download
 */
export async function withProgress(size, download) {
  if (running++ === 0) [received, expected] = [0, 0];
  expected += size;
  show();
  try {
    return await download((bytes) => {
      received += bytes;
      show();
    });
  } finally {
    running--;
    show();
  }
}

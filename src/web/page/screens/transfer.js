// The panel in the library that shows how an import or an export goes, and how it went.

import { byId, html, onClick, typed } from "../dom.js";
import { toast } from "../notices.js";

/** @typedef {{text: string, faults?: string[], remarks?: string[]}} Report */
/** @typedef {(text: string, share: number) => boolean} Progress Shows it, and says whether to go on. */

const MOST_LINES = 200;

let [isRunning, isStopped] = [false, false];

/** @param {Report | null} report */
function show(report) {
  const { text = "", faults = [], remarks = [] } = report ?? {};
  const all = [...faults, ...remarks];
  const lines = all.slice(0, MOST_LINES).map((line, index) => html("li", index < faults.length ? {} : { class: "remark" }, line));
  if (all.length > MOST_LINES) lines.push(html("li", {}, `And ${(all.length - MOST_LINES).toLocaleString("en")} more.`));
  byId("transfer").hidden = !report;
  byId("transfer-running").hidden = !isRunning;
  byId("transfer-text").textContent = text;
  byId("transfer-faults").replaceChildren(...lines);
}

/**
 * Does one job at a time.
 * @param {(progress: Progress) => Promise<Report | null>} job
 */
export async function transfer(job) {
  if (isRunning) return toast("Wait until the import or export in the library has ended.");
  [isRunning, isStopped] = [true, false];
  const report = await job((text, share) => {
    typed("transfer-bar", HTMLProgressElement).value = share;
    show({ text });
    return !isStopped;
  }).finally(() => (isRunning = false));
  show(report);
}

onClick("transfer-stop", () => (isStopped = true));
byId("library").addEventListener("close", () => isRunning || show(null));

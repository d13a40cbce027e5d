// Pasted text and picked or dropped files: into the library, on to the analysis board, or into a game.

import { call } from "../api.js";
import { byId, closeDialogs, onClick, typed } from "../dom.js";
import { mode } from "../mode.js";
import { openStudy, showStudy } from "../modes/analysis.js";
import { NO_ANSWER } from "../modes/notebook.js";
import { resume } from "../modes/play.js";
import { toast } from "../notices.js";
import { PIECE, fileSource, importGames, summary, textSource, wellFormed } from "./import.js";
import { showLibrary } from "./library.js";
import { chosen, chosenInWords, start, today } from "./setup.js";
import { transfer } from "./transfer.js";

/** @import {Variant} from "../types.js" */
/** @import {Source} from "./import.js" */

const dialog = typed("paste", HTMLDialogElement);
const field = typed("paste-text", HTMLTextAreaElement);
const picker = typed("import-file", HTMLInputElement);

/** It settles what the text leaves open. @type {Variant} */
let variant = "chess";

/**
 * @param {Variant} shown
 * @param {boolean} mayPlay
 */
export function showPaste(shown, mayPlay = false) {
  variant = shown;
  byId("paste-error").textContent = "";
  const playing = `Play on: ${chosenInWords()}. That counts in no statistics.`;
  byId("paste-note").textContent = `Open keeps each game in the library as it is. ${mayPlay ? playing : ""}`;
  byId("paste-start").hidden = !mayPlay;
  dialog.showModal();
}

/**
 * One game opens on the analysis board, and more are shown in the library.
 * @param {Source[]} sources
 * @param {Variant} untagged
 */
function bringIn(sources, untagged) {
  return transfer(async (progress) => {
    /** @type {Promise<void> | undefined} */
    let showing;
    const total = await importGames(sources, untagged, (sofar, share) => {
      if (share < 1 && sofar.games > 1) showing ??= showLibrary();
      return progress(`Importing: ${summary(sofar)}`, share);
    });
    await showing;
    const isOne = total.games === 1 && total.faults.length === 0 && !total.isBackup && !total.isStopped;
    if (isOne && total.first && !total.isLive && !(await openStudy(total.first))) {
      closeDialogs();
      const news = total.remarks[0] ?? (total.known > 0 ? "The library has this game already." : "");
      if (news) toast(news);
      return null;
    }
    await showLibrary();
    return { text: `${total.isStopped ? "Stopped" : "Done"}: ${summary(total)}`, faults: total.faults, remarks: total.remarks };
  });
}

/**
 * @param {string} text
 * @param {Variant} untagged
 */
function inspect(text, untagged) {
  return call("draft", { variant: untagged, text: wellFormed(text.slice(0, PIECE)), date: today() });
}

/**
 * Resolves to the reason if the text is of no use.
 * @param {string} text
 * @param {Variant} untagged
 */
export async function openText(text, untagged) {
  const reply = await inspect(text, untagged);
  const { view, remark } = reply?.found ?? {};
  // Only the start of a long text was looked at, so a fault may lie in the cut.
  if (!reply?.found && text.length <= PIECE) return reply?.refusal ?? NO_ANSWER;
  const refusal = view ? await showStudy(view) : undefined;
  if (view && !refusal) closeDialogs();
  if (remark) toast(remark);
  if (!view) await bringIn([textSource(text)], untagged);
  return refusal;
}

/** @param {string | undefined} refusal */
function finish(refusal) {
  byId("paste-error").textContent = refusal ?? "";
  if (refusal) return;
  field.value = "";
  dialog.close();
}

/** @param {File[]} files */
async function importFiles(files) {
  dialog.close();
  if (files.length > 0) await bringIn(files.map(fileSource), "chess");
}

onClick("paste-open", async () => finish(await openText(field.value, variant)));

onClick("paste-start", async () => {
  if ((await inspect(field.value, variant))?.found?.several) return finish(await openText(field.value, variant));
  const started = await start(chosen(), field.value);
  finish(typeof started === "string" ? started : undefined);
  if (typeof started === "string") return;
  // The text may be that of the game which was on the board already.
  if (mode.name !== "play") resume();
  closeDialogs();
});

for (const id of ["paste-file", "library-import"]) onClick(id, () => picker.click());
picker.addEventListener("change", () => {
  const files = [...(picker.files ?? [])];
  picker.value = "";
  importFiles(files);
});

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") importFiles([...event.dataTransfer.files]);
  });
}

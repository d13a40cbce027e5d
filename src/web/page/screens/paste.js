// Going on from pasted text, in a game or on the analysis board.

import { call } from "../api.js";
import { byId, closeDialogs, onClick, typed } from "../dom.js";
import { chosen, chosenInWords, start } from "./setup.js";

/** @import {StudyPosition, Variant} from "../types.js" */

const field = typed("paste-text", HTMLTextAreaElement);

/** @type {{variant: Variant, analyse: (study: StudyPosition) => void}} */
let purpose;

/**
 * @param {typeof purpose} options `variant` settles what the text leaves open.
 * @param {boolean} mayPlay
 */
export function showPaste(options, mayPlay = false) {
  purpose = options;
  byId("paste-error").textContent = "";
  const note = `${chosenInWords()}, unless the game is finished. It counts in no statistics.`;
  byId("paste-note").textContent = mayPlay ? note : "";
  byId("paste-start").hidden = !mayPlay;
  byId("paste-analyse").classList.toggle("primary", !mayPlay);
  typed("paste", HTMLDialogElement).showModal();
}

/** @param {string | undefined} refusal */
function finish(refusal) {
  byId("paste-error").textContent = refusal ?? "";
  if (refusal) return;
  field.value = "";
  closeDialogs();
}

onClick("paste-start", async () => {
  const started = await start(chosen(), field.value);
  finish(typeof started === "string" ? started : undefined);
});

onClick("paste-analyse", async () => {
  const reply = await call("study", { variant: purpose.variant, text: field.value });
  if (reply?.study) purpose.analyse(reply.study);
  finish(reply ? reply.refusal : "Kachel does not answer.");
});

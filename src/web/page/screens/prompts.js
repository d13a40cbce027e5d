// Dialogs that ask one thing.

import { byId, html, typed } from "../dom.js";
import { drawing } from "../mode.js";
import { kindOf, pieceArt } from "../pieces.js";
import { capital } from "../words.js";

/**
 * Opens a dialog, and resolves to the value of the button that closed it: empty if none did.
 * @param {string} id
 * @returns {Promise<string>}
 */
export function ask(id) {
  const dialog = typed(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * @param {string} title
 * @param {string[]} letters The pieces on offer. An empty letter offers to decline.
 * @returns {Promise<string | null>} Null if the player backs out.
 */
export async function pickPiece(title, letters) {
  const order = (/** @type {string} */ letter) => "qrbnp".indexOf(letter.toLowerCase());
  const choice = (/** @type {string} */ letter) =>
    html("button", { value: letter }, pieceArt(letter), capital(kindOf(letter)));
  byId("picker-title").textContent = title;
  byId("picker-choices").replaceChildren(...letters.filter(Boolean).sort((a, b) => order(a) - order(b)).map(choice));
  byId("decline").hidden = !letters.includes("");
  const answer = await ask("picker");
  return answer === "decline" ? "" : answer || null;
}

/**
 * @param {string} question
 * @param {string} verb
 * @param {string} detail
 */
export async function confirmed(question, verb, detail = "") {
  byId("confirm-title").textContent = question;
  byId("confirm-yes").textContent = verb;
  byId("confirm-detail").textContent = detail;
  return (await ask("confirm")) === "yes";
}

// The picker asks about the position on the board, and goes when that does: the flag may have fallen.
drawing.addEventListener("draw", () => typed("picker", HTMLDialogElement).close());

// How to play.

import { byId, onClick, typed } from "../dom.js";
import { ask } from "./prompts.js";

/** @import {Variant} from "../types.js" */

const tabs = typed("help-tabs", HTMLFormElement);

function topic() {
  return /** @type {Variant} */ (new FormData(tabs).get("topic"));
}

/** @param {Variant} variant */
function turnTo(variant) {
  for (const input of tabs.querySelectorAll("input")) input.checked = input.value === variant;
  for (const part of byId("help-text").querySelectorAll("section")) part.hidden = (part.dataset.topic ?? variant) !== variant;
  byId("help-lessons").hidden = variant === "chess";
  byId("help-text").scrollTop = 0;
}

/** @param {Variant} variant */
export function showHelp(variant) {
  const closed = ask("help");
  turnTo(variant);
  return closed;
}

/** @param {(variant: Variant) => unknown} learn */
export function onLessons(learn) {
  onClick("help-lessons", () => learn(topic()));
}

tabs.addEventListener("change", () => turnTo(topic()));

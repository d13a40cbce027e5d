// Where the levels stand on the dial, and whom to play next.

import { call } from "./api.js";
import { opponentName } from "./words.js";

/** @import {Ladder, Opponent, GameSettings, Variant} from "./types.js" */

const LEVELS = ["easy", "normal", "hard"];

/** @type {Partial<Record<Variant, Ladder>>} */
let ladders = {};

export async function loadLadders() {
  ladders = (await call("ladders", {}))?.ladders ?? ladders;
}

/**
 * The opponent that the player's results lead to, unless it is the one in the settings.
 * @param {GameSettings} settings
 * @returns {Opponent | null}
 */
export function nextStep({ variant, opponent }) {
  const next = ladders[variant]?.next;
  return next && opponent !== "person" && opponentName(next) !== opponentName(opponent) ? next : null;
}

/**
 * A sentence that relates the opponent to the others, if there is one.
 * @param {GameSettings} settings
 */
export function standing({ variant, opponent }) {
  const [, normal, hard] = ladders[variant]?.levels ?? [];
  if (!hard) return "";
  if (typeof opponent === "object") return `Normal is about ${normal}, Hard ${hard}.`;
  const rating = [0, normal, hard][LEVELS.indexOf(opponent)];
  return rating ? `About ${rating} on the dial.` : "";
}

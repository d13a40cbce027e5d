// Requests to the server, which knows all the rules.

import { toast, warn } from "./notices.js";

/** @import {Reply} from "./types.js" */

const UNREACHABLE = "Kachel does not answer. Start “kachel play” again to continue the saved game.";

/**
 * Resolves to null if the server cannot be reached, which the page then shows.
 * @param {string} action
 * @param {object} fields
 * @param {boolean} keepalive Whether the request must outlast the page.
 * @returns {Promise<Reply | null>}
 */
export async function call(action, fields = {}, keepalive = false) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields), keepalive };
  try {
    const response = await fetch(`/api/${action}`, post);
    if (!response.ok) return { refusal: await response.text() };
    const reply = await response.json();
    if (reply.warnings) warn(reply.warnings);
    return reply;
  } catch {
    warn([UNREACHABLE]);
    return null;
  }
}

/**
 * Like `call`, and shows any refusal.
 * @param {string} action
 * @param {object} [fields]
 * @returns {Promise<Reply>}
 */
export async function request(action, fields) {
  const reply = await call(action, fields);
  if (reply?.refusal) toast(reply.refusal);
  return reply ?? {};
}

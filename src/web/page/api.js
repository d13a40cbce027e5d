// The page's only transport: every request to Kachel, which knows all the rules, goes through `send`.

import { toast, warn } from "./notices.js";

/** @import {Actions, CommonAnswer} from "./types.js" */
/** @typedef {keyof Actions} Action */

/**
 * @template {Action} A
 * @typedef {Actions[A]["request"]} Request
 */

/**
 * A refusal has no result, and one by the transport has nothing else at all.
 * @template {Action} A
 * @typedef {Partial<CommonAnswer & Actions[A]["result"]>} Reply
 */

const UNREACHABLE = "Kachel does not answer. Start “kachel play” again to continue the saved game.";

/**
 * Resolves to the answer, and fails if none comes.
 * @param {Action} action
 * @param {string} body JSON.
 * @param {boolean} keepalive
 */
async function send(action, body, keepalive) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${action}`, { method: "POST", headers, body, keepalive });
  return response.ok ? response.json() : { refusal: await response.text() };
}

/**
 * Resolves to null if Kachel cannot be reached, which the page then shows.
 * @template {Action} A
 * @param {A} action
 * @param {Request<A>} fields
 * @param {boolean} keepalive Whether the request must outlast the page.
 * @returns {Promise<Reply<A> | null>}
 */
export async function call(action, fields, keepalive = false) {
  const reply = await send(action, JSON.stringify(fields), keepalive).catch(() => null);
  if (!reply || reply.warnings) warn(reply?.warnings ?? [UNREACHABLE]);
  return reply;
}

/**
 * Like `call`, and shows any refusal.
 * @template {Action} A
 * @param {A} action
 * @param {Request<A>} fields
 * @returns {Promise<Reply<A>>}
 */
export async function request(action, fields) {
  const reply = await call(action, fields);
  if (reply?.refusal) toast(reply.refusal);
  return reply ?? {};
}

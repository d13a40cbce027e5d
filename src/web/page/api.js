// Every request to Kachel, which knows all the rules.

import { toast, warn } from "./notices.js";
import { send } from "./transport.js";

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

/**
 * Resolves to null if Kachel cannot be reached, which the page then shows.
 * @template {Action} A
 * @param {A} action
 * @param {Request<A>} fields
 * @param {boolean} keepalive Whether the request must outlast the page.
 * @returns {Promise<Reply<A> | null>}
 */
export async function call(action, fields, keepalive = false) {
  const reply = await send(action, JSON.stringify(fields), keepalive).catch((error) => warn([error.message]));
  if (reply?.warnings) warn(reply.warnings);
  return reply ?? null;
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

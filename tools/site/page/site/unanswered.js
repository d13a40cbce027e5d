// Requests that must outlast the page. Its workers end with it, so the next page sends them again.

import { recall, remember } from "../preferences.js";

const KEY = "unanswered";

/** The body of each action's last request. @returns {Record<string, string>} */
function unanswered() {
  return JSON.parse(recall(KEY) ?? "{}");
}

/**
 * Keeps a request until its reply is there.
 * @template T
 * @param {string} action
 * @param {string} body
 * @param {Promise<T>} reply
 */
export function outlasting(action, body, reply) {
  remember(KEY, JSON.stringify({ ...unanswered(), [action]: body }));
  return reply.finally(() => remember(KEY, JSON.stringify({ ...unanswered(), [action]: undefined })));
}

/** The actions and bodies that an earlier page has left. */
export function takeUnanswered() {
  const left = Object.entries(unanswered());
  remember(KEY, "{}");
  return left;
}

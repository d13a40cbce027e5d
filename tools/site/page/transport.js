// How a request reaches Kachel on the static site: by a message to a web worker.

import { warn } from "./notices.js";
import { start, stop, takeEvents, think } from "./site/engines.js";
import { compiled } from "./site/files.js";
import { askToLast, showWhatLasts } from "./site/lasting.js";
import { keepForOffline } from "./site/offline.js";
import { outlasting, takeUnanswered } from "./site/unanswered.js";
import { WasmWorker } from "./site/wasm-worker.js";

/** @import {Note, Thought} from "./messages.js" */

const board = new WasmWorker();

/** Those of the last answer. @type {string[]} */
let warnings = [];
/** @type {string[]} */
let versionNews = [];

/** @param {Note} note */
function follow(note) {
  if (note.kind === "start") start(note.engine, note.job);
  if (note.kind === "stop") stop(note.engine);
}

/**
 * @param {string} action
 * @param {string} body
 */
async function exchange(action, body) {
  await compiled();
  /** @type {Thought | undefined} */
  let thought;
  for (;;) {
    const { output, failure, wanted, unstored } = await board.run(
      () => ({ name: "answer", subject: action, input: body, events: takeEvents(), thought }),
      follow,
    );
    if (failure) return { refusal: failure };
    if (wanted) {
      thought = { job: wanted.job, result: await think(wanted.engine, wanted.job) };
      continue;
    }
    const reply = JSON.parse(output ?? "");
    warnings = [...reply.warnings, ...(unstored ? [unstored] : [])];
    return { ...reply, warnings: [...warnings, ...versionNews] };
  }
}

const caughtUp = Promise.allSettled(takeUnanswered().map(([action, body]) => exchange(action, body)));

/**
 * Resolves to the answer. If none comes, it fails with words for the player.
 * @param {string} action
 * @param {string} body JSON.
 * @param {boolean} keepalive Whether the request must outlast the page.
 */
export async function send(action, body, keepalive) {
  if (action === "move") askToLast();
  const reply = caughtUp.then(() => exchange(action, body));
  return keepalive ? outlasting(action, body, reply) : reply;
}

function announceVersion() {
  versionNews = ["A new version of Kachel is ready. Reload the page to use it."];
  warn([...warnings, ...versionNews]);
}

// A browser may freeze a page that is left, for its Back button. A worker that froze in a transaction would lock
// all other tabs out of the database.
addEventListener("pagehide", () => board.close());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

showWhatLasts();
// The service worker waits for the board's, so that they do not both download the module.
exchange("state", "{}").finally(() => keepForOffline(announceVersion)).catch(() => {});

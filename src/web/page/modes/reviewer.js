// Has a game of the library reviewed, piece by piece.

import { call } from "../api.js";
import { delay } from "../dom.js";

/** @import {StudyView} from "../types.js" */

const RETRY_PAUSE = 1000;
/** A failure that comes this often in a row is no accident. */
const MOST_FAILURES = 3;

/**
 * Resolves to the game once its marks are in the library, to the reason why it cannot be reviewed, or to null if
 * it was given up. A review goes on from where it was given up, or after Kachel has been out of reach.
 * @param {string} id
 * @param {(share: number) => boolean} goOn Is told how far it has come, from 0 to 1.
 * @param {string} [draft] For a game that is not in the library yet.
 * @returns {Promise<StudyView | string | null>}
 */
export async function reviewGame(id, goOn, draft) {
  for (let [share, failures] = [0, 0]; goOn(share); ) {
    const reply = await call("review", { id, draft });
    if (reply?.review?.game) return reply.review.game;
    // Kachel's own refusal has the common fields, and the transport's has not.
    failures = reply?.refusal ? failures + 1 : 0;
    if (reply?.refusal && (reply.warnings || failures === MOST_FAILURES)) return reply.refusal;
    if (reply?.review) share = reply.review.progress;
    else await delay(RETRY_PAUSE);
  }
  return null;
}

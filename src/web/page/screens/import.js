// Sends a text or files of any size to the library, a piece at a time. Each piece is saved before the next goes.

import { call } from "../api.js";
import { NO_ANSWER } from "../modes/notebook.js";

/** @import {Bookmark, Variant} from "../types.js" */

/**
 * @typedef {object} Source
 * @property {string} name Empty for pasted text.
 * @property {number} size
 * @property {() => Promise<{text: string, share: number}>} next More of its text, and how much that makes. 1 is all.
 */

/**
 * @typedef {object} Total
 * @property {number} games With those that are left out.
 * @property {number} added
 * @property {number} updated
 * @property {number} known
 * @property {string[]} faults
 * @property {string[]} remarks
 * @property {string | null} first The id that the first game has in the library.
 * @property {boolean} isLive Whether it is a game that can go on at this board.
 * @property {boolean} isBackup
 * @property {boolean} isStopped
 */

/** In characters. So much takes well under a second in any browser. */
export const PIECE = 1 << 18;
const PIECE_BYTES = 1 << 19;

/**
 * A text that was cut may end in half a character.
 * @param {string} text
 */
export function wellFormed(text) {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}

/**
 * @param {string} text
 * @returns {Source}
 */
export function textSource(text) {
  return { name: "", size: text.length, next: async () => ({ text, share: 1 }) };
}

/** @param {Uint8Array} bytes */
function asCharacters(bytes) {
  let text = "";
  for (let start = 0; start < bytes.length; start += 8192) text += String.fromCharCode(...bytes.subarray(start, start + 8192));
  return text;
}

/**
 * Kachel finds the file's encoding, and decodes it.
 * @param {File} file
 * @returns {Source}
 */
export function fileSource(file) {
  let position = 0;
  /** @type {string | undefined} */
  let encoding;
  const next = async () => {
    const bytes = new Uint8Array(await file.slice(position, position + PIECE_BYTES).arrayBuffer());
    const last = position + PIECE_BYTES >= file.size;
    const reply = await call("decode", { bytes: asCharacters(bytes), encoding, last });
    if (!reply?.decoded) throw new Error(reply?.refusal ?? NO_ANSWER);
    [position, encoding] = [position + reply.decoded.used, reply.decoded.encoding ?? undefined];
    return { text: reply.decoded.text, share: last ? 1 : position / file.size };
  };
  return { name: file.name, size: file.size, next };
}

/**
 * @param {Source} source
 * @param {Variant} variant
 * @param {Total} total
 * @param {(share: number) => boolean} goOn
 */
async function importOne(source, variant, total, goOn) {
  const named = (/** @type {string} */ text) => (source.name ? `${source.name}: ${text}` : text);
  let [rest, read, share, length] = ["", 0, 0, PIECE];
  /** @type {Bookmark | undefined} */
  let bookmark;
  do {
    while (rest.length < length && share < 1) {
      const more = await source.next();
      [rest, read, share] = [rest + more.text, read + more.text.length, more.share];
    }
    const last = share === 1 && rest.length <= length;
    const reply = await call("import", { text: wellFormed(rest.slice(0, length)), variant, bookmark, last });
    if (!reply?.imported) throw new Error(reply?.refusal ?? NO_ANSWER);
    const { added, updated, known, faults, remarks, first, live, used } = reply.imported;
    total.games += reply.imported.bookmark.games - (bookmark?.games ?? 0);
    bookmark = reply.imported.bookmark;
    Object.assign(total, { added: total.added + added, updated: total.updated + updated, known: total.known + known });
    Object.assign(total, { first: total.first ?? first, isLive: live, isBackup: total.isBackup || bookmark.isBackup });
    total.faults.push(...faults.map(named));
    total.remarks.push(...remarks.map(named));
    [rest, length] = [rest.slice(used), used > 0 ? PIECE : 2 * length];
    total.isStopped = !goOn(share * (1 - rest.length / Math.max(read, 1)));
  } while ((rest !== "" || share < 1) && !total.isStopped);
  if (bookmark.games === 0 && !bookmark.isBackup && !total.isStopped) total.faults.push(named("There is no game in it."));
}

/**
 * @param {Source[]} sources
 * @param {Variant} variant For games that leave it open.
 * @param {(total: Total, share: number) => boolean} goOn Is told how far it has come, from 0 to 1.
 */
export async function importGames(sources, variant, goOn) {
  const counts = { games: 0, added: 0, updated: 0, known: 0 };
  /** @type {Total} */
  const total = { ...counts, faults: [], remarks: [], first: null, isLive: false, isBackup: false, isStopped: false };
  const size = sources.reduce((sum, source) => sum + source.size, 0) || 1;
  let done = 0;
  for (const source of sources) {
    try {
      await importOne(source, variant, total, (share) => goOn(total, (done + share * source.size) / size));
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      total.faults.unshift(`${source.name || "The text"} was not read to its end. ${cause} Import it again to go on.`);
    }
    done += source.size;
    if (total.isStopped) break;
  }
  return total;
}

/** @param {Total} total */
export function summary({ games, added, updated, known, isBackup }) {
  const count = (/** @type {number} */ number) => number.toLocaleString("en");
  const others = { updated, "already there": known, "left out": games - added - updated - known };
  const parts = Object.entries(others).flatMap(([words, number]) => (number > 0 ? [`${count(number)} ${words}`] : []));
  const statistics = isBackup ? " The statistics are merged." : "";
  return `${[`${count(added)} ${added === 1 ? "game" : "games"} added`, ...parts].join(", ")}.${statistics}`;
}

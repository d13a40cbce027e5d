// Games as files: one, many in PGN, or the whole library with its statistics.

import { call } from "../api.js";
import { saveFile } from "../files.js";
import { NO_ANSWER } from "../modes/notebook.js";
import { today } from "./setup.js";
import { transfer } from "./transfer.js";

/** @import {Listing, Target} from "../types.js" */

const GAMES_AT_ONCE = 250;

/**
 * Resolves to the reason if it fails.
 * @param {Target} target
 */
export async function download(target) {
  const reply = await call("download", target);
  if (reply?.file) saveFile(reply.file);
  return reply?.refusal;
}

/**
 * @param {Listing[]} games
 * @param {boolean} backup Whether the file is for another Kachel, and not PGN.
 */
export function exportGames(games, backup) {
  // A game in which nothing has happened is on the board, but never in the library.
  const ids = games.filter(({ live, plies, revision }) => !live || plies + revision > 0).map((game) => game.id);
  return transfer(async (progress) => {
    const replies = backup ? [await call("export-head", {})] : [];
    for (let done = 0; done < ids.length && replies.at(-1) !== null; done += GAMES_AT_ONCE) {
      if (!progress("Exporting…", done / ids.length)) return { text: "Stopped. No file was made." };
      replies.push(await call("export", { ids: ids.slice(done, done + GAMES_AT_ONCE).join(" "), backup }));
    }
    const failure = replies.findIndex((reply) => reply?.text === undefined);
    if (failure >= 0) return { text: "No file was made.", faults: [replies[failure]?.refusal ?? NO_ANSWER] };
    const day = today().replaceAll(".", "-");
    const name = backup ? `kachel-library-${day}.jsonl` : `kachel-games-${day}.pgn`;
    saveFile({ name, text: replies.map((reply) => reply?.text).join("") });
    const count = `${ids.length.toLocaleString("en")} ${ids.length === 1 ? "game" : "games"}`;
    return { text: `${name} has ${count}${backup ? " and the statistics" : ""}.` };
  });
}

// The ways from a game or the menu into the library, the analysis board and the review, and out as text.

import { call } from "./api.js";
import { closeDialogs, onClick } from "./dom.js";
import { copyText } from "./files.js";
import { enter, mode } from "./mode.js";
import { openDraft, openStudy, shownId } from "./modes/analysis.js";
import "./modes/annotate.js";
import "./modes/details.js";
import "./modes/shapes.js";
import { resume } from "./modes/play.js";
import { toast } from "./notices.js";
import { download } from "./screens/export.js";
import { onLibrary, showLibrary } from "./screens/library.js";
import { showPaste } from "./screens/paste.js";
import { confirmed } from "./screens/prompts.js";
import { chosen, offerToContinue, preset, showSetup } from "./screens/setup.js";
import { act, adopt, forget, game } from "./session.js";

/** @import {Variant} from "./types.js" */

function acceptsHelp() {
  return confirmed("Ask the engine?", "Go on", "The game is not over. With the engine's help it will count in no statistics.");
}

/** @param {{ply?: number, review?: boolean}} view */
async function studyGame(view) {
  const asked = game;
  if (!asked || (!asked.outcome && !asked.uncounted && !(await acceptsHelp()))) return;
  const refusal = await openStudy(asked.id, { ...view, side: asked.settings.side });
  if (refusal) toast(refusal);
}

export function review() {
  return studyGame({ review: true });
}

/** @param {Variant} variant */
export async function openAnalysis(variant) {
  await openDraft(variant);
  closeDialogs();
}

/** @param {string} id */
async function playOn(id) {
  const reply = await call("open", { id });
  if (!reply?.game || reply.refusal) return reply?.refusal ?? "Kachel does not answer.";
  adopt(reply.game);
  resume();
  return undefined;
}

onLibrary({
  async open({ id, live }, reviews) {
    if (live && reviews && !(await acceptsHelp())) return undefined;
    const refusal = await (live && !reviews ? playOn(id) : openStudy(id, { review: reviews }));
    if (!refusal) closeDialogs();
    return refusal;
  },
  async deleted(id) {
    offerToContinue((await call("state", {}))?.game);
    const isShown = mode.name === "play" ? game?.id === id : shownId() === id;
    if (game?.id === id) forget();
    if (!isShown) return;
    if (game) return resume();
    delete document.body.dataset.game;
    enter({ name: "none", draw() {}, turn: () => null });
  },
  async closed() {
    const saved = (await call("state", {}))?.game;
    if (mode.name === "none" && !document.querySelector("dialog[open]")) showSetup({ saved });
    else offerToContinue(saved);
  },
});

function paste() {
  showPaste(chosen().variant, true);
}

onClick("copy", async () => {
  const text = (await act("copy", {}))?.text;
  if (text !== undefined) toast(await copyText(text));
});
onClick("open-paste", () => {
  if (game) preset(game.settings);
  paste();
});
onClick("open-review", review);
onClick("open-analysis", () => {
  // A finished game whose last position is shown opens where the player left its study.
  const ply = mode.history?.ply();
  return studyGame({ ply: ply === game?.log.moves.length ? undefined : ply });
});
onClick("setup-paste", paste);
onClick("setup-library", showLibrary);
onClick("setup-analysis", () => openAnalysis(chosen().variant));
onClick("download", () => game && download({ id: game.id }).then((refusal) => refusal && toast(refusal)));

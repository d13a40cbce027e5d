// The ways from a game or the menu into the library, the analysis board and the review, and out as text.

import { call, request } from "./api.js";
import { byId, closeDialogs, onClick } from "./dom.js";
import { enter, mode } from "./mode.js";
import { startAnalysis } from "./modes/analysis.js";
import { resume } from "./modes/play.js";
import { startReview } from "./modes/review.js";
import { toast } from "./notices.js";
import { download, showLibrary } from "./screens/library.js";
import { showPaste } from "./screens/paste.js";
import { confirmed } from "./screens/prompts.js";
import { chosen, offerToContinue, preset, showSetup } from "./screens/setup.js";
import { act, adopt, forget, game } from "./session.js";

/** @import {GameState, Variant} from "./types.js" */

/** @param {GameState} asked */
async function acceptsHelp({ outcome, uncounted }) {
  const detail = "The game is not over. With the engine's help it will count in no statistics.";
  return outcome !== null || uncounted !== null || confirmed("Ask the engine?", "Go on", detail);
}

export async function review() {
  if (game && (await acceptsHelp(game))) startReview(game);
}

async function analyse() {
  const ply = mode.history?.ply();
  if (!game || !(await acceptsHelp(game))) return;
  const { settings, outcome, scene } = game;
  const study = (await act("analyse", {}))?.study;
  if (study) startAnalysis(study, { side: settings.side, ply });
  if (study && scene.tiles && !outcome) byId("coach").textContent = "The tiles that you cannot see are dealt at random here.";
}

/** @param {Variant} variant */
export async function openAnalysis(variant) {
  const { study } = await request("study", { variant });
  if (study) startAnalysis(study, { side: "white" });
  closeDialogs();
}

export function openLibrary() {
  return showLibrary({
    async open(id, reviewed) {
      const reply = await call("open", { id });
      if (!reply?.game || reply.refusal) return reply?.refusal;
      adopt(reply.game);
      resume();
      closeDialogs();
      if (reviewed) review();
      return undefined;
    },
    async deleted(id) {
      offerToContinue((await call("state", {}))?.game);
      if (game?.id !== id) return;
      forget();
      delete document.body.dataset.game;
      enter({ name: "none", draw() {}, turn: () => null });
    },
  }).then(() => mode.name === "none" && !document.querySelector("dialog[open]") && showSetup());
}

async function copyLog() {
  const text = (await act("copy", {}))?.text;
  if (text === undefined) return;
  try {
    await navigator.clipboard.writeText(text);
    toast("The game is copied.");
  } catch {
    toast("The browser refused to copy. Use Download instead.");
  }
}

function paste() {
  showPaste({ variant: chosen().variant, analyse: startAnalysis }, true);
}

onClick("copy", copyLog);
onClick("open-paste", () => {
  if (game) preset(game.settings);
  paste();
});
onClick("open-review", review);
onClick("open-analysis", analyse);
onClick("setup-paste", paste);
onClick("setup-library", openLibrary);
onClick("setup-analysis", () => openAnalysis(chosen().variant));
onClick("download", () => game && download(game.id).then((refusal) => refusal && toast(refusal)));

// Playing the game in progress, and looking back over it.

import { request } from "../api.js";
import { showClocks, timeLeft } from "../clock.js";
import { byId, enable, onClick } from "../dom.js";
import * as drops from "../drops.js";
import { dialogs, ignoreInputBriefly } from "../guard.js";
import { showLog } from "../log.js";
import { board } from "../main-board.js";
import { enter, mode, redraw } from "../mode.js";
import { announce, toast } from "../notices.js";
import { recall, remember } from "../preferences.js";
import { act, cover, game, onChange, uncover } from "../session.js";
import { playMoveSound, playSound } from "../sound.js";
import * as stage from "../stage.js";
import { capital, numbered, pairing, status } from "../words.js";

/** @import {GameState, Scene, Variant} from "../types.js" */

/** Each is shown until the player has done what it says. @type {Record<Variant, string>} */
const TIPS = {
  chess: "",
  "sliding-gap": "In place of a move you may slide: tap the gap, then a blue section.",
  schachen: "Move a tile first. Then you may drop one from your hand on a marked square.",
};

const showHand = byId("uncover");

/** The earlier position that is on the board, if any. @type {{ply: number, scene: Scene} | null} */
let past = null;
/** The ply that was asked for last, which may not have arrived. */
let wanted = 0;

/** @param {GameState} shown */
function tip({ settings, moves, covered }) {
  return (moves.length > 0 || covered) && !recall(`knows.${settings.variant}`) ? TIPS[settings.variant] : "";
}

/** @param {GameState} shown */
function drawPresent({ scene, outcome, engineToMove, settings }) {
  stage.showScene(scene, outcome);
  if (engineToMove) stage.showStatus(status(scene, null), scene.turn, true);
  // The last move was the opponent's unless the engine is about to answer it.
  if (!scene.last || engineToMove) return;
  stage.coach(scene.last.sentence);
  if (settings.variant !== "chess") board.showArrows([[scene.last.arrow, "played"]]);
}

function draw() {
  if (!game) return;
  const { log, outcome, covered } = game;
  if (past) {
    stage.showScene(past.scene);
    stage.showStatus(past.ply > 0 ? `Looking back at ${numbered(log, past.ply - 1)}` : "Looking back at the start", null);
    stage.coach(past.scene.last?.sentence ?? "");
  } else drawPresent(game);
  showLog(log, past?.ply ?? log.moves.length);
  showClocks();
  byId("tip").textContent = tip(game);
  byId("play-tools").hidden = byId("move-form").hidden = outcome !== null;
  byId("end-tools").hidden = outcome === null;
  byId("go-last").classList.toggle("primary", past !== null);
  enable("hint", game.moves.length > 0 && !past);
  enable("take-back", game.canTakeBack);
  if (covered && showHand.hidden) ignoreInputBriefly(showHand);
  showHand.hidden = !covered;
  showHand.textContent = `Show ${capital(game.scene.turn)}'s hand`;
}

/** @param {number} ply */
async function goTo(ply) {
  const [asked, before] = [game, past?.ply];
  wanted = ply;
  if (!asked) return;
  const scene = ply < asked.log.moves.length ? (await request("look", { id: asked.id, ply })).scene : null;
  if (scene === undefined || wanted !== ply || game?.id !== asked.id || mode !== playing) return;
  past = scene && { ply, scene };
  redraw();
  const { last } = scene ?? asked.scene;
  if (last && ply - 1 === before) board.replay(last, null);
}

/**
 * @param {string} uci
 * @param {string | null} settled
 * @param {number} revision
 */
async function play(uci, settled, revision) {
  const knows = `knows.${game?.settings.variant}`;
  if (uci.includes("@") || game?.moves.some((move) => move.uci === uci && move.section)) remember(knows, "yes");
  await act("move", { move: uci, revision, left: timeLeft() }, settled);
}

/** @type {import("../mode.js").Mode} */
const playing = {
  name: "play",
  draw,
  turn() {
    if (!game || past || game.moves.length === 0) return null;
    const { id, revision } = game;
    return { position: game, address: { id, revision }, play: (uci, settled) => play(uci, settled, revision) };
  },
  waiting: () => (game?.engineToMove && !past ? { position: game, side: game.settings.side } : null),
  tap() {
    if (past && game && !game.outcome) goTo(game.log.moves.length);
    else if (game?.covered) toast("Show your hand first.");
    return past !== null || Boolean(game?.covered);
  },
  history: { ply: () => wanted, goTo },
  leave() {
    cover();
    byId("go-last").classList.remove("primary");
    byId("move-form").hidden = false;
  },
};

/** Puts the game on the board as it now stands. */
export function resume() {
  if (!game) return;
  const { settings, players, log } = game;
  [past, wanted] = [null, log.moves.length];
  stage.open({ variant: settings.variant, title: pairing(settings), side: settings.side, players });
  enter(playing);
}

onChange(({ before, settled }) => {
  if (!game || !before) return resume();
  const { log, scene, outcome } = game;
  const plies = log.moves.length;
  const moved = plies === before.log.moves.length + 1;
  // The engine's move does not tear the player away from an earlier position.
  if (!past || !moved || !before.engineToMove) [past, wanted] = [null, plies];
  if (mode !== playing) return;
  redraw();
  if (moved && scene.last && !past) board.replay(scene.last, settled);
  if (outcome && !before.outcome) playSound("end");
  else if (moved) playMoveSound(scene);
  announce(`${moved ? `${numbered(log, plies - 1)}. ${scene.last?.sentence} ` : ""}${status(scene, outcome)}`);
});

onClick("uncover", uncover);
// It lies where the buttons of some dialogs do.
dialogs.addEventListener("change", () => ignoreInputBriefly(showHand));

onClick("take-back", () => (drops.isPending() ? redraw() : act("take-back", {})));

onClick("hint", async () => {
  const button = byId("hint");
  redraw();
  button.ariaBusy = "true";
  const asked = game?.revision;
  const hint = (await act("hint", {}))?.hint;
  button.ariaBusy = "false";
  if (!hint || game?.revision !== asked || mode !== playing || past || game?.covered) return;
  board.showArrows([[hint, "best"]]);
  stage.coach(`Hint: ${hint.san}`);
  announce(`Hint: ${hint.san}`);
});

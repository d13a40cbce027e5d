// The first screen: the settings of a new game.

import { call } from "../api.js";
import { byId, onClick, oneAtATime, typed } from "../dom.js";
import { loadLadders, nextStep, standing } from "../ladder.js";
import { mode } from "../mode.js";
import { resume } from "../modes/play.js";
import { toast } from "../notices.js";
import { recall, remember } from "../preferences.js";
import { adopt, game } from "../session.js";
import { GAME_NAMES, moveCount, opponentName, pairing } from "../words.js";
import { drawLot } from "./lot.js";

/** @import {GameState, Opponent, GameSettings, Side, Variant} from "../types.js" */

/** @type {Record<string, string>} */
const CHARACTERS = {
  easy: "Plays weak moves on purpose, and ignores your threats.",
  normal: "Takes what you leave loose, but forgets its own pieces.",
  hard: "Guards its pieces, castles, and finishes a won game.",
  crazy: "The whole engine, with no mercy.",
  rating: "An even ladder, in steps of 200.",
  person: "Take turns at this board.",
};

const dialog = typed("setup", HTMLDialogElement);
const form = typed("setup-form", HTMLFormElement);
const [rating, minutes, increment] = ["rating", "minutes", "increment"].map((id) => typed(id, HTMLInputElement));

/** The position on the analysis board that the game goes on from. @type {string | undefined} */
let source;

/** @param {string} name */
function radios(name) {
  return /** @type {RadioNodeList} */ (form.elements.namedItem(name));
}

/** @param {string} choice */
function drawSide(choice) {
  return /** @type {Side} */ (choice !== "random" ? choice : Math.random() < 0.5 ? "white" : "black");
}

/** @returns {GameSettings} */
export function chosen() {
  const level = radios("opponent").value;
  const clock = { seconds: Math.round(minutes.valueAsNumber * 60) || 0, increment: Math.round(increment.valueAsNumber) || 0 };
  return {
    variant: /** @type {Variant} */ (radios("variant").value),
    opponent: /** @type {Opponent} */ (level === "rating" ? { rating: rating.valueAsNumber } : level),
    side: drawSide(radios("side").value),
    clock: typed("timed", HTMLInputElement).checked ? clock : undefined,
  };
}

/** The opponent and the side, in words. */
export function chosenInWords() {
  const { opponent } = chosen();
  const side = radios("side").value;
  if (opponent === "person") return "two people take turns";
  const level = typeof opponent === "object" ? `rating ${opponent.rating}` : `level ${opponent}`;
  return `you have ${side === "random" ? "a random side" : side} against Kachel at ${level}`;
}

function refresh() {
  const settings = chosen();
  const { variant, opponent, clock } = settings;
  const next = nextStep(settings);
  byId("suggestion").hidden = !next;
  byId("suggestion").textContent = next ? `Your next step: ${opponentName(next)}` : "";
  byId("rating-row").hidden = typeof opponent !== "object";
  byId("rating-value").textContent = rating.value;
  byId("clock-fields").hidden = minutes.disabled = increment.disabled = !clock;
  byId("character").textContent = `${CHARACTERS[radios("opponent").value]} ${standing(settings)}`.trim();
  byId("side-legend").textContent = opponent === "person" ? "At the bottom" : "You play";
  byId("setup-learn").textContent = variant === "chess" ? "How to play" : `Learn ${GAME_NAMES[variant]}`;
}

/** @param {Opponent} opponent */
function pick(opponent) {
  radios("opponent").value = typeof opponent === "object" ? "rating" : opponent;
  if (typeof opponent === "object") rating.valueAsNumber = opponent.rating;
}

/** @param {GameSettings} settings */
export function preset({ variant, opponent, side, clock }) {
  radios("variant").value = variant;
  pick(opponent);
  radios("side").value = recall("side") === "random" ? "random" : side;
  typed("timed", HTMLInputElement).checked = Boolean(clock);
  if (clock) [minutes.valueAsNumber, increment.valueAsNumber] = [clock.seconds / 60, clock.increment];
}

/** The player's date, as PGN writes it. */
export function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join(".");
}

/**
 * Starts a game. Resolves to it, or to the reason why there is none.
 * @param {GameSettings} settings
 * @param {string} [text] A game or position to go on from.
 * @returns {Promise<GameState | string>}
 */
export async function start(settings, text) {
  const reply = await call("new", { settings, text, date: today() });
  if (!reply?.game || reply.refusal) return reply?.refusal ?? "Kachel does not answer.";
  adopt(reply.game);
  if (reply.remark) toast(reply.remark);
  return reply.game;
}

/**
 * Starts a game from the usual start, by way of the lot if it has one.
 * @param {GameSettings} settings
 * @param {(reason: string) => void} fail
 */
export function startAfresh(settings, fail = toast) {
  const begin = async () => {
    const started = await start(settings);
    if (typeof started === "string") fail(started);
    return typeof started === "string" ? null : started;
  };
  return settings.variant === "sliding-gap" ? drawLot(begin) : begin();
}

/** @param {GameSettings} settings */
export function playAgain(settings) {
  return startAfresh({ ...settings, side: drawSide(recall("side") === "random" ? "random" : settings.side) });
}

/** @param {GameState | null | undefined} saved */
export function offerToContinue(saved) {
  byId("continue-row").hidden = !saved || saved.outcome !== null || source !== undefined;
  if (saved) byId("continue-text").textContent = `${pairing(saved.settings)} · ${moveCount(saved.log.moves.length)}`;
}

/** @param {{variant?: Variant, side?: Side, text?: string, saved?: GameState | null}} options `text` is what to go on from. */
export function showSetup({ variant, side, text, saved = game } = {}) {
  source = text;
  if (saved) preset(saved.settings);
  if (variant) radios("variant").value = variant;
  if (side) radios("side").value = side;
  offerToContinue(saved);
  dialog.classList.toggle("going-on", text !== undefined);
  byId("play").textContent = text ? "Play on from here" : "Play";
  byId("setup-close").hidden = mode.name === "none";
  byId("setup-error").textContent = "";
  refresh();
  loadLadders().then(refresh);
  dialog.showModal();
  byId(byId("continue-row").hidden ? "play" : "continue").focus({ preventScroll: true });
}

form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "side") remember("side", target.value);
  refresh();
});

const submit = oneAtATime(async () => {
  const fail = (/** @type {string} */ reason) => (byId("setup-error").textContent = reason);
  const started = await (source ? start(chosen(), source) : startAfresh(chosen(), fail));
  if (typeof started === "string") fail(started);
  else if (started) dialog.close();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});

// With nothing behind it, the popup has nothing to give way to.
dialog.addEventListener("close", () => mode.name === "none" && dialog.showModal());

onClick("continue", async () => {
  const saved = (await call("state", {}))?.game;
  if (!saved) return;
  adopt(saved);
  resume();
  dialog.close();
});
onClick("suggestion", () => {
  pick(nextStep(chosen()) ?? chosen().opponent);
  refresh();
  byId("play").focus();
});
onClick("setup-close", () => dialog.close());

// The two hands that decide where the gap starts.

import { byId, typed } from "../dom.js";
import { pieceArt } from "../pieces.js";
import { ask } from "./prompts.js";

const hands = [byId("left-hand"), byId("right-hand")];

/**
 * @param {HTMLElement} chosen
 * @param {number} gap
 */
function open(chosen, gap) {
  const white = gap === 11;
  for (const hand of hands) {
    hand.querySelector(".palm")?.replaceChildren(pieceArt((hand === chosen) === white ? "P" : "p"));
    hand.dataset.state = hand === chosen ? "chosen" : "spurned";
  }
  byId("lot-text").textContent = `A ${white ? "white" : "black"} pawn: the gap starts at section ${gap}.`;
  byId("lot-start").hidden = false;
  byId("lot-start").focus();
}

/**
 * Lets the player pick a hand. The server draws the lot as it starts the game.
 * @param {() => Promise<import("../types.js").GameState | null>} start
 */
export async function drawLot(start) {
  /** @type {ReturnType<typeof start> | null} */
  let started = null;
  byId("lot-text").textContent = "One hides a white pawn and one a black. White puts the gap at section 11, black at 7.";
  byId("lot-start").hidden = true;
  for (const hand of hands) {
    delete hand.dataset.state;
    hand.onclick = async () => {
      if (started) return;
      started = start();
      const gap = (await started)?.scene.gap;
      if (gap) open(hand, gap);
      else typed("lot", HTMLDialogElement).close();
    };
  }
  await ask("lot");
  return (await started) !== null;
}

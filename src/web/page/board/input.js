// Turns pointers and keys into taps and drags on squares, and into moves of the camera.

import { html } from "../dom.js";

/** @import {Board} from "./board.js" */

/**
 * @typedef {object} Listener
 * @property {(square: string) => void} tap
 * @property {(square: string) => boolean} canDrag
 * @property {(square: string) => void} lift A drag has begun.
 * @property {(square: string) => void} drop A drag has ended on another square.
 * @property {() => void} cancel
 */

/** A pointer that strays fewer pixels than this has tapped. A finger is less exact than a mouse. */
const TAP_RADIUS = { mouse: 8, finger: 14 };

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
function distance(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

/**
 * Follows one pointer until it is lifted, or until the function that this returns is called.
 * @param {PointerEvent} down
 * @param {(event: PointerEvent, strayed: boolean) => void} onMove
 * @param {(event: PointerEvent, strayed: boolean) => void} onEnd
 */
function track(down, onMove, onEnd) {
  const stop = new AbortController();
  let strayed = false;
  const handle = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== down.pointerId) return;
    if (event.type === "pointermove") {
      strayed ||= distance(event, down) > TAP_RADIUS[down.pointerType === "mouse" ? "mouse" : "finger"];
      onMove(event, strayed);
    } else {
      stop.abort();
      onEnd(event, strayed);
    }
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    addEventListener(type, handle, { signal: stop.signal });
  }
  return () => stop.abort();
}

/**
 * The nearest square in a direction. The table's squares need not lie side by side.
 * @param {Board} board
 * @param {string} from
 * @param {[number, number]} direction
 */
function neighbour(board, from, [dx, dy]) {
  const origin = board.spotOf(from);
  const costs = board.squares().flatMap((square) => {
    const { x, y } = board.spotOf(square);
    const ahead = (x - origin.x) * dx + (y - origin.y) * dy;
    const aside = Math.abs((x - origin.x) * dy + (y - origin.y) * dx);
    return ahead > 0 ? [{ square, cost: ahead + 10 * aside }] : [];
  });
  return costs.sort((a, b) => a.cost - b.cost)[0]?.square ?? from;
}

/** @param {Event} event */
function squareOf({ target }) {
  return target instanceof HTMLElement ? target.dataset.square : undefined;
}

export class Input {
  #board;
  /** The copy of a piece that follows the pointer. */
  #ghost = html("div", { class: "ghost" });
  /** Puts back the piece that is being carried, and gives its pointer. @type {(() => PointerEvent) | null} */
  #putBack = null;
  /** The pointers that are steering the camera, each at its latest place. @type {Map<number, PointerEvent>} */
  #steering = new Map();
  /** Whether the gesture has had two fingers, so that none of it is a tap. */
  #pinched = false;

  /**
   * @param {Board} board
   * @param {HTMLElement} frame
   */
  constructor(board, frame) {
    this.#board = board;
    frame.after(this.#ghost);
    frame.addEventListener("pointerdown", (down) => this.#onPointerDown(down));
    frame.addEventListener("keydown", (event) => this.#onKey(event));
    // A screen reader clicks with no pointer.
    frame.addEventListener("click", (event) => {
      const square = squareOf(event);
      const hasPointer = event.detail > 0 || (event instanceof PointerEvent && event.pointerType);
      if (square && !hasPointer) board.config.listener?.tap(square);
    });
    frame.addEventListener("focusin", (event) => {
      const square = squareOf(event);
      if (square) board.setCursor(square);
    });
  }

  /** @param {PointerEvent} down */
  #onPointerDown(down) {
    const { listener } = this.#board.config;
    const square = this.#board.squareAt(down);
    if (!square || down.button !== 0) return;
    const cell = this.#board.cellOf(square);
    const piece = cell?.querySelector(".piece");
    const tap = () => listener?.tap(square);
    // A second finger makes a pinch of whatever the first had begun.
    if (this.#putBack) this.#steer(this.#putBack(), tap);
    // On the table a finger pans from wherever it lands. It carries only the tile that it has tapped before.
    const pans = this.#board.camera.isFree() && down.pointerType === "touch" && cell?.dataset.mark !== "selected";
    if (!piece || pans || this.#steering.size > 0 || !listener?.canDrag(square)) return this.#steer(down, tap);
    const drop = (/** @type {string} */ target) => target !== square && listener.drop(target);
    this.carry(down, piece, { tap, drop, lift: () => listener.lift(square) });
  }

  /**
   * Carries a copy of `piece` under the pointer.
   * @param {PointerEvent} down
   * @param {Element} piece
   * @param {{lift: () => void, drop: (square: string) => void, tap?: () => void}} listener
   */
  carry(down, piece, { lift, drop, tap }) {
    const ghost = this.#ghost;
    let latest = down;
    const onMove = (/** @type {PointerEvent} */ event, /** @type {boolean} */ strayed) => {
      latest = event;
      if (!strayed) return;
      if (!ghost.firstChild) {
        ghost.append(piece.cloneNode(true));
        ghost.style.width = `${this.#board.squareSize() * 1.1}px`;
        piece.classList.add("lifted");
        lift();
      }
      ghost.style.left = `${event.clientX}px`;
      ghost.style.top = `${event.clientY}px`;
    };
    const stop = track(down, onMove, (event, strayed) => {
      this.#putBack?.();
      if (event.type === "pointercancel") return;
      const square = this.#board.squareAt(event);
      if (!strayed) tap?.();
      else if (square) drop(square);
    });
    this.#putBack = () => {
      stop();
      ghost.replaceChildren();
      piece.classList.remove("lifted");
      this.#putBack = null;
      return latest;
    };
  }

  /**
   * Pans with one pointer and zooms with two.
   * @param {PointerEvent} down
   * @param {() => void} tap
   */
  #steer(down, tap) {
    const [board, steering] = [this.#board, this.#steering];
    this.#pinched = steering.size > 0;
    steering.set(down.pointerId, down);
    const onMove = (/** @type {PointerEvent} */ event, /** @type {boolean} */ strayed) => {
      if (!strayed && !this.#pinched) return;
      const before = steering.get(event.pointerId) ?? event;
      const partner = [...steering.values()].find((pointer) => pointer.pointerId !== event.pointerId);
      steering.set(event.pointerId, event);
      if (partner) board.camera.zoom(distance(event, partner) / Math.max(distance(before, partner), 1), partner);
      else board.camera.pan(event.clientX - before.clientX, event.clientY - before.clientY);
    };
    track(down, onMove, (event, strayed) => {
      steering.delete(event.pointerId);
      // On a board nothing pans, so a press that wobbles within its square is still a tap.
      const stayed = !strayed || (!board.camera.isFree() && board.squareAt(event) === board.squareAt(down));
      if (stayed && event.type === "pointerup" && !this.#pinched) tap();
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const board = this.#board;
    const square = squareOf(event);
    if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const next = neighbour(board, square, ARROWS[event.key]);
      board.cellOf(next)?.focus({ preventScroll: true });
      board.camera.reveal([board.spotOf(next)]);
    } else if (event.key === "Enter" || event.key === " ") board.config.listener?.tap(square);
    else if (event.key === "Escape") board.config.listener?.cancel();
    else return;
    event.preventDefault();
  }
}

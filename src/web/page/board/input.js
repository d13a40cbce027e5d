// Turns pointers and keys into taps and drags on squares, and into moves of the camera.

import { byId } from "../dom.js";
import * as board from "./board.js";
import * as camera from "./camera.js";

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

const frame = byId("board");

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

/** Puts back the piece that is being carried, and gives its pointer. @type {(() => PointerEvent) | null} */
let putBack = null;

/**
 * Carries a copy of `piece` under the pointer.
 * @param {PointerEvent} down
 * @param {Element} piece
 * @param {{lift: () => void, drop: (square: string) => void, tap?: () => void}} listener
 */
export function carry(down, piece, { lift, drop, tap }) {
  const ghost = byId("ghost");
  let latest = down;
  const onMove = (/** @type {PointerEvent} */ event, /** @type {boolean} */ strayed) => {
    latest = event;
    if (!strayed) return;
    if (!ghost.firstChild) {
      ghost.append(piece.cloneNode(true));
      ghost.style.width = `${board.squareSize() * 1.1}px`;
      piece.classList.add("lifted");
      lift();
    }
    ghost.style.left = `${event.clientX}px`;
    ghost.style.top = `${event.clientY}px`;
  };
  const stop = track(down, onMove, (event, strayed) => {
    putBack?.();
    if (event.type === "pointercancel") return;
    const square = board.squareAt(event);
    if (!strayed) tap?.();
    else if (square) drop(square);
  });
  putBack = () => {
    stop();
    ghost.replaceChildren();
    piece.classList.remove("lifted");
    putBack = null;
    return latest;
  };
}

/** The pointers that are steering the camera, each at its latest place. @type {Map<number, PointerEvent>} */
const steering = new Map();
/** Whether the gesture has had two fingers, so that none of it is a tap. */
let pinched = false;

/**
 * Pans with one pointer and zooms with two.
 * @param {PointerEvent} down
 * @param {() => void} tap
 */
function steer(down, tap) {
  pinched = steering.size > 0;
  steering.set(down.pointerId, down);
  const onMove = (/** @type {PointerEvent} */ event, /** @type {boolean} */ strayed) => {
    if (!strayed && !pinched) return;
    const before = steering.get(event.pointerId) ?? event;
    const partner = [...steering.values()].find((pointer) => pointer.pointerId !== event.pointerId);
    steering.set(event.pointerId, event);
    if (partner) camera.zoom(distance(event, partner) / Math.max(distance(before, partner), 1), partner);
    else camera.pan(event.clientX - before.clientX, event.clientY - before.clientY);
  };
  track(down, onMove, (event, strayed) => {
    steering.delete(event.pointerId);
    // On a board nothing pans, so a press that wobbles within its square is still a tap.
    const stayed = !strayed || (!camera.isFree() && board.squareAt(event) === board.squareAt(down));
    if (stayed && event.type === "pointerup" && !pinched) tap();
  });
}

/**
 * The nearest square in a direction. The table's squares need not lie side by side.
 * @param {string} from
 * @param {[number, number]} direction
 */
function neighbour(from, [dx, dy]) {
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

/**
 * @param {KeyboardEvent} event
 * @param {Listener} listener
 */
function onKey(event, listener) {
  const square = squareOf(event);
  if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) {
    const next = neighbour(square, ARROWS[event.key]);
    board.cellOf(next)?.focus({ preventScroll: true });
    camera.reveal([board.spotOf(next)]);
  } else if (event.key === "Enter" || event.key === " ") listener.tap(square);
  else if (event.key === "Escape") listener.cancel();
  else return;
  event.preventDefault();
}

/** @param {Listener} listener */
export function listen(listener) {
  frame.addEventListener("pointerdown", (down) => {
    const square = board.squareAt(down);
    if (!square || down.button !== 0) return;
    const piece = board.cellOf(square)?.querySelector(".piece");
    const tap = () => listener.tap(square);
    // A second finger makes a pinch of whatever the first had begun.
    if (putBack) steer(putBack(), tap);
    if (!piece || steering.size > 0 || !listener.canDrag(square)) return steer(down, tap);
    const drop = (/** @type {string} */ target) => target !== square && listener.drop(target);
    carry(down, piece, { tap, drop, lift: () => listener.lift(square) });
  });
  // A screen reader clicks with no pointer.
  frame.addEventListener("click", (event) => {
    const square = squareOf(event);
    if (square && event.detail === 0 && !(event instanceof PointerEvent && event.pointerType)) listener.tap(square);
  });
  frame.addEventListener("keydown", (event) => onKey(event, listener));
  frame.addEventListener("focusin", (event) => {
    const square = squareOf(event);
    if (square) board.setCursor(square);
  });
}

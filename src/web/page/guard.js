// One guard for the whole page against input that was meant for what stood there a moment ago:
// the second half of a double click, and a key that comes twice or too late.

const DOUBLE_MILLISECONDS = 500;
const DOUBLE_PIXELS = 24;
const DEAF_MILLISECONDS = 700;

const CONTROLS = "button, label, .frame";
/** These are meant to be pressed again and again. */
const REPEATABLE = "label, .frame, .tile, .zoom *, .signposts *, [data-repeat], [data-repeat] *";

/** @typedef {{time: number, control: Element | null, dialogs: string}} Press */

/** Fires `change` when a dialog has opened or closed, before the page is painted. */
export const dialogs = new EventTarget();

/** The last press that got through. @type {Press & {x: number, y: number} | null} */
let lastPress = null;
/** @type {Press & {key: string} | null} */
let lastKey = null;
/** Whether the rest of the present press, or of the present keystroke, is dropped too. */
let [droppingPress, droppingKey] = [false, false];

/**
 * For an element that appears unasked, perhaps under a finger: at first it takes no press and no key.
 * @param {HTMLElement} element
 */
export function ignoreInputBriefly(element) {
  clearTimeout(Number(element.dataset.deaf));
  element.dataset.deaf = String(setTimeout(() => delete element.dataset.deaf, DEAF_MILLISECONDS));
}

/**
 * @param {Event} event
 * @returns {Press}
 */
function pressOf({ target, timeStamp }) {
  const open = [...document.querySelectorAll("dialog[open]")].map((dialog) => dialog.id);
  return { time: timeStamp, control: target instanceof Element ? target.closest(CONTROLS) : null, dialogs: open.join() };
}

/**
 * Whether the second press of a quick pair would act twice, or land on something new.
 * @param {Press} first
 * @param {Press} second
 */
function isStray(first, second) {
  if (first.dialogs !== second.dialogs) return true;
  return second.control !== null && !(second.control === first.control && second.control.matches(REPEATABLE));
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  const press = { ...pressOf(event), x: event.clientX, y: event.clientY };
  const isNear = lastPress && Math.hypot(press.x - lastPress.x, press.y - lastPress.y) < DOUBLE_PIXELS;
  droppingPress = Boolean(lastPress && isNear && press.time - lastPress.time < DOUBLE_MILLISECONDS && isStray(lastPress, press));
  if (droppingPress) drop(event);
  else lastPress = press;
}

/** @param {MouseEvent} event */
function onClick(event) {
  // A keyboard or a screen reader clicks with no pointer.
  if (event.detail === 0 || !lastPress) return;
  // The board acts as the finger lifts. The click comes later, on whatever is there by then.
  const { control } = lastPress;
  if (droppingPress || (control?.matches(".frame") && pressOf(event).control !== control)) drop(event);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const press = { ...pressOf(event), key: event.key };
  const isAgain = lastKey?.key === press.key && (event.repeat || press.time - lastKey.time < DOUBLE_MILLISECONDS);
  const activates = press.key === "Enter" || press.key === " ";
  const isDeaf = event.target instanceof Element && event.target.closest("[data-deaf]") !== null;
  if (activates) droppingKey = isDeaf || Boolean(isAgain && lastKey && isStray(lastKey, press));
  else droppingKey = press.key === "Escape" && isAgain && lastKey?.dialogs !== press.dialogs;
  if (droppingKey) drop(event);
  else lastKey = press;
}

document.addEventListener("pointerdown", onPointerDown, true);
document.addEventListener("click", onClick, true);
document.addEventListener("keydown", onKeyDown, true);
// Space presses a button as it comes up.
document.addEventListener("keyup", (event) => droppingKey && drop(event), true);

const observer = new MutationObserver(() => dialogs.dispatchEvent(new Event("change")));
observer.observe(document.body, { subtree: true, attributeFilter: ["open"] });

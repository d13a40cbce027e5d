// Small tools for the document. Text only ever enters it as text nodes.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typed(id, type) {
  const found = byId(id);
  if (!(found instanceof type)) throw new Error(`#${id} is no ${type.name}`);
  return found;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => byId(id).ariaDisabled === "true" || action());
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} usable
 */
export function enable(id, usable) {
  byId(id).ariaDisabled = String(!usable);
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Record<string, string | number>} attributes
 */
export function button(label, action, attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", () => action());
  return made;
}

/**
 * For an element that has just appeared, perhaps under a finger: the tap that brought it up, or
 * the second of a double tap, must not press it.
 * @param {HTMLElement} element
 */
export function ignoreTapsBriefly(element) {
  clearTimeout(Number(element.dataset.deaf));
  element.dataset.deaf = String(setTimeout(() => delete element.dataset.deaf, 500));
}

/**
 * Animates unless the user has asked for less motion.
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} duration
 */
export function animate(element, frames, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate(frames, { duration, easing: "ease-in-out" });
}

/** @param {number} milliseconds */
export function delay(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

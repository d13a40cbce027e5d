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
 * The same action, which does nothing while its last call is still under way.
 * @param {() => unknown} action
 */
export function oneAtATime(action) {
  let isBusy = false;
  return async () => {
    if (isBusy) return;
    isBusy = true;
    try {
      await action();
    } finally {
      isBusy = false;
    }
  };
}

/**
 * @param {string} id
 * @param {() => unknown} action If it gives a promise, the button takes no click until that is settled.
 */
export function onClick(id, action) {
  const run = oneAtATime(action);
  byId(id).addEventListener("click", () => byId(id).ariaDisabled === "true" || run());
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
  made.addEventListener("click", oneAtATime(action));
  return made;
}

/**
 * A square button with one of the pictures in art/icons.svg.
 * @param {string} icon
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(icon, label, action) {
  const made = button("", action, { class: "square-button", "aria-label": label, title: label });
  made.append(svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${icon}` })));
  return made;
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

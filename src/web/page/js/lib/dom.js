// Building the page. Strings only ever become text nodes, so nothing that a user types can turn into markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * An element. A function listens to the event of its name, and a name like `--x` sets a custom property.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * An SVG element, made like `h`.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter(isPresent));
  return element;
}

/**
 * @param {Child} child
 * @returns {child is Node | string}
 */
function isPresent(child) {
  return Boolean(child);
}

/**
 * A button, which `key` identifies across redraws.
 * @param {string} key
 * @param {string} label
 * @param {(() => unknown) | undefined} click Without it the button is disabled.
 * @param {Attributes} attributes
 */
export function button(key, label, click, attributes = {}) {
  return h("button", { type: "button", "data-key": key, click, disabled: !click, ...attributes }, label);
}

/**
 * Replaces an element's children, and keeps the keyboard on the control with the same `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function redraw(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...children.filter(isPresent));
  if (key) find(parent, `[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/**
 * Changes an element's text only if it differs, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function find(parent, selector) {
  return /** @type {HTMLElement | null} */ (parent.querySelector(selector));
}

/**
 * An element of index.html.
 * @param {string} id
 */
export function fixture(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

// Form controls.

/** @import { Attributes } from "./dom.js" */

import { LEVELS, NICKNAME_LENGTH } from "../protocol.js";
import { button, h } from "./dom.js";
import { keepName } from "./identity.js";
import { settings } from "./settings.js";
import { levelName } from "./words.js";

/** @param {(level: string) => void} choose */
export function levelButtons(choose) {
  const buttons = LEVELS.map((level) =>
    button(level, levelName(level), () => choose(level), { class: level === "medium" && "primary" }),
  );
  return h("div", { class: "row even" }, ...buttons);
}

/**
 * @param {string} key
 * @param {string} value
 * @param {Attributes} attributes
 */
export function nameInput(key, value, attributes = {}) {
  const plain = { maxlength: NICKNAME_LENGTH, autocomplete: "off", spellcheck: "false" };
  return h("input", { "data-key": key, value, ...plain, ...attributes });
}

/**
 * A field for the player's own name, which is kept as it is typed.
 * @param {string} key
 * @param {Attributes} attributes
 */
export function ownNameInput(key, attributes = {}) {
  const field = nameInput(key, settings.nickname, attributes);
  field.addEventListener("input", () => keepName(field.value.trim()));
  return field;
}

/**
 * @param {string} key
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function checkbox(key, label, checked, change) {
  const input = h("input", { type: "checkbox", "data-key": key, checked });
  input.addEventListener("change", () => change(input.checked));
  return h("label", { class: "check" }, input, label);
}

/**
 * One choice among a few, side by side.
 * @param {string} name
 * @param {string} legend
 * @param {Record<string, string>} labels By value.
 * @param {string} chosen
 * @param {(value: string) => void} change
 */
export function choice(name, legend, labels, chosen, change) {
  const options = Object.entries(labels).map(([value, label]) =>
    h("label", {}, radio(name, value, chosen, change), label),
  );
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "segments" }, ...options));
}

/**
 * A radio button whose label is all that shows.
 * @param {string} name
 * @param {string} value
 * @param {string} chosen
 * @param {(value: string) => void} change
 */
export function radio(name, value, chosen, change) {
  const state = { checked: value === chosen, change: () => change(value) };
  return h("input", { type: "radio", class: "cover", name, "data-key": `${name}-${value}`, ...state });
}

/**
 * A form that Enter submits, without leaving the page.
 * @param {() => unknown} action
 * @param {import("./dom.js").Child[]} children
 */
export function form(action, ...children) {
  const element = h("form", { class: "row" }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
  return element;
}

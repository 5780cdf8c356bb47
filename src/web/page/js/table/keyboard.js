// Playing without a pointer. Every control is a button, and these keys are quicker ways to reach them.

import { find } from "../lib/dom.js";

const ARROWS = new Map([
  ["ArrowLeft", -1],
  ["ArrowUp", -1],
  ["ArrowRight", 1],
  ["ArrowDown", 1],
]);

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const stage = find(document, ".stage");
  const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (!stage || typing || event.ctrlKey || event.metaKey || event.altKey || find(document, "dialog")) return;
  const shortcut = find(stage, `[aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
  const direction = ARROWS.get(event.key);
  if (shortcut) {
    shortcut.click();
  } else if (direction) {
    const selector = "button.spot, .actions button:enabled";
    // The moves come before the tools.
    const all = (/** @type {string} */ selector) => [
      .../** @type {NodeListOf<HTMLElement>} */ (stage.querySelectorAll(selector)),
    ];
    const controls = [...all(selector), ...all(":is(.shortcut, .tools) button:enabled")];
    const at = controls.findIndex((control) => control.matches(":focus"));
    controls.at(at < 0 ? Math.min(direction, 0) : (at + direction) % controls.length)?.focus();
  } else {
    return;
  }
  event.preventDefault();
}

// A second tap does nothing. After a tap, an unseen shield lies over that spot for a moment, whatever comes to be under it,
// and after a key, the same key is dead as long. Each further tap or press starts the moment again.

import { find, h } from "./dom.js";

const GUARD_MS = 600;
/** Controls that appear within `ANSWER_MS` of a tap are guarded for `FRESH_MS`, however long the server took. */
const [ANSWER_MS, FRESH_MS] = [1200, 350];

const shield = h("div", { id: "shield" });
let last = { at: -Infinity, key: "" };
let [until, timer] = [0, 0];

/** @param {number} milliseconds */
function raise(milliseconds) {
  until = Math.max(until, performance.now() + milliseconds);
  // Only what is in an open dialog takes taps.
  if (!last.key) (find(document, "dialog[open]") ?? document.body).append(shield);
  document.body.classList.add("guarded");
  clearTimeout(timer);
  timer = setTimeout(() => {
    shield.remove();
    document.body.classList.remove("guarded");
  }, until - performance.now());
}

/** @param {string} key Nothing for a tap. */
function pressed(key) {
  last = { at: performance.now(), key };
  shield.remove();
  raise(GUARD_MS);
}

/** @param {MouseEvent} event */
function onClick({ target, detail, clientX, clientY }) {
  // A click that a key made has no count.
  if (!(target instanceof Element) || !detail || target.closest("[data-repeats]")) return;
  if (target !== shield && !target.closest("button") && !target.matches("dialog")) return;
  shield.style.translate = `${clientX}px ${clientY}px`;
  pressed("");
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const { key, target } = event;
  const acts = key === "Enter" || (key.length === 1 && !(target instanceof HTMLInputElement));
  if (!acts || event.ctrlKey || event.metaKey || (target instanceof Element && target.closest("[data-repeats]")))
    return;
  if (event.repeat || (key === last.key && performance.now() < until)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  pressed(key);
}

export function guardAgainstRepeats() {
  addEventListener("click", onClick);
  addEventListener("keydown", onKeyDown, { capture: true });
  // A swallowed tap must not take the keyboard from its control.
  shield.addEventListener("mousedown", (event) => event.preventDefault());
}

/** Tells that new controls have appeared. */
export function controlsChanged() {
  if (performance.now() - last.at < ANSWER_MS) raise(FRESH_MS);
}

// A second tap does nothing. After a tap, an unseen shield lies for a moment over the whole control, whatever comes to be
// under it, and after a key, the same key is dead as long. What is ignored makes the controls blink, and prolongs nothing.

import { find, h } from "./dom.js";

const GUARD_MS = 600;
/** Controls that appear within `ANSWER_MS` of a tap are guarded for `FRESH_MS`, however long the server took. */
const [ANSWER_MS, FRESH_MS] = [1200, 350];

/** How far the shield reaches beyond a control. */
const MARGIN = 6;

const shield = h("div", { id: "shield" });
let last = { at: -Infinity, key: "" };
/** @type {{x: number, y: number} | undefined} */
let finger;
let [until, timer] = [0, 0];

/** Only what is in an open dialog takes taps. */
function cover() {
  if (!last.key && performance.now() < until) (find(document, "dialog[open]") ?? document.body).append(shield);
}

/** @param {number} milliseconds */
function raise(milliseconds) {
  until = Math.max(until, performance.now() + milliseconds);
  cover();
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

function refuse() {
  for (const control of document.querySelectorAll(".actions, button.spot")) {
    control.animate({ opacity: [0.4, 1] }, { duration: 250 });
  }
}

/** @param {MouseEvent} event */
function onClick({ target, detail, clientX, clientY }) {
  if (target === shield) return refuse();
  // A click that a key made has no count.
  if (!(target instanceof Element) || !detail || target.closest("[data-repeats]")) return;
  finger = { x: clientX, y: clientY };
  const control = target.closest("button");
  if (!control && !target.matches("dialog")) return;
  // The next question's buttons may lie anywhere in the row.
  const box = (control?.closest(".actions") ?? control)?.getBoundingClientRect() ?? new DOMRect(clientX, clientY);
  const reach = control?.matches(".spot") ? 0 : 30;
  const left = Math.min(box.left - MARGIN, clientX - reach);
  const top = Math.min(box.top - MARGIN, clientY - reach);
  const width = Math.max(box.right + MARGIN, clientX + reach) - left;
  const height = Math.max(box.bottom + MARGIN, clientY + reach) - top;
  Object.assign(shield.style, { translate: `${left}px ${top}px`, width: `${width}px`, height: `${height}px` });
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
    if (!event.repeat) refuse();
  } else {
    finger = undefined;
    pressed(key);
  }
}

export function guardAgainstRepeats() {
  // It measures the control before the click has redrawn it.
  addEventListener("click", onClick, { capture: true });
  // The click may have opened or closed a dialog.
  addEventListener("click", cover);
  addEventListener("keydown", onKeyDown, { capture: true });
  // A swallowed tap must not take the keyboard from its control.
  shield.addEventListener("mousedown", (event) => event.preventDefault());
}

/** Tells that new controls have appeared. */
export function controlsChanged() {
  if (performance.now() - last.at < ANSWER_MS) raise(FRESH_MS);
}

/** @param {Element} control Whether another tap like the last would land on it. */
export function isUnderFinger(control) {
  if (!finger) return false;
  const [{ left, right, top, bottom }, { x, y }] = [control.getBoundingClientRect(), finger];
  return x >= left - MARGIN && x <= right + MARGIN && y >= top - 1 && y <= bottom + 1;
}

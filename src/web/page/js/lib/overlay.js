// What appears above a screen: dialogs and passing notices.

/** @import { Child } from "./dom.js" */

import { noteDialog } from "./address.js";
import { button, find, fixture, h } from "./dom.js";
import { t } from "./words.js";

/** The event that a screen gets when a dialog over it has closed. */
export const UNCOVERED = "uncovered";

const TOAST_MS = 5000;
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  fixture("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fixture("toast").replaceChildren(), TOAST_MS);
}

/**
 * Opens a dialog that Escape, its cross or a click beside it closes.
 * @param {string} title
 * @param {Child[]} content
 */
export function dialog(title, ...content) {
  const close = button("close", "×", () => box.close(), { class: "close", "aria-label": t("Close", "Chiudi") });
  /** @type {HTMLDialogElement} */
  const box = h(
    "dialog",
    { "aria-label": title },
    h("div", { class: "dialog-head" }, h("h2", {}, title), close),
    h("div", { class: "dialog-body", tabindex: 0 }, ...content),
  );
  box.addEventListener("click", (event) => event.target === box && box.close());
  const opener = document.activeElement?.getAttribute("data-key") ?? "";
  box.addEventListener("close", () => {
    box.remove();
    noteDialog(Boolean(openDialog()));
    // The header's button that opened it may have been redrawn since.
    find(fixture("header"), `[data-key="${CSS.escape(opener)}"]`)?.focus();
    fixture("screen").firstElementChild?.dispatchEvent(new Event(UNCOVERED));
  });
  document.body.append(box);
  box.showModal();
  noteDialog(true);
  return box;
}

export function openDialog() {
  return /** @type {HTMLDialogElement | null} */ (find(document, "dialog[open]"));
}

export function closeDialog() {
  openDialog()?.close();
  noteDialog(Boolean(openDialog()));
}

/** Closes a question of `confirm`'s, once it no longer applies. */
export function withdrawQuestion() {
  if (openDialog()?.matches(".question")) closeDialog();
}

/** Waits until no dialog covers the screen. */
export async function uncovered() {
  while (openDialog()) await new Promise((resolve) => openDialog()?.addEventListener("close", resolve));
}

/**
 * Asks before something that cannot be undone.
 * @param {string} title
 * @param {string} text
 * @param {Record<string, {label: string, action: () => void, isSafe?: boolean}>} choices By key.
 */
export function confirm(title, text, choices, stay = t("Keep playing", "Continua a giocare")) {
  const buttons = Object.entries(choices).map(([key, { label, action, isSafe }]) => {
    const choose = () => {
      box.close();
      action();
    };
    return button(key, label, choose, { class: !isSafe && "danger" });
  });
  const cancel = button("cancel", stay, () => box.close());
  const box = dialog(title, h("p", {}, text), h("div", { class: "row" }, cancel, ...buttons));
  box.classList.add("question");
}

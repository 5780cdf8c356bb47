// What appears above a screen: dialogs and passing notices.

/** @import { Child } from "./dom.js" */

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
    // The header's button that opened it may have been redrawn since.
    find(fixture("header"), `[data-key="${CSS.escape(opener)}"]`)?.focus();
    fixture("screen").firstElementChild?.dispatchEvent(new Event(UNCOVERED));
  });
  document.body.append(box);
  box.showModal();
  return box;
}

export function openDialog() {
  return /** @type {HTMLDialogElement | null} */ (find(document, "dialog[open]"));
}

/** Waits until no dialog covers the screen. */
export async function uncovered() {
  while (openDialog()) await new Promise((resolve) => openDialog()?.addEventListener("close", resolve));
}

/**
 * Asks before something that cannot be undone.
 * @param {string} title
 * @param {string} text
 * @param {Record<string, {label: string, action: () => void}>} choices By key.
 */
export function confirm(title, text, choices) {
  const buttons = Object.entries(choices).map(([key, { label, action }]) => {
    const choose = () => {
      box.close();
      action();
    };
    return button(key, label, choose, { class: "danger" });
  });
  const cancel = button("cancel", t("Keep playing", "Continua a giocare"), () => box.close());
  const box = dialog(title, h("p", {}, text), h("div", { class: "row" }, cancel, ...buttons));
}

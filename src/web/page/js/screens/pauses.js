// The screens that stand between a visitor and the rest: a review that is on its way, and a player in another tab.

/** @import { Screen } from "../app.js" */
/** @import { Child } from "../lib/dom.js" */

import { card } from "../lib/cards.js";
import { button, h, redraw } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @param {() => Child[]} content */
function pause(content) {
  const root = h("div", { class: "page narrow" });
  const fan = h("div", { class: "fan shuffling" }, ...["?", "?", "?"].map(card));
  return { root, refresh: () => redraw(root, fan, h("section", { class: "panel" }, ...content())) };
}

/**
 * @param {() => void} back
 * @returns {Screen}
 */
export function loadingScreen(back) {
  const content = () => [
    h("h1", { role: "status" }, t("Studying the game…", "Studio la partita…")),
    button("close-review", t("Cancel", "Annulla"), back, { class: "quiet" }),
  ];
  return { ...pause(content), back };
}

/**
 * @param {() => void} here
 * @param {() => void} second
 * @returns {Screen}
 */
export function elsewhereScreen(here, second) {
  return pause(() => [
    h("h1", {}, t("You are here in another tab", "Sei già qui in un'altra scheda")),
    h(
      "p",
      {},
      t(
        "You can go on in this tab, with your seat and your games, or let this tab be someone else.",
        "Puoi continuare in questa scheda, con il tuo posto e le tue partite, o lasciarla a un altro giocatore.",
      ),
    ),
    button("reclaim", t("Go on here", "Continua qui"), here, { class: "primary" }),
    button("second-player", t("Be a second player", "Entra come secondo giocatore"), second),
  ]);
}

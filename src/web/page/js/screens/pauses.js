// The screens that stand between a visitor and the rest: a review that is on its way, a player who is
// elsewhere, and one who comes from another device.

/** @import { Screen } from "../app.js" */
/** @import { Game } from "../games.js" */
/** @import { Child } from "../lib/dom.js" */

import { card } from "../lib/cards.js";
import { button, h, redraw } from "../lib/dom.js";
import { t } from "../lib/words.js";

/**
 * A panel under a fan of cards, which are being shuffled unless they are a game's emblem.
 * @param {() => Child[]} content
 * @param {string} kind A class for the screen.
 * @param {Game} [game]
 */
export function pause(content, kind = "", game) {
  const root = h("div", { class: `page narrow ${kind}` });
  const fan = h("div", { class: `fan ${game?.name ?? "shuffling"}` }, ...(game?.emblem ?? ["?", "?", "?"]).map(card));
  return { root, game, refresh: () => redraw(root, fan, h("section", { class: "panel" }, ...content())) };
}

/** @param {() => void} decline */
export function notNow(decline) {
  return button("decline", t("Not now", "Non ora"), decline, { class: "quiet" });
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
    h(
      "h1",
      {},
      t("You are here in another tab or on another device", "Sei già qui in un'altra scheda o su un altro dispositivo"),
    ),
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

/**
 * Anyone could send such a link, so it does nothing unasked.
 * @param {string} name
 * @param {() => void} accept
 * @param {() => void} decline
 * @returns {Screen}
 */
export function arrivalScreen(name, accept, decline) {
  return pause(() => [
    h("h1", {}, name ? t(`Go on here as ${name}?`, `Continui qui come ${name}?`) : t("Go on here?", "Continui qui?")),
    h(
      "p",
      {},
      t(
        "This link brings a seat and past games from another device. Accept it only if you made it yourself.",
        "Questo link porta un posto e delle partite da un altro dispositivo. Accettalo solo se l'hai creato tu.",
      ),
    ),
    button("arrive", t("Go on here", "Continua qui"), accept, { class: "primary" }),
    notNow(decline),
  ]);
}

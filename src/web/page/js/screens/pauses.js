// The screens that stand between a visitor and the rest: something that is on its way, a player who is
// elsewhere, and one who comes from another device.

/** @import { Screen } from "../app.js" */
/** @import { Game } from "../games.js" */
/** @import { Child } from "../lib/dom.js" */

import { card } from "../lib/cards.js";
import { button, h, redraw } from "../lib/dom.js";
import { guests } from "../lib/identity.js";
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
 * @param {string} title
 * @param {() => void} back
 * @returns {Screen}
 */
export function loadingScreen(title, back) {
  const content = () => [
    h("h1", { role: "status" }, title),
    button("close-review", t("Cancel", "Annulla"), back, { class: "quiet" }),
  ];
  return { ...pause(content), back };
}

/** @typedef {(isGuest: boolean, token?: string) => void} Become Goes on as another of this browser's players. */

/**
 * @param {ReturnType<typeof guests>} some
 * @param {Become} become
 */
export function guestButtons(some, become) {
  return some.map(({ token, name }, at) => {
    const who = name || t(`guest ${at + 1}`, `ospite ${at + 1}`);
    return button(`guest-${at}`, t(`Go on as ${who}`, `Continua come ${who}`), () => become(true, token));
  });
}

/**
 * @param {() => void} here
 * @param {Become} become
 * @returns {Screen}
 */
export function elsewhereScreen(here, become) {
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
        "You can go on in this tab, with your games, or let a guest use it.",
        "Puoi continuare in questa scheda, con le tue partite, o lasciarla a un ospite.",
      ),
    ),
    button("reclaim", t("Go on here", "Continua qui"), here, { class: "primary" }),
    ...guestButtons(guests(), become),
    button("second-player", t("Be a new guest", "Entra come nuovo ospite"), () => become(true)),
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
    h("h1", {}, name ? t(`Are you ${name}?`, `Sei ${name}?`) : t("Is this link yours?", "Questo link è tuo?")),
    h(
      "p",
      {},
      t(
        "This link makes two devices one player for good, with the games of both. Accept it only if you made it yourself.",
        "Questo link unisce per sempre due dispositivi in un solo giocatore, con le partite di entrambi. Accettalo solo se l'hai creato tu.",
      ),
    ),
    button("arrive", t("Link the devices", "Collega i dispositivi"), accept, { class: "primary" }),
    notNow(decline),
  ]);
}

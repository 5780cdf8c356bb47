// The home screen's two lists: the tables on the server, and the player's finished games.

/** @import { Listing, PastGame } from "../protocol.js" */

import { gameNamed } from "../games.js";
import { button, h } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { recordedName, t } from "../lib/words.js";
import { headline, reason } from "../table/verdict.js";

/**
 * @param {Listing[]} listings
 * @param {(listing: Listing) => void} enter
 */
export function tableList(listings, enter) {
  const rows = listings.map((listing) => {
    const { code, game, rules, players, open } = listing;
    const [key, label] = open ? ["join", t("Join", "Siediti")] : ["watch", t("Watch", "Guarda")];
    const action = button(`${key}-${code}`, label, () => enter(listing), { class: open && "primary" });
    return row(players.join(" – "), gameNamed(game).describe(rules), action);
  });
  const nobody = t("Nobody is here yet. Open the first table.", "Non c'è ancora nessuno. Apri il primo tavolo.");
  return rows.length ? h("ul", { class: "list tables" }, ...rows) : h("p", { class: "muted" }, nobody);
}

/**
 * @param {PastGame[]} games
 * @param {(record: string, seat: number) => void} review
 */
export function pastGames(games, review) {
  const dates = new Intl.DateTimeFormat(settings.lang, { dateStyle: "medium", timeStyle: "short" });
  const rows = games.map(({ game, players, seat, result, ended, record }) =>
    row(
      `${headline(result, players.map(recordedName), null)} · ${reason(result, players.map(recordedName))}`,
      `${gameNamed(game).title}, ${dates.format(ended * 1000)}`,
      button(record, t("Review", "Rivedi"), () => review(record, seat)),
    ),
  );
  return h("ul", { class: "list history" }, ...rows);
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {HTMLElement} action
 */
function row(title, detail, action) {
  action.ariaLabel = `${action.textContent}: ${title}`;
  return h("li", {}, h("span", {}, h("strong", {}, title), h("span", { class: "muted" }, detail)), action);
}

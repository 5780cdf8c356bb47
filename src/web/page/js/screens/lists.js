// The home screen's lists: the tables on the server, and the player's games.

/** @import { Listing, PastGame } from "../protocol.js" */

import { gameNamed } from "../games.js";
import { button, h, redraw } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { levelName, recordedNames, t } from "../lib/words.js";
import { LEVELS } from "../protocol.js";
import { headline, reason } from "../table/verdict.js";

/** How long the row of a table that has gone stays empty, before another may take it. */
const VACANT_MS = 4000;
/** As many games as the server lists. */
export const LISTED_GAMES = 100;

/** The tables on the server. A row never moves, so a finger on its way finds the table that it set out for. */
export class TableList {
  root = h("div");
  /** @type {{listing: Listing, gone?: number}[]} */
  #rows = [];
  /** @type {Set<string>} The codes of tables that are not to be shown. */
  hidden = new Set();
  #timer = 0;
  #enter;

  /** @param {(listing: Listing) => void} enter */
  constructor(enter) {
    this.#enter = enter;
  }

  /** @param {Listing[]} listings */
  update(listings) {
    const [now, fresh] = [performance.now(), new Map(listings.map((listing) => [listing.code, listing]))];
    for (const code of this.hidden) fresh.delete(code);
    const isFree = (/** @type {{gone?: number}} */ { gone = now }) => now - gone > VACANT_MS;
    this.#rows = this.#rows.map(({ listing, gone = now }) => {
      const still = fresh.get(listing.code);
      fresh.delete(listing.code);
      return still ? { listing: still } : { listing, gone };
    });
    for (const listing of fresh.values()) {
      const free = this.#rows.findIndex(isFree);
      this.#rows[free < 0 ? this.#rows.length : free] = { listing };
    }
    while (this.#rows.slice(-1).some(isFree)) this.#rows.pop();
    this.draw();
    clearTimeout(this.#timer);
    if (this.#rows.some(({ gone }) => gone)) this.#timer = setTimeout(() => this.tidy(), VACANT_MS);
  }

  /** Drops the rows of tables that have gone. */
  tidy() {
    this.#rows = this.#rows.filter(({ listing, gone }) => gone === undefined && !this.hidden.has(listing.code));
    this.draw();
  }

  draw() {
    const rows = this.#rows.map(({ listing, gone }) => {
      const { code, game, rules, players, open } = listing;
      const [key, label] = open ? ["join", t("Join", "Siediti")] : ["watch", t("Watch", "Guarda")];
      const action =
        gone === undefined
          ? button(`${key}-${code}`, label, () => this.#enter(listing), { class: open && "primary" })
          : button(`gone-${code}`, t("Gone", "Chiuso"), undefined);
      return row(recordedNames(players).join(" – "), gameNamed(game).describe(rules), action);
    });
    const nobody = t("Nobody is here yet. Open the first table.", "Non c'è ancora nessuno. Apri il primo tavolo.");
    const scrolled = this.root.firstElementChild?.scrollTop ?? 0;
    redraw(this.root, rows.length ? h("ul", { class: "list tables" }, ...rows) : h("p", { class: "muted" }, nobody));
    this.root.firstElementChild?.scrollTo(0, scrolled);
  }
}

/**
 * The player's wins, draws and losses against each level at one game, to stand under the levels' buttons.
 * @param {PastGame[]} past
 * @param {string} game
 */
export function levelRecords(past, game) {
  const games = past.filter((played) => played.game === game && played.bot);
  const cells = LEVELS.map((level) => {
    const count = (/** @type {number | null} */ winner) =>
      games.filter(({ bot, result }) => bot === level && result.winner === winner).length;
    const [won, drawn, lost] = [0, null, 1].map(count);
    const draws = drawn ? t(`, ${drawn}\u00a0drawn`, `, pari\u00a0${drawn}`) : "";
    const words = t(`${won}\u00a0won, ${lost}\u00a0lost`, `vinte\u00a0${won}, perse\u00a0${lost}`) + draws;
    return h("span", { "data-level": level }, h("span", { class: "unseen" }, `${levelName(level)}: `), words);
  });
  const scope = t(`Of your latest ${LISTED_GAMES} games.`, `Delle tue ultime ${LISTED_GAMES} partite.`);
  if (!games.length) return [];
  return [
    h("p", { class: "row even records muted" }, ...cells),
    past.length >= LISTED_GAMES && h("p", { class: "muted centred" }, scope),
  ];
}

/**
 * @param {PastGame[]} games
 * @param {(record: string, reader: number | null) => void} review
 */
export function pastGames(games, review) {
  const dates = new Intl.DateTimeFormat(settings.lang, { dateStyle: "medium", timeStyle: "short" });
  const rows = games.map(({ game, players, seat, hot_seat, result, ended, record }) =>
    row(
      `${headline(result, recordedNames(players), null)}\n${reason(result, recordedNames(players))}`,
      `${gameNamed(game).title}, ${dates.format(ended * 1000)}`,
      button(record, t("Review", "Rivedi"), () => review(record, hot_seat ? null : seat)),
    ),
  );
  return h("ul", { class: "list history" }, ...rows);
}

/**
 * @param {Listing[]} games
 * @param {(code: string) => void} resume
 */
export function unfinishedGames(games, resume) {
  const rows = games.map(({ code, game, rules, players }) =>
    row(
      recordedNames(players).join(" – "),
      gameNamed(game).describe(rules),
      button(`resume-${code}`, t("Go on", "Continua"), () => resume(code), { class: "primary" }),
    ),
  );
  return h("ul", { class: "list unfinished" }, ...rows);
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

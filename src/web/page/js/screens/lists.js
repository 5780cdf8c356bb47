// The home screen's lists: the tables on the server, and the player's games.

/** @import { Attempt, KeptSeat, Listing, PastGame } from "../protocol.js" */

import { gameNamed } from "../games.js";
import { button, h, redraw } from "../lib/dom.js";
import { recall } from "../lib/memory.js";
import { settings } from "../lib/settings.js";
import { showChallenge } from "../lib/share.js";
import { levelName, playerName, recordedNames, t } from "../lib/words.js";
import { LEVELS } from "../protocol.js";
import { headline, outcome, reason, tryNumber, whoDidBetter } from "../table/verdict.js";

/** How long the row of a table that has gone stays empty, before another may take it. */
const VACANT_MS = 4000;
/** As many games as the server lists. */
export const LISTED_GAMES = 100;

/** The tables on the server. A row never moves, so a finger on its way finds the table that it set out for. */
export class TableList {
  root = h("div");
  /** @type {{listing: Listing, gone?: number}[]} */
  #rows = [];
  /** @type {Listing[]} */
  #listings = [];
  /** @type {string[]} The codes of the player's own tables, which are listed elsewhere. */
  own = [];
  #timer = 0;
  #enter;

  /** @param {(listing: Listing) => void} enter */
  constructor(enter) {
    this.#enter = enter;
  }

  update(listings = this.#listings) {
    this.#listings = listings;
    const shown = listings.filter(({ code }) => !this.own.includes(code) && !recall(code).isTurnedAway);
    const [now, fresh] = [performance.now(), new Map(shown.map((listing) => [listing.code, listing]))];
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
    if (this.#rows.some(({ gone }) => gone)) this.#timer = setTimeout(() => this.update(), VACANT_MS / 2);
  }

  /** Closes the gaps, while no finger can be on its way. */
  tidy() {
    this.#rows = [];
    this.update();
  }

  draw() {
    const rows = this.#rows.map(({ listing, gone }) => {
      const { code, game, rules, players, open } = listing;
      const [key, label] = open ? ["join", t("Join", "Siediti")] : ["watch", t("Watch", "Guarda")];
      const action =
        gone === undefined
          ? button(`${key}-${code}`, label, () => this.#enter(listing), { class: open && "primary" })
          : button(`gone-${code}`, t("Gone", "Chiuso"), undefined);
      const item = row(recordedNames(players).join(" – "), gameNamed(game).describe(rules), action);
      item.classList.toggle("vacant", gone !== undefined && performance.now() - gone > VACANT_MS);
      return item;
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
  const rows = games.map(({ game, players, seat, bot, hot_seat, result, ended, record }) =>
    row(
      `${headline(result, recordedNames(players), null)}\n${reason(result, recordedNames(players))}`,
      dated(game, ended),
      button(record, t("Review", "Rivedi"), () => review(record, hot_seat ? null : seat)),
      ...(bot ? [button(`challenge-${record}`, t("Challenge", "Sfida"), () => showChallenge(record))] : []),
    ),
  );
  return h("ul", { class: "list history" }, ...rows);
}

/** @param {Attempt[]} attempts */
export function comparisons(attempts) {
  const rows = attempts.map(({ game, names, results, own, earlier_tries, ended }) => {
    const line = (/** @type {number} */ side) => {
      const who = side === own ? t("You", "Tu") : playerName({ name: names[side], bot: null });
      return `${who}${side ? tryNumber(earlier_tries) : ""}: ${outcome(results[side])}`;
    };
    const other = playerName({ name: names[1 - own], bot: null });
    const better = whoDidBetter(gameNamed(game), [results[own], results[1 - own]], other);
    return row(`${better}\n${line(1)}\n${line(0)}`, dated(game, ended));
  });
  return h("ul", { class: "list comparisons", tabindex: 0 }, ...rows);
}

/**
 * @param {(Listing & Partial<KeptSeat>)[]} tables
 * @param {(code: string) => void} resume
 */
export function ownTables(tables, resume) {
  const rows = tables.map((table) => {
    const { code, game, rules, players, over, awaited, timed, your_turn, moves } = table;
    const label = over ? t("See it", "Vedi") : t("Go on", "Continua");
    // Two games against one opponent would look alike without this.
    const progress = moves && !over ? ` · ${t(`move ${moves + 1}`, `mossa ${moves + 1}`)}` : "";
    return row(
      recordedNames(players).join(" – "),
      `${standing(table)}${progress} · ${gameNamed(game).describe(rules)}`,
      button(`resume-${code}`, label, () => resume(code), { class: (awaited || timed || your_turn) && "primary" }),
    );
  });
  return h("ul", { class: "list unfinished" }, ...rows);
}

/** @param {Listing & Partial<KeptSeat>} table */
function standing({ open, over, awaited, timed, your_turn }) {
  if (open) return t("Waiting for a guest", "In attesa di un ospite");
  if (over) return awaited ? t("A rematch is offered", "Rivincita proposta") : t("Finished", "Finita");
  if (timed) return t("Your clock is running", "Il tuo tempo scorre");
  if (your_turn === undefined) return t("Unfinished", "In sospeso");
  return your_turn ? t("Your turn", "Tocca a te") : t("Not your turn", "Non tocca a te");
}

/**
 * @param {string} game
 * @param {number} seconds Unix time.
 */
function dated(game, seconds) {
  const dates = new Intl.DateTimeFormat(settings.lang, { dateStyle: "medium", timeStyle: "short" });
  return `${gameNamed(game).title}, ${dates.format(seconds * 1000)}`;
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {HTMLElement[]} actions
 */
function row(title, detail, ...actions) {
  for (const action of actions) action.ariaLabel = `${action.textContent}: ${title}`;
  const words = h("span", {}, h("strong", {}, title), h("span", { class: "muted" }, detail));
  return h("li", {}, words, h("div", {}, ...actions));
}

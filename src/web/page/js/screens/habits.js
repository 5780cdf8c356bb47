// Your play: its accuracy over time, and the habits that cost the most.

/** @import { Habit, Moment, PastGame, Progress } from "../protocol.js" */

import { GAMES, gameNamed } from "../games.js";
import { request } from "../lib/api.js";
import { button, h, redraw, svg } from "../lib/dom.js";
import { choice } from "../lib/fields.js";
import { remember, settings } from "../lib/settings.js";
import { said, t } from "../lib/words.js";

/**
 * @typedef {object} Doors
 * @property {() => void} close
 * @property {(game: string) => void} addUp Asks the server for the figures.
 * @property {(record: string, moment: Moment) => void} retry
 */

export class HabitsScreen {
  root = h("div", { class: "page narrow habits" });
  /** @type {PastGame[]} */
  #past = [];
  /** @type {Map<string, boolean>} By record, whether the server could study it. */
  #studied = new Map();
  /** @type {Map<string, Progress | null>} By game. One that has been asked for has null until the answer. */
  #figures = new Map();
  #isStudying = false;
  #doors;

  /** @param {Doors} doors */
  constructor(doors) {
    this.#doors = doors;
    this.back = doors.close;
  }

  get game() {
    return gameNamed(settings.game);
  }

  /** @param {PastGame[]} past */
  recall(past) {
    // On a shared device, nothing tells which seat was the owner's.
    this.#past = past.filter(({ hot_seat }) => !hot_seat);
    for (const [record, isStudied] of this.#studied) if (!isStudied) this.#studied.delete(record);
    this.#figures.clear();
    if (this.root.isConnected) this.refresh();
  }

  /** @param {{game: string, figures: Progress | null}} account */
  take({ game, figures }) {
    // What was asked for before the latest history may lack a game.
    if (!this.#figures.has(game)) return;
    this.#figures.set(game, figures);
    if (this.root.isConnected) this.refresh();
  }

  refresh() {
    const games = this.#past.filter(({ game }) => game === settings.game).toReversed();
    const studied = games.filter(({ record }) => this.#studied.get(record));
    const next = games.findLast(({ record }) => !this.#studied.has(record));
    const figures = this.#figures.get(settings.game);
    if (next) this.#study(next.record);
    else if (studied.length && figures === undefined) {
      this.#figures.set(settings.game, null);
      this.#doors.addUp(settings.game);
    }
    const share = t(`${studied.length} of ${games.length}`, `${studied.length} su ${games.length}`);
    const status =
      (next && t(`Studying your games: ${share}…`, `Studio le tue partite: ${share}…`)) ||
      (studied.length < games.length && t(`Games that could be loaded: ${share}.`, `Partite caricate: ${share}.`)) ||
      (!games.length && t("Finish a game, and come back here.", "Finisci una partita e torna qui."));
    const titles = Object.fromEntries(GAMES.map((game) => [game.name, game.title]));
    const choose = (/** @type {string} */ game) => {
      remember({ game });
      this.refresh();
    };
    redraw(
      this.root,
      h(
        "section",
        { class: "panel" },
        h(
          "div",
          { class: "row apart" },
          h("h1", {}, t("Your play", "Il tuo gioco")),
          button("close-habits", t("Close", "Chiudi"), this.back),
        ),
        choice("studied", t("Game", "Gioco"), titles, settings.game, choose),
        status && h("p", { class: "muted", role: "status" }, status),
        ...(figures ? [results(figures), ...accuracy(figures), ...this.#habits(figures)] : []),
      ),
    );
  }

  /** @param {string} record */
  async #study(record) {
    if (this.#isStudying) return;
    this.#isStudying = true;
    this.#studied.set(record, Boolean(await request(`${record}/verdict`)));
    this.#isStudying = false;
    if (this.root.isConnected) this.refresh();
  }

  /** @param {Progress} progress */
  #habits({ habits, recent }) {
    const item = (/** @type {Habit} */ { remedy, games, record, seat, round, ply }) => {
      const evidence = t(
        `This cost you in ${games} of your last ${recent} games with a bar.`,
        `Ti è costato in ${games} delle tue ultime ${recent} partite con una barra.`,
      );
      const retry = () => this.#doors.retry(record, { seat, round, ply });
      const practise = button(`position-${record}-${round}-${ply}`, t("Try one again", "Riprova una mossa"), retry);
      return h("li", {}, h("strong", {}, said(remedy)), h("p", { class: "muted" }, evidence), practise);
    };
    const none = t(
      "No mistake has come back in three of your recent games.",
      "Nessun errore è tornato in tre delle tue partite recenti.",
    );
    if (recent < 3) return [];
    return [
      h("h2", {}, t("What to work on", "Su che cosa lavorare")),
      habits.length ? h("ol", {}, ...habits.map(item)) : h("p", {}, none),
    ];
  }
}

/** @param {Progress} progress */
function results({ results: [won, drawn, lost] }) {
  const draws = drawn ? t(`, drawn: ${drawn}`, `, pari: ${drawn}`) : "";
  return h("p", {}, `${t(`Games won: ${won}, lost: ${lost}`, `Partite vinte: ${won}, perse: ${lost}`)}${draws}.`);
}

/** @param {Progress} progress */
function accuracy({ accuracies, levels, scale, trend }) {
  const title = h("h2", {}, t("Your accuracy", "La tua precisione"));
  if (!accuracies.length) {
    const why = t(
      "So far, too few of your moves have mattered to give one.",
      "Finora le tue mosse che contavano sono troppo poche per darne una.",
    );
    return [title, h("p", {}, why)];
  }
  const outOf100 = (/** @type {number} */ share) => Math.round(100 * share);
  const mean = outOf100(accuracies.reduce((sum, accuracy) => sum + accuracy) / accuracies.length);
  const [before, lately] = [trend?.before ?? 0, trend?.lately ?? 0].map(outOf100);
  const change = t(`from ${before} at first to ${lately} lately`, `da ${before} all'inizio a ${lately} di recente`);
  const finding =
    (!trend &&
      t("A trend takes ten games with an accuracy.", "Per una tendenza servono dieci partite con una precisione.")) ||
    (!trend?.clear && t(`It went ${change}, which may be chance.`, `È passata ${change}, ma può essere un caso.`)) ||
    (lately > before
      ? t(`You are improving: ${change}.`, `Stai migliorando: ${change}.`)
      : t(`It has fallen ${change}.`, `È scesa ${change}.`));
  const average = t(`On average it is ${mean} out of 100.`, `In media è ${mean} su 100.`);
  return [
    title,
    h("p", {}, `${average} ${finding}`),
    chart(accuracies, levels),
    h("p", { class: "muted" }, said(scale)),
  ];
}

/**
 * @param {number[]} accuracies Each game's, the oldest first.
 * @param {number[]} levels Out of 100.
 */
function chart(accuracies, levels) {
  const columns = Math.max(accuracies.length, 10);
  const bars = accuracies.map((accuracy, at) => `M${at + 0.15},100V${100 - Math.max(100 * accuracy, 1)}h0.7V100z`);
  const rules = levels.map((level) => `M0,${100 - level}H${columns}`);
  const frame = { viewBox: `0 0 ${columns} 100`, preserveAspectRatio: "none" };
  const caption = t(
    "A bar for each game that had enough choices, from the oldest. From the lowest, the lines are the averages of Easy, Medium and Hard.",
    "Una barra per ogni partita con abbastanza scelte, dalla prima. Dal basso, le linee sono le medie dei bot facile, medio e difficile.",
  );
  return h(
    "figure",
    {},
    h(
      "div",
      { class: "bars", "aria-hidden": "true" },
      h("div", { class: "scale" }, ...[100, 50, 0].map((mark) => h("span", {}, String(mark)))),
      svg("svg", frame, svg("path", { d: bars.join("") }), svg("path", { class: "rule", d: rules.join("") })),
    ),
    h("figcaption", { class: "muted" }, caption),
  );
}

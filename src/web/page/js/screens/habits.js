// Your play: the results without the luck, whether they are getting better, and the costliest habits.

/** @import { Figures, Leak, PastGame, Summary } from "../protocol.js" */

import { GAMES, gameNamed } from "../games.js";
import { request } from "../lib/api.js";
import { button, h, redraw, svg } from "../lib/dom.js";
import { choice } from "../lib/fields.js";
import { remember, settings } from "../lib/settings.js";
import { percent, pp, t, whatPpMeans } from "../lib/words.js";

/**
 * @typedef {object} Doors
 * @property {() => void} close
 * @property {(game: string) => void} addUp Asks the server for the figures.
 * @property {(record: string, seat: number, round: number, ply: number) => void} review
 */

const HABITS = 3;
const POSITIONS = 3;
/** A smaller cost is not worth trying again. */
const LEAST_COST = 0.02;
/** With fewer games, the server gives no trend. */
const FEWEST_GAMES = 10;

export class HabitsScreen {
  root = h("div", { class: "page narrow habits" });
  /** @type {PastGame[]} */
  #past = [];
  /** @type {Map<string, Summary | undefined>} By record. One that could not be loaded has none. */
  #summaries = new Map();
  /** @type {Map<string, Figures | null>} By game. One that has been asked for has null until the answer. */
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
    for (const [record, summary] of this.#summaries) if (!summary) this.#summaries.delete(record);
    this.#figures.clear();
    if (this.root.isConnected) this.refresh();
  }

  /** @param {{game: string, figures: Figures | null}} account */
  take({ game, figures }) {
    // What was asked for before the latest history may lack a game.
    if (!this.#figures.has(game)) return;
    this.#figures.set(game, figures);
    if (this.root.isConnected) this.refresh();
  }

  refresh() {
    const games = this.#past.filter(({ game }) => game === settings.game).toReversed();
    const studied = games.flatMap(({ record, seat }) => this.#summaries.get(record)?.cost[seat] ?? []);
    const next = games.findLast(({ record }) => !this.#summaries.has(record));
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
        ...(figures ? [...results(figures), ...trend(figures, studied), ...this.#habits(figures.leaks)] : []),
      ),
    );
  }

  /** @param {string} record */
  async #study(record) {
    if (this.#isStudying) return;
    this.#isStudying = true;
    this.#summaries.set(record, await request(`${record}/summary`));
    this.#isStudying = false;
    if (this.root.isConnected) this.refresh();
  }

  /** @param {Leak[]} leaks */
  #habits(leaks) {
    const costliest = leaks.filter(({ cost }) => cost >= 0.005).slice(0, HABITS);
    const items = costliest.map(({ kind, kind_in_italian, times, cost, examples }) => {
      const worst = examples.filter(({ cost }) => cost >= LEAST_COST).slice(0, POSITIONS);
      const positions = worst.map(({ record, seat, round, ply, cost }) => {
        const label = t(`See it (−${pp(cost)})`, `Vedi (−${pp(cost)})`);
        return button(`position-${record}-${round}-${ply}`, label, () => this.#doors.review(record, seat, round, ply));
      });
      const toll = t(`It costs ${pp(cost)} a game. Times: ${times}.`, `Costa ${pp(cost)} a partita. Volte: ${times}.`);
      const name = h("strong", {}, t(kind, kind_in_italian));
      return h("li", {}, name, h("p", { class: "muted" }, toll), h("div", { class: "row" }, ...positions));
    });
    const key = t(
      "Your moves are compared with those of a strong bot, the reference. Open a position to try it again.",
      "Le tue mosse sono confrontate con quelle di un bot forte, il riferimento. Apri una posizione per riprovarla.",
    );
    return [
      h("h2", {}, t("Your costliest habits", "Le tue abitudini più costose")),
      h("p", { class: "muted" }, `${key} ${whatPpMeans()}`),
      items.length ? h("ol", {}, ...items) : h("p", {}, t("None has cost you much.", "Nessuna ti è costata molto.")),
    ];
  }
}

/** @param {Figures} figures */
function results({ games, score, adjusted, adjusted_ci }) {
  const [low, high] = adjusted_ci.map(percent);
  const doubt = t(
    `The second figure may be anywhere from ${low} to ${high}.`,
    `La seconda cifra può valere da ${low} a ${high}.`,
  );
  const figure = (/** @type {string} */ value, /** @type {string} */ label) =>
    h("p", {}, h("strong", {}, value), label);
  return [
    h("h2", {}, t("Your results", "I tuoi risultati")),
    h(
      "div",
      { class: "beside" },
      figure(percent(score), t("won", "vinte")),
      figure(percent(adjusted), t("without the luck", "senza la fortuna")),
    ),
    h(
      "p",
      { class: "muted" },
      t(`Games: ${games}. A draw counts half. `, `Partite: ${games}. Un pari vale mezza. `) + doubt,
    ),
  ];
}

/**
 * @param {Figures} figures
 * @param {number[]} costs Each game's, the oldest first.
 */
function trend({ trend: [before, now] }, costs) {
  const title = h("h2", {}, t("Are you improving?", "Stai migliorando?"));
  if (!now) {
    return [
      title,
      h("p", {}, t(`It takes ${FEWEST_GAMES} games to tell.`, `Servono ${FEWEST_GAMES} partite per dirlo.`)),
    ];
  }
  const isClear = now.cost_ci[1] < before.cost_ci[0] || now.cost_ci[0] > before.cost_ci[1];
  const answers = t(["Yes.", "No.", "It is too early to say."], ["Sì.", "No.", "È presto per dirlo."]);
  const [then, lately] = [before, now].map(({ cost }) => pp(Math.max(cost, 0)));
  const figures = t(
    `Your mistakes cost ${then} a game at first, and ${lately} lately.`,
    `I tuoi errori costavano ${then} a partita all'inizio, e ${lately} di recente.`,
  );
  const highest = Math.max(...costs, 0.01);
  const bars = costs.map((cost, at) => `M${at + 0.1},1v${-Math.max(cost / highest, 0.02)}h0.8V1z`);
  const label = t(
    "What mistakes cost in each game, from the oldest",
    "Il costo degli errori in ogni partita, dalla prima",
  );
  const chart = { class: "bars", viewBox: `0 0 ${costs.length} 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return [
    title,
    h("p", {}, `${answers[isClear ? Number(now.cost > before.cost) : 2]} ${figures}`),
    h("figure", {}, svg("svg", chart, svg("path", { d: bars.join("") })), h("figcaption", { class: "muted" }, label)),
  ];
}

// Your play: the results without the luck, whether they are getting better, and the costliest habits.

/** @import { Leak, PastGame, Summary } from "../protocol.js" */

import { GAMES, gameNamed } from "../games.js";
import { request } from "../lib/api.js";
import { button, h, redraw, svg } from "../lib/dom.js";
import { choice } from "../lib/fields.js";
import { remember, settings } from "../lib/settings.js";
import { percent, pp, t, whatPpMeans } from "../lib/words.js";

/** @typedef {PastGame & {summary: Summary}} Studied */

/**
 * @typedef {object} Doors
 * @property {() => void} close
 * @property {(record: string, seat: number, round: number, ply: number) => void} review
 */

const HABITS = 3;
const POSITIONS = 3;
/** A smaller cost is not worth trying again. */
const LEAST_COST = 0.02;
/** With fewer games, nothing can be said of a trend or a margin. */
const FEWEST_GAMES = 6;

export class HabitsScreen {
  root = h("div", { class: "page narrow habits" });
  /** @type {PastGame[]} */
  #past = [];
  /** @type {Map<string, Summary | undefined>} By record. One that could not be loaded has none. */
  #summaries = new Map();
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
    if (this.root.isConnected) this.refresh();
  }

  refresh() {
    const games = this.#past.filter(({ game }) => game === settings.game).toReversed();
    const studied = games.flatMap((game) => {
      const summary = this.#summaries.get(game.record);
      return summary ? [{ ...game, summary }] : [];
    });
    const next = games.findLast(({ record }) => !this.#summaries.has(record));
    if (next) this.#study(next.record);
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
        ...(next || !studied.length ? [] : [...results(studied), ...trend(studied), ...this.#habits(studied)]),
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

  /** @param {Studied[]} games */
  #habits(games) {
    /** @type {Map<string, (Leak & {game: Studied})[]>} */
    const kinds = new Map();
    for (const game of games) {
      for (const leak of game.summary.leaks.filter(({ seat }) => seat === game.seat)) {
        kinds.set(leak.kind[0], [...(kinds.get(leak.kind[0]) ?? []), { ...leak, game }]);
      }
    }
    const habits = [...kinds.values()].map((leaks) => ({
      leaks,
      cost: sum(leaks.map(({ cost }) => cost)) / games.length,
    }));
    const costliest = habits.filter(({ cost }) => cost >= 0.005).sort((a, b) => b.cost - a.cost);
    const items = costliest.slice(0, HABITS).map(({ leaks, cost }) => {
      const times = sum(leaks.map(({ times }) => times));
      const worst = leaks.filter(({ worst }) => worst.cost >= LEAST_COST).sort((a, b) => b.worst.cost - a.worst.cost);
      const positions = worst.slice(0, POSITIONS).map(({ game, worst }) => {
        const show = () => this.#doors.review(game.record, game.seat, worst.round, worst.ply);
        const label = t(`See it (−${pp(worst.cost)})`, `Vedi (−${pp(worst.cost)})`);
        return button(`position-${game.record}-${worst.round}-${worst.ply}`, label, show);
      });
      const toll = t(`It costs ${pp(cost)} a game. Times: ${times}.`, `Costa ${pp(cost)} a partita. Volte: ${times}.`);
      const kind = h("strong", {}, t(leaks[0].kind[0], leaks[0].kind[1]));
      return h("li", {}, kind, h("p", { class: "muted" }, toll), h("div", { class: "row" }, ...positions));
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

/** @param {number[]} values */
function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** @param {number[]} values Their mean, and how far a 95 % interval reaches from it. */
function estimate(values) {
  const count = values.length;
  const mean = sum(values) / count;
  const variance = sum(values.map((value) => (value - mean) ** 2)) / (count - 1);
  // This is close to Student's t, and never below it.
  return { mean, margin: (1.96 + 5 / (count - 1)) * Math.sqrt(variance / count) };
}

/** @param {Studied[]} games */
function results(games) {
  const scores = games.map(({ result, seat }) => (result.winner === null ? 0.5 : Number(result.winner === seat)));
  const { mean, margin } = estimate(games.map(({ summary, seat }, at) => scores[at] - summary.luck[seat]));
  const [score, fair] = [estimate(scores).mean, Math.min(Math.max(mean, 0), 1)].map(percent);
  const doubt =
    games.length < FEWEST_GAMES
      ? t("So few games can only give a rough idea.", "Così poche partite danno solo un'idea.")
      : t(`The second figure may be off by ${pp(margin)}.`, `La seconda cifra può sbagliare di ${pp(margin)}.`);
  const figure = (/** @type {string} */ value, /** @type {string} */ label) =>
    h("p", {}, h("strong", {}, value), label);
  return [
    h("h2", {}, t("Your results", "I tuoi risultati")),
    h(
      "div",
      { class: "beside" },
      figure(score, t("won", "vinte")),
      figure(fair, t("without the luck", "senza la fortuna")),
    ),
    h(
      "p",
      { class: "muted" },
      t(`Games: ${games.length}. A draw counts half. `, `Partite: ${games.length}. Un pari vale mezza. `) + doubt,
    ),
  ];
}

/** @param {Studied[]} games The oldest first. */
function trend(games) {
  const title = h("h2", {}, t("Are you improving?", "Stai migliorando?"));
  if (games.length < FEWEST_GAMES) {
    return [
      title,
      h("p", {}, t(`It takes ${FEWEST_GAMES} games to tell.`, `Servono ${FEWEST_GAMES} partite per dirlo.`)),
    ];
  }
  const costs = games.map(({ summary, seat }) => summary.cost[seat]);
  const half = Math.floor(costs.length / 2);
  const [before, now] = [costs.slice(0, half), costs.slice(half)].map(estimate);
  const isClear = Math.abs(now.mean - before.mean) > Math.hypot(before.margin, now.margin);
  const answers = t(["Yes.", "No.", "It is too early to say."], ["Sì.", "No.", "È presto per dirlo."]);
  const [then, lately] = [before, now].map(({ mean }) => pp(Math.max(mean, 0)));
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
    h("p", {}, `${answers[isClear ? Number(now.mean > before.mean) : 2]} ${figures}`),
    h("figure", {}, svg("svg", chart, svg("path", { d: bars.join("") })), h("figcaption", { class: "muted" }, label)),
  ];
}

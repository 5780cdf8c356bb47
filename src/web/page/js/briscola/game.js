// Briscola, as the page presents it.

/** @import { Face, Seat } from "../protocol.js" */

import { figure, valueFigures } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { narrate, t, theCard } from "../lib/words.js";
import { BriscolaBoard } from "./board.js";

/** @typedef {{cards: Face[], winner: Seat, points: number}} Trick */

/**
 * @typedef {object} Cards
 * @property {Face[][]} hands
 * @property {Face} trump
 * @property {number} stock
 * @property {Face | null} table
 * @property {number[]} points
 * @property {number[]} tricks
 * @property {Trick | null} last_trick
 */

/**
 * @typedef {{type: "deal", first: Seat, trump: Face}
 *   | {type: "lead", seat: Seat, card: Face}
 *   | {type: "trick", seat: Seat, card: Face, led: Face, winner: Seat, drawn: (Face | null)[]}} Event
 */

/** @typedef {import("../protocol.js").Step<Cards, Event>} Step */

/** @type {import("../games.js").Game} */
export const briscola = {
  name: "briscola",
  title: "Briscola",
  emblem: ["3s", "10c", "1d"],
  endsInShowdown: false,
  lead: ([own, theirs]) => own - theirs,
  pitch: () => t("Take tricks, and be the first past 60.", "Fai le prese e supera i 60 punti."),
  options: () => [],
  rules: () => ({}),
  describe: () => "Briscola",
  narrate: (step, names) => narrate(step, names, settings.score),
  isNews: () => true,
  isGlimpse: () => false,
  isExposure: () => false,
  hidesScore: () => !settings.score,
  decided: ({ board }, names) => {
    const name = names.find((_, seat) => board.points[seat] > 60);
    // Whoever hides the score wants to do the counting.
    return name && settings.score ? t(`${name} has reached 61.`, `${name} ha raggiunto 61.`) : null;
  },
  epilogue: () => [],
  moveName: theCard,
  board: (stage, move) => new BriscolaBoard(stage, move),
  primer: () => [
    h(
      "p",
      {},
      t(
        "Capture the cards that are worth points. There are 120 in all: 61 win, and 60 each is a draw.",
        "Prendi le carte che valgono punti. In tutto sono 120: con 61 vinci, 60 a testa è pari.",
      ),
    ),
    h("h3", {}, t("From the strongest down", "Dalla più forte in giù")),
    valueFigures({ "1c": 11, "3c": 10, "10c": 4, "9c": 3, "8c": 2 }),
    h("p", {}, t("Then 7, 6, 5, 4 and 2, which are worth nothing.", "Poi 7, 6, 5, 4 e 2, che non valgono nulla.")),
    h("h3", {}, t("A trick", "La presa")),
    h(
      "p",
      {},
      t(
        "One player leads, and the other answers with any card. The answer wins only if it is stronger in the same " +
          "suit, or a trump on another suit. Trumps are the suit of the card that lies face up under the stock.",
        "Uno apre e l'altro risponde con una carta qualsiasi. Chi risponde prende solo con una carta più forte dello " +
          "stesso seme, o con una briscola su un altro seme. La briscola è il seme della carta scoperta sotto il mazzo.",
      ),
    ),
    h(
      "div",
      { class: "figures" },
      figure("10d", t("is led", "apre")),
      figure("3d", t("wins: stronger", "prende: più forte")),
      figure("2s", t("wins if swords are trumps", "prende se è briscola")),
      figure("1b", t("loses: another suit", "perde: altro seme")),
    ),
    h(
      "p",
      {},
      t(
        "The winner draws first and leads next. The face-up card is drawn last, and all 20 tricks are played.",
        "Chi prende pesca per primo e apre. La carta scoperta si pesca per ultima, e si giocano tutte le 20 prese.",
      ),
    ),
  ],
};

// Cactus, as the page presents it.

/** @import { Face, Rules, Seat } from "../protocol.js" */

import { h } from "../lib/dom.js";
import { checkbox, choice } from "../lib/fields.js";
import { remember, settings } from "../lib/settings.js";
import { narrate, t } from "../lib/words.js";
import { CactusBoard } from "./board.js";
import { moveName } from "./choice.js";
import { primer } from "./primer.js";
import { epilogue } from "./sheet.js";

/** @typedef {{round: number, points: number[], totals: number[], halved: boolean[]}} SheetLine */

/**
 * @typedef {object} Cards
 * @property {Rules} rules
 * @property {number} round
 * @property {string} phase
 * @property {(Face | null)[][]} fields
 * @property {Face | null} drawn
 * @property {Face | null} pile
 * @property {number} stock
 * @property {Seat | null} caller
 * @property {number[]} totals
 * @property {SheetLine[]} sheet
 */

/**
 * @typedef {{type: "deal", first: Seat}
 *   | {type: "peek", seat: Seat, slots: number[], cards: Face[] | null}
 *   | {type: "match" | "replace", seat: Seat, slot: number, discarded: Face}
 *   | {type: "mismatch", seat: Seat, slot: number, card: Face, penalty: number | null, reshuffled: boolean}
 *   | {type: "draw", seat: Seat, card: Face | null, reshuffled: boolean}
 *   | {type: "spy" | "look", seat: Seat, slot: number, discarded: Face, seen: Face | null}
 *   | {type: "swap", seat: Seat, own: number, theirs: number, discarded: Face}
 *   | {type: "discard", seat: Seat, discarded: Face}
 *   | {type: "end" | "cactus", seat: Seat}} Event
 */

/** @typedef {import("../protocol.js").Step<Cards, Event>} Step */

/** @type {import("../games.js").Game} */
export const cactus = {
  name: "cactus",
  title: "Cactus",
  emblem: ["?", "9b", "10s"],
  endsInShowdown: true,
  lead: ([own, theirs]) => theirs - own,
  pitch: () => t("Remember your cards, and hold the fewest points.", "Ricorda le tue carte e resta con meno punti."),
  options,
  rules: () => ({ limit: settings.match ? settings.limit : null, free_discard: settings.freeDiscard }),
  describe: ({ limit, free_discard }) => {
    const length = limit ? t(`match to ${limit}`, `partita a ${limit}`) : t("single round", "mano singola");
    return `Cactus, ${length}${free_discard ? t(", free discard", ", scarto libero") : ""}`;
  },
  narrate: (step, names) => narrate(step, names, false),
  isNews: ({ event }) => event.type !== "end" && (event.type !== "draw" || event.reshuffled),
  isGlimpse: ({ event }) => Boolean(event.cards ?? event.seen),
  isExposure: ({ event }) => event.type === "mismatch",
  hidesScore: () => false,
  decided: () => null,
  epilogue: ({ board }, names) => epilogue(board, names),
  moveName,
  board: (stage, move) => new CactusBoard(stage, move),
  primer,
};

function options() {
  const range = { type: "number", min: 1, max: 10_000, required: true };
  const limit = h("input", { ...range, "data-key": "limit", value: settings.limit, disabled: !settings.match });
  limit.addEventListener("input", () => limit.validity.valid && remember({ limit: limit.valueAsNumber }));
  const lengths = { round: t("One round", "Una mano"), match: t("Match", "Partita") };
  return [
    choice("length", t("Length", "Durata"), lengths, settings.match ? "match" : "round", (length) => {
      remember({ match: length === "match" });
      limit.disabled = !settings.match;
    }),
    h("label", { class: "field short" }, t("Limit", "Limite"), limit),
    checkbox("free-discard", t("Free discard", "Scarto libero"), settings.freeDiscard, (freeDiscard) =>
      remember({ freeDiscard }),
    ),
  ];
}

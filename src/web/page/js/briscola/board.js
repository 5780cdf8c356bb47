// The Briscola table: two hands, the stock over the trump, the trick, and what each has taken.

/** @import { Face, Scene, Seat } from "../protocol.js" */
/** @import { Flight } from "../table/motion.js" */
/** @import { Stage } from "../table/stage.js" */
/** @import { Cards, Step } from "./game.js" */

import { figure, spot, stack } from "../lib/cards.js";
import { button, h } from "../lib/dom.js";
import { memorise, recall } from "../lib/memory.js";
import { dialog } from "../lib/overlay.js";
import { settings } from "../lib/settings.js";
import { cardName, narrate, points, suitName, t } from "../lib/words.js";

/** How long both cards of a trick rest before they are gathered. */
const TRICK_MS = 1300;
const EMPTY_HAND = [null, null, null];

/**
 * What is drawn. Unlike a scene, it has the moments within a step, and cards keep their places in the hand.
 * @typedef {Omit<Cards, "hands" | "table"> & {hands: (Face | null)[][], played: (Face | null)[], turn: Seat | null}} Frame
 */

export class BriscolaBoard {
  /** @type {Frame | undefined} */
  #frame;
  #suggested = "";
  /** Whether the game is over, so that there is no score to hide. */
  #isOpen = false;
  #stage;
  #move;

  /**
   * @param {Stage} stage
   * @param {(move: string) => void} move
   */
  constructor(stage, move) {
    this.#stage = stage;
    this.#move = move;
  }

  /** @param {Scene<Cards>} scene */
  show(scene) {
    this.#isOpen = Boolean(scene.result);
    const frame = this.#frameOf(scene);
    this.#draw(frame, [], scene.legal);
    const { code } = this.#stage;
    if (scene.seat !== null)
      memorise(code, { hands: { ...recall(code).hands, [scene.seat]: frame.hands[scene.seat] } });
    const [lead, answer] = [t("Your lead.", "Apri tu."), t("Your turn.", "Rispondi tu.")];
    return { prompt: `${scene.board.table ? answer : lead} ${t("Choose a card.", "Scegli una carta.")}` };
  }

  /** @param {Step} step */
  async play(step) {
    const { event, scene } = step;
    const before = this.#frame;
    this.#suggested = "";
    if (event.type === "deal" || !before) {
      [this.#frame, this.#isOpen] = [undefined, false];
      const frame = this.#frameOf(scene);
      this.recall(step);
      await this.#draw({ ...frame, hands: [EMPTY_HAND, EMPTY_HAND] });
      return this.#draw(
        frame,
        [0, 1].flatMap((seat) => EMPTY_HAND.map((_, at) => drawing(seat, at))),
      );
    }
    const hand = before.hands[event.seat];
    const from = hand.includes(event.card) ? hand.indexOf(event.card) : hand.lastIndexOf("?");
    const hands = before.hands.with(event.seat, hand.with(from, null));
    const laid = { ...before, hands, played: before.played.with(event.seat, event.card) };
    await this.#draw(laid, [[`hand-${event.seat}-${from}`, `played-${event.seat}`]]);
    this.recall(step);
    if (event.type === "trick") await this.#gather(laid, event.winner, scene);
  }

  /**
   * @param {Frame} laid
   * @param {Seat} winner
   * @param {Scene<Cards>} scene
   */
  async #gather(laid, winner, scene) {
    const { points, tricks, last_trick } = scene.board;
    await this.#draw({ ...laid, turn: winner });
    await this.#stage.pause(TRICK_MS);
    await this.#draw(
      { ...laid, played: [null, null], turn: winner, points, tricks, last_trick },
      [0, 1].map((seat) => [`played-${seat}`, `won-${winner}`]),
    );
    const flights = [winner, 1 - winner].map((seat) => drawing(seat, laid.hands[seat].indexOf(null)));
    if (scene.board.stock === 0) flights[1][0] = "trump";
    await this.#draw(this.#frameOf(scene), laid.stock ? flights : []);
  }

  /** @param {Step} step */
  recall(step) {
    this.#stage.say(() => narrate(step, this.#stage.names, settings.score));
  }

  /**
   * @param {Step} step A trick is shown with both its cards, and before anyone draws unless those cards are wanted.
   * @param {Face[]} wanted
   */
  still({ event, scene }, wanted) {
    [this.#frame, this.#isOpen] = [undefined, true];
    const frame = this.#frameOf(scene);
    if (event.type === "trick") frame.played = [event.led, event.led].with(event.seat, event.card);
    if (event.type === "trick" && !wanted.length) {
      frame.hands = frame.hands.map((hand) => hand.map((face) => (event.drawn.includes(face) ? null : face)));
      frame.stock += event.drawn.filter(Boolean).length;
    }
    this.#draw(frame);
  }

  /** @param {string} move */
  suggest(move) {
    this.#suggested = move;
  }

  /**
   * @param {Scene<Cards>} scene
   * @returns {Frame}
   */
  #frameOf({ board, turn }) {
    // The places that are remembered until a seat's first move are those of an earlier game.
    const isAsDealt = (/** @type {Face[]} */ hand) => !board.last_trick && hand.length === EMPTY_HAND.length;
    const hands = board.hands.map((hand, seat) => (isAsDealt(hand) ? hand : arrange(this.#placesOf(seat, hand), hand)));
    // The leader is a card short. The turn cannot tell, since nobody has it after a resignation.
    const played = board.hands.map((hand, seat) => (hand.length < board.hands[1 - seat].length ? board.table : null));
    return { ...board, hands, played, turn };
  }

  /**
   * Where a seat's cards lay last. A hand that has been out of sight, as in a reload, comes back as it was.
   * @param {Seat} seat
   * @param {Face[]} hand
   * @returns {(Face | null)[]}
   */
  #placesOf(seat, hand) {
    const shown = this.#frame?.hands[seat] ?? EMPTY_HAND;
    if (this.#isOpen || hand.includes("?") || shown.some((face) => face && face !== "?")) return shown;
    const cards = recall(this.#stage.code).hands?.[seat];
    return Array.isArray(cards) && cards.length === EMPTY_HAND.length ? cards : shown;
  }

  /**
   * @param {Frame} frame
   * @param {Flight[]} flights
   * @param {string[]} legal
   */
  #draw(frame, flights = [], legal = []) {
    this.#frame = frame;
    const [far, near] = this.#stage.seats.map((seat) => this.#side(frame, seat, legal));
    const played = this.#stage.seats.map((seat) => {
      const face = frame.played[seat];
      const label = face ? `${this.#stage.names[seat]}: ${cardName(face)}` : "";
      const winning = !frame.played.includes(null) && frame.turn === seat && !flights.length;
      return spot(`played-${seat}`, face, label, { class: winning && "marked" });
    });
    const middle = h("div", { class: "middle" }, stock(frame), h("div", { class: "trick" }, ...played));
    const recall = frame.last_trick ? () => this.#showLastTrick(frame) : undefined;
    const tool = button("last-trick", t("Last trick", "Ultima presa"), recall, { "aria-keyshortcuts": "L" });
    const scores = frame.points.map((points) => (settings.score || this.#isOpen ? String(points) : ""));
    const picture = { cards: [far, middle, near], scores, turn: frame.turn, tool };
    return this.#stage.draw(picture, flights);
  }

  /**
   * @param {Frame} frame
   * @param {Seat} seat
   * @param {string[]} legal
   */
  #side({ hands, tricks }, seat, legal) {
    const cards = hands[seat].map((face, at) => {
      const playable = face && legal.includes(face);
      const attributes = playable
        ? { click: () => this.#move(face), "aria-keyshortcuts": at + 1, class: face === this.#suggested && "marked" }
        : {};
      return spot(`hand-${seat}-${at}`, face, face ? cardName(face) : "", attributes);
    });
    return h(
      "div",
      { class: "side" },
      h("div", { class: "hand", role: "group", "aria-label": this.#stage.names[seat] }, ...cards),
      spot(`won-${seat}`, tricks[seat] ? "?" : null, "", { class: "won", "data-stack": true, "--depth": 2 }),
    );
  }

  /** @param {Frame} frame */
  #showLastTrick({ last_trick }) {
    if (!last_trick) return;
    const cards = last_trick.cards.map((face, at) =>
      figure(face, at ? t("answer", "risposta") : t("lead", "apertura")),
    );
    const winner = this.#stage.names[last_trick.winner];
    const worth = settings.score || this.#isOpen ? `: ${points(last_trick.points)}` : "";
    const result = h("p", { class: "centred" }, t(`Taken by ${winner}`, `Presa di ${winner}`) + worth);
    dialog(t("Last trick", "Ultima presa"), h("div", { class: "figures large briscola" }, ...cards), result);
  }
}

/** @param {Frame} frame */
function stock({ stock, trump }) {
  const label = `${t("Trump", "Briscola")}: ${cardName(trump)}`;
  return h(
    "div",
    { class: "stock" },
    spot("trump", stock ? trump : null, stock ? label : "", { class: "trump" }),
    stack(stock),
    h("span", { class: "legend" }, `${t("Trumps", "Briscola")}: ${suitName(trump)}`),
  );
}

/**
 * @param {Seat} seat
 * @param {number} at
 * @returns {Flight}
 */
function drawing(seat, at) {
  return ["stock", `hand-${seat}-${at}`];
}

/**
 * A hand in which the cards that were there stay where they were, and new ones fill the gaps.
 * @param {(Face | null)[]} before
 * @param {Face[]} hand
 */
function arrange(before, hand) {
  const rest = [...hand];
  const kept = before.map((face) => (face && rest.includes(face) ? rest.splice(rest.indexOf(face), 1)[0] : null));
  return kept.map((face) => face ?? rest.shift() ?? null);
}

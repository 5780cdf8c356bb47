// Turning taps on cards into one of the legal moves.

/** @import { Scene, Seat } from "../protocol.js" */
/** @import { Cards } from "./game.js" */

import { button } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { primary } from "../table/stage.js";

/** @typedef {{move: string, verb: string, places: string[]}} Option A move, and the cards that are tapped for it. */

/**
 * @param {Seat} seat
 * @param {number | string} slot
 */
export function placeOf(seat, slot) {
  return `slot-${seat}-${slot}`;
}

/**
 * @param {string} move
 * @param {Seat} seat The mover.
 * @returns {Option}
 */
export function parse(move, seat) {
  const [verb, ...slots] = move.split(" ");
  const isTheirs = (/** @type {number} */ at) => verb === "spy" || (verb === "swap" && at === 1);
  const places = slots.map((slot, at) => placeOf(isTheirs(at) ? 1 - seat : seat, slot));
  return { move, verb, places: { draw: ["stock"], discard: ["pile"] }[verb] ?? places };
}

/** @param {string} move */
export function moveName(move) {
  const [verb, a, b] = move.split(" ");
  const names = {
    peek: t(`Peek at cards ${a} and ${b}`, `Sbircia le carte ${a} e ${b}`),
    match: t(`Match card ${a}`, `Abbina la carta ${a}`),
    draw: t("Draw", "Pesca"),
    replace: t(`Replace card ${a}`, `Sostituisci la carta ${a}`),
    spy: t(`Spy on the opponent's ${a}`, `Spia la ${a} avversaria`),
    look: t(`Look at card ${a}`, `Guarda la carta ${a}`),
    swap: t(`Swap your ${a} for the opponent's ${b}`, `Scambia la tua ${a} con la ${b} avversaria`),
    discard: t("Discard", "Scarta"),
    end: t("End turn", "Passa"),
    cactus: "Cactus!",
  };
  return new Map(Object.entries(names)).get(verb) ?? move;
}

export class Choice {
  /** @type {string[]} The cards tapped so far. */
  picked = [];
  #options;
  #lastTurn;

  /** @param {Scene<Cards>} scene */
  constructor({ legal, seat, board }) {
    this.#options = legal.map((move) => parse(move, seat ?? 0));
    this.#lastTurn = board.caller !== null;
  }

  /** @param {string} place */
  offers(place) {
    return this.#covering([place]).length > 0 || (place === "pile" && Boolean(this.#ready("match")));
  }

  /**
   * Takes a tap, and gives the move once the taps can mean only one. A match can cost a card, so it takes a second
   * tap, on the pile. So does a replacement that would waste an effect, on its button.
   * @param {string} place
   */
  tap(place) {
    if (place === "pile" && this.#ready("match")) return this.#ready("match");
    const more = [...this.picked, place];
    if (this.picked.includes(place)) this.picked = this.picked.filter((other) => other !== place);
    else this.picked = this.#covering(more).length ? more : [place];
    const [only, ...others] = this.#covering(this.picked);
    const settled = this.picked.length > 0 && !others.length && only.places.length === this.picked.length;
    const isDoubtful = settled && (only.verb === "match" || (only.verb === "replace" && this.#hasEffect));
    return settled && !isDoubtful ? only.move : undefined;
  }

  /**
   * @param {(move: string) => void} play
   * @returns {import("../table/stage.js").Question}
   */
  question(play) {
    const safe = this.#ready("draw", "end", "replace", "discard");
    const bold = this.#ready("match", "cactus", "look");
    const shortcut = (/** @type {string} */ move) => ({ draw: "D", end: "E", cactus: "C" })[move];
    const style = bold && { class: bold.split(" ")[0], "aria-keyshortcuts": shortcut(bold) };
    const unpicked = this.#has("match") && button("match", t("Match…", "Abbina…"), undefined);
    const mayDiscard = safe === "discard" && this.#has("replace") && !this.picked.length;
    const or = t(" Or discard it.", " Oppure scartala.");
    // To throw away a card, its effect or a chosen match is no safe action, so it is not gold and does not get the keyboard.
    const wastes = safe === "discard" || this.#hasEffect || Boolean(this.#ready("match"));
    const right = safe && wastes ? button(safe.split(" ")[0], moveName(safe), () => play(safe)) : undefined;
    return {
      prompt: (this.#lastTurn ? t("Last turn! ", "Ultimo turno! ") : "") + this.#prompt() + (mayDiscard ? or : ""),
      left: style ? button(style.class, moveName(bold), () => play(bold), style) : unpicked,
      right: right ?? (safe && primary(safe.split(" ")[0], moveName(safe), () => play(safe), shortcut(safe))),
    };
  }

  #prompt() {
    const picked = this.picked.length > 0;
    if (this.#has("peek")) {
      return picked
        ? t("And one more.", "E ancora una.")
        : t(
            "The fewest points win. Peek at two of your cards, once.",
            "Vince chi ha meno punti. Sbircia due tue carte, una volta sola.",
          );
    }
    if (this.#has("match")) {
      return picked
        ? t(
            "Same value as the pile? If not, you get an extra card.",
            "Vale quanto lo scarto? Se no, prendi una carta in più.",
          )
        : t("Draw, or first choose a card to match the pile.", "Pesca, o prima scegli una carta da abbinare.");
    }
    if (this.#has("draw")) return t("Draw a card.", "Pesca una carta.");
    if (this.#has("end"))
      return t(
        "End your turn, or call Cactus to end the round if you have fewer points.",
        "Passa, o chiama Cactus per chiudere la mano se hai meno punti.",
      );
    if (this.#has("swap")) {
      return picked
        ? t("To swap it, choose a card on the other side.", "Per scambiarla, scegli una carta dall'altra parte.")
        : t(
            "Swap one of yours for one of theirs, or replace one.",
            "Scambia una tua carta con una sua, o sostituiscine una.",
          );
    }
    if (this.#has("look")) {
      return picked
        ? t("Look at it, or replace it with the 7.", "Guardala, o sostituiscila con il 7.")
        : t("Choose one of your cards, to look at or replace.", "Scegli una tua carta, da guardare o sostituire.");
    }
    if (this.#has("spy")) {
      if (picked)
        return t("Replace it with the 6, or spy on one of theirs.", "Sostituiscila con il 6, o spia una sua carta.");
      return this.#has("replace")
        ? t("Spy on one of their cards, or replace one of yours.", "Spia una sua carta, o sostituisci una delle tue.")
        : t("Spy on one of their cards, or discard.", "Spia una sua carta, oppure scarta.");
    }
    if (this.#has("replace")) return t("Choose the card to replace.", "Scegli la carta da sostituire.");
    return t("Your field is empty: discard.", "Non hai più carte: scarta.");
  }

  /** @param {string[]} verbs The first of their moves that needs no more taps. */
  #ready(...verbs) {
    const complete = (/** @type {Option} */ { move, verb, places }) =>
      move === verb || places.every((place) => this.picked.includes(place));
    return verbs.flatMap((verb) => this.#options.filter((option) => option.verb === verb)).find(complete)?.move;
  }

  get #hasEffect() {
    return ["spy", "look", "swap"].some((verb) => this.#has(verb));
  }

  /** @param {string} verb */
  #has(verb) {
    return this.#options.some((option) => option.verb === verb);
  }

  /** @param {string[]} tapped */
  #covering(tapped) {
    return this.#options.filter(({ places }) => tapped.every((place) => places.includes(place)));
  }
}

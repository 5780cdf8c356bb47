// The felt and what surrounds it, for either game, in play or in review.

/** @import { Seat } from "../protocol.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Flight } from "./motion.js" */

import { button, find, h, redraw, write } from "../lib/dom.js";
import { UNCOVERED } from "../lib/overlay.js";
import { animate, rest } from "./motion.js";

/**
 * What a game puts on the stage.
 * @typedef {object} Picture
 * @property {Child[]} cards
 * @property {string[]} scores By seat.
 * @property {Seat | null} turn
 * @property {Child} [tool] The game's own button, beside the lower player.
 */

/**
 * What the player is asked. The safe action always has the same place, so that repeated taps there do no harm.
 * @typedef {object} Question
 * @property {string} [prompt]
 * @property {Child} [left]
 * @property {Child} [right]
 * @property {Child} [banner] Lies across the middle of the felt.
 */

export class Stage {
  /** @type {string[]} */
  names = [];
  /** The seat at the near side. */
  bottom = 0;
  /** Set to catch up without pauses. */
  hurried = false;
  /** By seat, a note beside the name. */
  notes = [0, 1].map(() => h("span", { class: "note" }));
  upperTools = h("div", { class: "tools" });
  lowerTools = h("div", { class: "tools" });

  #plates = [0, 1].map(() => h("div", { class: "plate" }));
  #gameTool = h("div", { class: "tools" });
  #cards = h("div", { class: "cards" });
  #banner = h("div", { class: "banner", "aria-live": "polite" });
  #felt = h("div", { class: "felt" }, this.#cards, this.#banner);
  #caption = h("p", { class: "caption", "aria-live": "polite" });
  #prompt = h("p", { class: "prompt", "aria-live": "polite" });
  #actions = h("div", { class: "actions" });
  /** The control that last had the keyboard. */
  #focus = "";

  /** @param {import("../games.js").Game} game */
  constructor(game) {
    this.root = h(
      "div",
      { class: `stage ${game.name}` },
      h("h1", { class: "unseen" }, game.title),
      h("div", { class: "rail" }, this.#plates[0], this.upperTools),
      this.#felt,
      h("div", { class: "rail" }, this.#plates[1], this.#gameTool, this.lowerTools),
      h("div", { class: "dock" }, this.#caption, this.#prompt, this.#actions),
    );
    this.root.addEventListener("focusin", () => {
      this.#focus = document.activeElement?.getAttribute("data-key") ?? "";
    });
    // The control that a dialog would return to may have been redrawn since.
    this.root.addEventListener(UNCOVERED, () => this.#takeKeyboard());
  }

  /** The seats from the far side to the near one. */
  get seats() {
    return [1 - this.bottom, this.bottom];
  }

  /**
   * @param {Picture} picture
   * @param {Flight[]} flights
   * @param {number} [slowness]
   */
  async draw({ cards, scores, turn, tool }, flights = [], slowness) {
    this.seats.forEach((seat, side) => {
      const score = scores[seat] && h("span", { class: "score" }, scores[seat]);
      redraw(this.#plates[side], h("bdi", { class: "name" }, this.names[seat]), score, this.notes[seat]);
      this.#plates[side].classList.toggle("active", turn === seat);
    });
    redraw(this.#gameTool, tool);
    await animate(this.#felt, () => redraw(this.#cards, ...cards), this.hurried ? [] : flights, slowness);
  }

  /** @param {Question} question */
  ask({ prompt = "", left, right, banner }) {
    write(this.#prompt, prompt);
    redraw(this.#banner, banner);
    redraw(this.#actions, left || h("span"), right);
    this.#takeKeyboard();
  }

  /** Gives the keyboard to the likeliest control, if nothing has it. */
  #takeKeyboard() {
    if (document.activeElement !== document.body) return;
    // The safe action comes first, so that Enter alone never picks a card.
    const wanted = ["[data-default]", `[data-key="${CSS.escape(this.#focus)}"].spot`, "button.spot"];
    const control = wanted.map((selector) => find(this.root, selector)).find(Boolean);
    control?.focus({ preventScroll: true });
  }

  /**
   * Holds the table until the player presses the one button.
   * @param {Question} question
   * @param {string} label
   * @returns {Promise<void>}
   */
  async wait(question, label) {
    await new Promise((resolve) => this.ask({ ...question, right: primary("continue", label, () => resolve(null)) }));
    this.ask({});
  }

  /** @param {string} text What has just happened. */
  say(text) {
    write(this.#caption, text);
  }

  /** @param {number} milliseconds */
  async pause(milliseconds) {
    if (!this.hurried) await rest(milliseconds);
  }
}

/**
 * The safe action, which gets the keyboard.
 * @param {string} key
 * @param {string} label
 * @param {(() => unknown) | undefined} click
 * @param {string} [shortcut]
 */
export function primary(key, label, click, shortcut) {
  return button(key, label, click, { class: "primary", "data-default": Boolean(click), "aria-keyshortcuts": shortcut });
}

/**
 * A banner's content.
 * @param {string} title
 * @param {(string | false | undefined)[]} lines
 */
export function placard(title, ...lines) {
  const paragraphs = lines.map((line) => line && h("p", {}, line));
  return h("div", { class: "placard" }, h("h2", {}, title), ...paragraphs);
}

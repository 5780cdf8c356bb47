// The felt and what surrounds it, for either game, in play or in review.

/** @import { Seat } from "../protocol.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Flight } from "./motion.js" */

import { inSight } from "../lib/attention.js";
import { button, find, h, redraw, sleep, write } from "../lib/dom.js";
import { controlsChanged, isUnderFinger } from "../lib/guard.js";
import { UNCOVERED, uncovered } from "../lib/overlay.js";
import { sound } from "../lib/sound.js";
import { animate, paced } from "./motion.js";

/**
 * What a game puts on the stage.
 * @typedef {object} Picture
 * @property {Child[]} cards
 * @property {string[]} scores By seat.
 * @property {Seat | null} turn
 * @property {Child} [tool] The game's own button, beside the lower player.
 */

/**
 * What the player is asked. The safe action is always on the right.
 * @typedef {object} Question
 * @property {string} [prompt]
 * @property {string} [caption] Takes the place of what has just happened.
 * @property {Child} [left]
 * @property {Child} [right]
 * @property {Child} [banner] Lies across the middle of the felt.
 */

export class Stage {
  /** @type {string[]} */
  names = [];
  /** The table's, unless this is a review. */
  code = "";
  /** The seat at the near side. */
  bottom = 0;
  /** Set to catch up without pauses. */
  hurried = false;
  /**
   * What the play waits for: nothing, the page's being in sight, or that and the closing of any dialog.
   * @type {"nothing" | "sight" | "dialogs"}
   */
  waitsFor = "nothing";
  /** By seat, a note beside the name. */
  notes = [0, 1].map(() => h("span", { class: "note" }));
  upperTools = h("div", { class: "tools" });
  lowerTools = h("div", { class: "tools" });
  /** At the far edge of the felt, a way to end the game at once. */
  shortcut = h("div", { class: "shortcut", "aria-live": "polite" });

  /** In a corner of the felt, what sets this game apart from an ordinary one. */
  mode = h("span", { class: "mode" });

  #plates = [0, 1].map(() => h("div", { class: "plate" }));
  #gameTool = h("div", { class: "tools" });
  #cards = h("div", { class: "cards" });
  #banner = h("div", { class: "banner", "aria-live": "polite" });
  #felt = h("div", { class: "felt" }, this.#cards, this.#banner, this.shortcut, this.mode);
  #caption = h("p", { class: "caption", "aria-live": "polite" });
  #prompt = h("p", { class: "prompt", tabindex: -1, "aria-live": "polite" });
  #actions = h("div", { class: "actions" });
  #dock = h("div", { class: "dock" }, this.#caption, this.#prompt, this.#actions);
  /** The control that last had the keyboard. */
  #focus = "";
  /** Words are kept as functions, so that they can be said again in the other language. */
  #said = () => "";
  /** @type {{ask: () => void, release: () => void} | undefined} */
  #waiting;

  /** @param {import("../games.js").Game} game */
  constructor(game) {
    this.root = h(
      "div",
      { class: `stage ${game.name}` },
      h("h1", { class: "unseen" }, game.title),
      h("div", { class: "rail" }, this.#plates[0], this.upperTools),
      this.#felt,
      h("div", { class: "rail" }, this.#plates[1], this.#gameTool, this.lowerTools),
      this.#dock,
    );
    this.root.addEventListener("focusin", () => {
      this.#focus = document.activeElement?.getAttribute("data-key") ?? this.#focus;
    });
    // The cards make room for a placard.
    const fit = () => this.#felt.style.setProperty("--placard", `${this.#banner.offsetHeight}px`);
    new ResizeObserver(fit).observe(this.#banner);
    // The control that a dialog would return to may have been redrawn since.
    this.root.addEventListener(UNCOVERED, () => {
      this.#dodge();
      this.#takeKeyboard();
    });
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
  async draw({ cards, scores, turn, tool }, flights, slowness) {
    this.seats.forEach((seat, side) => {
      const score = scores[seat] && h("span", { class: "score" }, scores[seat]);
      redraw(this.#plates[side], h("bdi", { class: "name" }, this.names[seat]), score, this.notes[seat]);
      this.#plates[side].classList.toggle("active", turn === seat);
    });
    redraw(this.#gameTool, tool);
    if (flights.length && !this.hurried) sound(flights[0][1].startsWith("won") ? "trick" : "card");
    await animate(this.#felt, () => redraw(this.#cards, ...cards), this.hurried ? [] : flights, slowness);
  }

  /** @param {Question} question */
  ask({ prompt = "", caption, left, right, banner }) {
    if (caption) this.say(() => caption);
    write(this.#prompt, prompt);
    redraw(this.#banner, banner);
    redraw(this.#actions, left || h("span"), right);
    this.#dodge();
    this.#takeKeyboard();
    if (find(this.root, ".actions button:enabled, button.spot")) controlsChanged();
  }

  /** The buttons change places with the prompt if a repeated tap would press one. */
  #dodge() {
    if (!this.code) return;
    const buttons = [...this.#actions.querySelectorAll("button:enabled")];
    if (!buttons.length) this.#dock.classList.remove("raised");
    else if (buttons.some(isUnderFinger)) this.#dock.classList.toggle("raised");
  }

  /** Gives the keyboard to the likeliest control, if nothing has it. */
  #takeKeyboard() {
    if (!document.activeElement?.matches("body, #screen, .prompt")) return;
    // Enter never comes to rest on a card that the player did not go to.
    const wanted = ["[data-default]", `[data-key="${CSS.escape(this.#focus)}"].spot`];
    const control = wanted.map((selector) => find(this.root, selector)).find(Boolean) ?? this.#prompt;
    control.focus({ preventScroll: true });
  }

  /**
   * Holds the table until the player presses the one button, unless it is in a hurry.
   * @param {(goOn: () => void) => Question} question
   */
  async wait(question) {
    if (this.hurried) return;
    await new Promise((resolve) => {
      const release = () => resolve(null);
      this.#waiting = { release, ask: () => this.ask(question(release)) };
      this.#waiting.ask();
    });
    this.#waiting = undefined;
    this.ask({});
  }

  /** Skips all waits and pauses from now on. */
  hurry() {
    this.hurried = true;
    this.#waiting?.release();
  }

  /** Whether all of that can be read without scrolling. */
  get isSaidWhole() {
    return this.#caption.scrollHeight <= this.#caption.clientHeight + 1;
  }

  /** @param {() => string} words What has just happened. */
  say(words) {
    this.#said = words;
    write(this.#caption, words());
    this.#caption.classList.remove("long");
    if (this.#caption.scrollHeight > this.#caption.clientHeight) this.#caption.classList.add("long");
  }

  /** Says and asks the same again, in the present language. */
  retell() {
    this.say(this.#said);
    this.#waiting?.ask();
  }

  /** @param {number} milliseconds Then it waits until the play can be seen. */
  async pause(milliseconds) {
    if (this.hurried) return;
    if (milliseconds) await sleep(paced(milliseconds));
    if (this.waitsFor !== "nothing") await inSight();
    if (this.waitsFor === "dialogs") await uncovered();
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
 * @param {Child[]} lines
 */
export function placard(title, ...lines) {
  const paragraphs = lines.map((line) => (typeof line === "string" ? line && h("p", {}, line) : line));
  return h("div", { class: "placard" }, h("h2", {}, title), ...paragraphs);
}

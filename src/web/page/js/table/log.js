// The public moves of the present round, which a player can look up.

/** @import { Game } from "../games.js" */
/** @import { Seat, Step } from "../protocol.js" */

import { h } from "../lib/dom.js";
import { dialog } from "../lib/overlay.js";
import { t } from "../lib/words.js";

/** More than the turns of both players. */
const KEPT_STEPS = 16;

export class Log {
  /** @type {Step[]} */
  #steps = [];
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {Step} step */
  add(step) {
    this.#steps = step.event.type === "deal" ? [step] : [...this.#steps, step].slice(-KEPT_STEPS);
  }

  /**
   * What has happened since a seat's last turn ended.
   * @param {Seat | null} seat
   * @param {string[]} names
   */
  since(seat, names) {
    return this.newsFor(seat).map((step) => this.#game.narrate(step, names));
  }

  /** @param {Seat | null} seat */
  newsFor(seat) {
    const passed = this.#steps.findLastIndex(({ event, scene }) => event.seat === seat && scene.turn !== seat);
    return this.#steps.slice(passed + 1).filter(this.#game.isNews);
  }

  /**
   * @param {Seat | null} seat
   * @param {string[]} names
   */
  show(seat, names) {
    // With nothing new for the seat, the latest moves say more than an empty list.
    const reader = this.since(seat, names).length ? seat : null;
    const lines = this.since(reader, names).map((line) => h("li", {}, line));
    const title =
      reader === null ? t("The latest moves", "Le ultime mosse") : t("Since your last turn", "Dal tuo ultimo turno");
    const nothing = h(
      "p",
      {},
      t("No move has been made since you sat down.", "Nessuna mossa da quando sei al tavolo."),
    );
    dialog(title, lines.length ? h("ol", { class: "log" }, ...lines) : nothing);
  }
}

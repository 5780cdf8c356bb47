// Who is away or slow, with the countdown after which the other may claim the win.

/** @import { Clock, Player, Seat } from "../protocol.js" */
/** @import { Stage } from "./stage.js" */

import { write } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** A thinking player's clock shows only once it is this low. */
const WARNING_SECONDS = 45;

export class Presence {
  /** Whether the opponent's time is up. */
  isDue = false;
  /** Whether the player's own is running out. */
  isHurried = false;
  /** @type {(Player | null)[]} */
  #players = [];
  /** @type {Clock[]} */
  #clocks = [];
  #since = 0;
  /** @type {Seat | null} */
  #seat = null;
  #stage;
  #changed;
  #timer = setInterval(() => this.#tick(), 500);

  /**
   * @param {Stage} stage
   * @param {() => void} changed Called when `isDue` or `isHurried` changes.
   */
  constructor(stage, changed) {
    this.#stage = stage;
    this.#changed = changed;
  }

  /** @param {{clocks: Clock[], players?: (Player | null)[], seat?: Seat | null}} message */
  update({ clocks, players = this.#players, seat = this.#seat }) {
    [this.#clocks, this.#players, this.#seat, this.#since] = [clocks, players, seat, performance.now()];
    this.#tick();
  }

  stop() {
    clearInterval(this.#timer);
  }

  /** @param {Seat} seat */
  #secondsLeft(seat) {
    const seconds = this.#clocks[seat]?.seconds ?? Infinity;
    return Math.max(0, Math.ceil(seconds - (performance.now() - this.#since) / 1000));
  }

  #tick() {
    this.#players.forEach((player, seat) => {
      const left = this.#secondsLeft(seat);
      const isAway = player?.away || (player?.unaware && seat !== this.#seat);
      const state = player?.left ? t("left", "fuori") : isAway && t("away", "assente");
      const shown = isAway ? left < Infinity : left <= WARNING_SECONDS;
      const time = shown && `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      write(this.#stage.notes[seat], [state, time].filter(Boolean).join(" "));
    });
    const due = this.#seat !== null && this.#secondsLeft(1 - this.#seat) === 0;
    const hurried = this.#seat !== null && this.#secondsLeft(this.#seat) <= WARNING_SECONDS;
    if (due === this.isDue && hurried === this.isHurried) return;
    [this.isDue, this.isHurried] = [due, hurried];
    this.#changed();
  }
}

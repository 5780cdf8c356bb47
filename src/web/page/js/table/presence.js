// Who is away or slow, with the countdown after which the other may claim the win.

/** @import { Clock, Player, Seat, Send } from "../protocol.js" */
/** @import { Stage } from "./stage.js" */

import { button, h, redraw, write } from "../lib/dom.js";
import { toast } from "../lib/overlay.js";
import { t } from "../lib/words.js";

/** A thinking player's clock shows only once it is this low. */
const WARNING_SECONDS = 45;

export class Presence {
  /** Holds the button to claim the win. */
  claim = h("span");
  /** @type {(Player | null)[]} */
  #players = [];
  /** @type {Clock[]} */
  #clocks = [];
  #since = 0;
  /** @type {Seat | null} */
  #seat = null;
  #stage;
  #send;
  #timer = setInterval(() => this.#tick(), 500);

  /**
   * @param {Stage} stage
   * @param {Send} send
   */
  constructor(stage, send) {
    this.#stage = stage;
    this.#send = send;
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
      const state = player?.left ? t("left", "fuori") : player?.away && t("away", "assente");
      const shown = player?.away ? left < Infinity : left <= WARNING_SECONDS;
      const time = shown && `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      write(this.#stage.notes[seat], [state, time].filter(Boolean).join(" "));
    });
    const due = this.#seat !== null && this.#secondsLeft(1 - this.#seat) === 0;
    if (due === this.claim.hasChildNodes()) return;
    if (due) toast(t("Time is up: you may claim the win.", "Tempo scaduto: puoi reclamare la vittoria."));
    const claim = () => this.#send({ type: "claim" });
    redraw(this.claim, due && button("claim", t("Claim the win", "Reclama la vittoria"), claim, { class: "primary" }));
  }
}

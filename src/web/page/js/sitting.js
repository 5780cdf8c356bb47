// A stay at one table. Whatever the page shows of a table is made here and ends here, so that nothing outlives it.

/** @import { PastStep, Scene, Send, TableMessage, TableState } from "./protocol.js" */

import { callBack } from "./lib/attention.js";
import { memorise } from "./lib/memory.js";
import { withdrawQuestion } from "./lib/overlay.js";
import { playerName, t } from "./lib/words.js";
import { TableScreen } from "./screens/table.js";
import { waitingScreen } from "./screens/waiting.js";
import { rematchOffer } from "./table/endings.js";

/**
 * @typedef {object} Doors The ways out of a table.
 * @property {Send} send
 * @property {(record: string, reader: number | null, moment?: import("./protocol.js").Moment) => void} review
 */

export class Sitting {
  /** @type {TableScreen | undefined} */
  #table;
  /** @type {Scene | null} The latest, whether or not it has been shown. */
  #scene = null;
  /** Whether the guest has only just come. */
  #isNewGuest = false;
  #waiting;
  #state;
  #doors;

  /**
   * @param {TableState} state
   * @param {Doors} doors
   */
  constructor(state, doors) {
    this.code = state.code;
    this.#state = state;
    this.#doors = doors;
    this.#waiting = waitingScreen(state, doors.send);
  }

  get screen() {
    return this.#table ?? this.#waiting;
  }

  /** @param {string} record Whether it would go with this table, as that of practice or a challenge does. */
  aloneKeeps(record) {
    return this.#state.record === record && (this.#state.practice || Boolean(this.#state.challenger));
  }

  get isWatching() {
    return this.#state.seat === null;
  }

  /** Whether its player has a game here to come back to. */
  get isUnfinished() {
    return !this.isWatching && phaseOf(this.#state) !== "over";
  }

  get isInPlay() {
    return !this.isWatching && phaseOf(this.#state) === "playing";
  }

  /** The opponent's offer of another game, if there is one. */
  get offer() {
    const { seat, rematch, players, hot_seat } = this.#state;
    return seat !== null && !hot_seat && rematch[1 - seat] ? rematchOffer(playerName(players[1 - seat])) : "";
  }

  /**
   * @param {TableState} state
   * @param {{steps: PastStep[], seen: number}} [recap] After a break, the steps that led to it.
   */
  update(state, recap) {
    const [before, now] = [phaseOf(this.#state), phaseOf(state)];
    [this.#state, this.#scene] = [state, state.scene];
    if (before !== now) withdrawQuestion();
    this.#isNewGuest = now === "playing" && (before === "open" || Boolean(state.players[state.seat ?? 0]?.unaware));
    if (now === "open") {
      this.#table?.close();
      this.#table = undefined;
      if (state.seat !== null) memorise(state.code, { seen: state.ply });
    } else {
      this.#table ??= new TableScreen(state, this.#doors);
      if (recap) this.#table.catchUp(recap.steps, recap.seen);
      this.#table.receive(state);
    }
    callBack(this.#call());
  }

  /** @param {Exclude<TableMessage, TableState>} message */
  receive(message) {
    this.#table?.receive(message);
    if (message.type !== "step") return;
    this.#scene = message.scene;
    if (message.event.seat === this.#state.seat) this.#isNewGuest = false;
    if (!message.scene.result) callBack(this.#call());
  }

  disconnected() {
    this.#table?.disconnected();
  }

  close() {
    this.#table?.close();
    withdrawQuestion();
    callBack("");
  }

  /** What a player who has looked away is wanted for now. Only another person can be kept waiting. */
  #call() {
    const { seat, players, hot_seat, record } = this.#state;
    const other = seat === null || hot_seat ? null : players[1 - seat];
    if (!other || other.bot) return "";
    if (record) return this.offer || t("The game is over", "La partita è finita");
    const name = playerName(other);
    if (this.#isNewGuest) return t(`${name} is at your table`, `${name} è al tuo tavolo`);
    return this.#scene?.legal.length ? t("Your turn", "Tocca a te") : "";
  }
}

/** @param {TableState} state */
function phaseOf({ players, record }) {
  if (players.includes(null)) return "open";
  return record ? "over" : "playing";
}

// A live table. Messages wait in a queue, so that each move is seen at a person's pace however fast it came.

/** @import { Scene, Send, Step, TableMessage, TableState } from "../protocol.js" */

import { gameNamed } from "../games.js";
import { button, redraw } from "../lib/dom.js";
import { confirm, toast } from "../lib/overlay.js";
import { settings } from "../lib/settings.js";
import { distinct, playerName, t } from "../lib/words.js";
import { Presence } from "../table/presence.js";
import { placard, primary, Stage } from "../table/stage.js";
import { headline, reason, standing } from "../table/verdict.js";

/** A spectator who is this many messages behind skips the pauses. */
const BACKLOG = 12;
/** The most lines that tell the next hot-seat player what happened: a Cactus turn that begins with a match. */
const RECAP_LINES = 4;

export class TableScreen {
  /** @type {TableMessage[]} */
  #queue = [];
  #busy = false;
  /** @type {Scene | null} */
  #scene = null;
  #ply = 0;
  /** The language of the caption, which is dropped when that changes. */
  #lang = settings.lang;
  /** @type {string[]} The public part of the latest turn. */
  #recap = [];
  #state;
  #send;
  #review;
  #stage;
  #board;
  #presence;

  /**
   * @param {TableState} state
   * @param {Send} send
   * @param {(record: string) => void} review
   */
  constructor(state, send, review) {
    this.code = state.code;
    this.game = gameNamed(state.game);
    this.#state = state;
    this.#send = send;
    this.#review = review;
    this.#stage = new Stage(this.game);
    this.#board = this.game.board(this.#stage, (move) => this.#move(move));
    this.#presence = new Presence(this.#stage, send);
    this.root = this.#stage.root;
  }

  /** @param {TableMessage} message */
  async receive(message) {
    if (message.type !== "hint") this.#presence.update(message);
    this.#queue.push(message);
    if (this.#busy) return;
    this.#busy = true;
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) await this.#take(next);
    this.#busy = false;
    this.refresh();
  }

  refresh() {
    if (this.#busy) return;
    if (this.#lang !== settings.lang) this.#stage.say("");
    this.#lang = settings.lang;
    this.#seatPlayers();
    this.#drawTools();
    const scene = this.#scene;
    if (!scene) return;
    const question = this.#board.show(scene);
    const waiting = scene.turn !== null && t(`${this.#mover} to play…`, `Tocca a ${this.#mover}…`);
    if (scene.result) this.#stage.ask(this.#ending(scene.result));
    else if (this.#state.hot_seat && scene.seat === null) this.#stage.ask(this.#handOver());
    else this.#stage.ask(scene.legal.length ? question : { prompt: waiting || "" });
  }

  close() {
    this.#queue = [];
    this.#presence.stop();
  }

  get #mover() {
    return this.#stage.names[this.#scene?.turn ?? 0];
  }

  /** @param {TableMessage} message */
  async #take(message) {
    if (message.type === "table") {
      this.#notice(message);
      const jumped = message.ply !== this.#ply;
      if (message.scene?.seat != null) this.#recap = [];
      [this.#state, this.#scene, this.#ply] = [message, message.scene, message.ply];
      this.#seatPlayers();
      if (!jumped) return;
      // Steps were missed, and the next one in the queue must start from this scene.
      this.#stage.say("");
      if (message.scene) this.#board.show({ ...message.scene, legal: [] });
    } else if (message.type === "step") {
      await this.#step(message);
      [this.#scene, this.#ply] = [message.scene, message.ply];
    } else if (message.ply === this.#ply) {
      this.#stage.say(`${t("Hint", "Consiglio")}: ${this.#board.suggest(message.move)}.`);
    }
  }

  /** @param {Step} step */
  async #step(step) {
    const { hot_seat, seat, players } = this.#state;
    this.#stage.hurried = seat === null && (document.hidden || this.#queue.length > BACKLOG);
    this.#stage.ask({});
    this.#drawTools();
    if (players[step.event.seat]?.bot) await this.#stage.pause(450);
    if (hot_seat) this.#recap = [...this.#recap, this.game.narrate(step, this.#stage.names, false)].slice(-RECAP_LINES);
    await this.#board.play(step, seat !== null);
  }

  /** @param {TableState} state Tells when the opponent goes or comes back. */
  #notice({ players }) {
    players.forEach((now, seat) => {
      const [was, name] = [this.#state.players[seat], this.#stage.names[seat]];
      if (!now || !was || seat === this.#state.seat || this.#state.hot_seat) return;
      if (now.left && !was.left) toast(t(`${name} has left the table.`, `${name} ha lasciato il tavolo.`));
      else if (now.away && !was.away) toast(t(`${name} is away.`, `${name} è assente.`));
      else if (was.away && !now.away) toast(t(`${name} is back.`, `${name} è di nuovo qui.`));
    });
  }

  #seatPlayers() {
    const { players, seat, hot_seat } = this.#state;
    this.#stage.names = distinct(players.map(playerName));
    this.#stage.bottom = (hot_seat ? this.#scene?.seat : seat) ?? this.#stage.bottom;
  }

  /** @param {string} move */
  #move(move) {
    if (!this.#scene) return;
    // Nothing more can be chosen until the server answers, with a step or the whole table.
    this.#scene = { ...this.#scene, legal: [] };
    this.#board.show(this.#scene);
    this.#stage.ask({});
    this.#drawTools();
    this.#send({ type: "move", ply: this.#ply, move });
  }

  #drawTools() {
    const againstBot = this.#state.seat !== null && this.#state.players.some((player) => player?.bot);
    const hint = !this.#busy && this.#scene?.legal.length ? () => this.#send({ type: "hint" }) : undefined;
    const hintButton = button("hint", t("Hint", "Consiglio"), hint, { "aria-keyshortcuts": "H" });
    redraw(this.#stage.lowerTools, againstBot && !this.#scene?.result && hintButton);
    redraw(
      this.#stage.upperTools,
      this.#presence.claim,
      button("leave", t("Leave", "Esci"), () => this.#leave()),
    );
  }

  #leave() {
    const leave = () => this.#send({ type: "leave" });
    if (this.#state.seat === null || this.#scene?.result) return leave();
    confirm(t("Leave the game?", "Lasci la partita?"), t("You would lose it.", "La perderesti."), {
      resign: { label: t("Resign", "Abbandona"), action: () => this.#send({ type: "resign" }) },
      "resign-and-leave": { label: t("Resign and leave", "Abbandona ed esci"), action: leave },
    });
  }

  /** @returns {import("../table/stage.js").Question} */
  #handOver() {
    const name = this.#mover;
    const look = () => {
      this.#stage.ask({});
      this.#send({ type: "look" });
    };
    return {
      banner: placard(t(`Pass the device to ${name}`, `Passa il dispositivo a ${name}`), ...this.#recap),
      right: primary("take-over", t(`I am ${name}`, `Sono ${name}`), look),
    };
  }

  /**
   * @param {import("../protocol.js").Result} result
   * @returns {import("../table/stage.js").Question}
   */
  #ending(result) {
    const { seat, hot_seat, players, rematch, tally, record } = this.#state;
    const names = this.#stage.names;
    const title = headline(result, names, hot_seat ? null : seat);
    const banner = placard(title, reason(result, names), standing(tally, names));
    const left = record && button("review", t("Review the game", "Rivedi la partita"), () => this.#review(record));
    if (seat === null) return { banner, left };
    const [other, gone] = [names[1 - seat], players[1 - seat]?.left];
    const prompt =
      (gone && t(`${other} has left the table.`, `${other} ha lasciato il tavolo.`)) ||
      (rematch[seat] && t(`Waiting for ${other} to accept…`, `In attesa che ${other} accetti…`)) ||
      (rematch[1 - seat] && t(`${other} offers a rematch.`, `${other} propone la rivincita.`)) ||
      "";
    const offer = gone || rematch[seat] ? undefined : () => this.#send({ type: "rematch" });
    return { banner, prompt, left, right: primary("rematch", t("Rematch", "Rivincita"), offer) };
  }
}

// A live table. Messages wait in a queue, so that each move is seen at a person's pace however fast it came. A step counts as
// seen once it has been acted out and dismissed, and after any break the queue begins with those that were not.

/** @import { PastStep, Scene, Seat, Verdict, TableMessage, TableState } from "../protocol.js" */
/** @import { Question } from "../table/stage.js" */

import { gameNamed } from "../games.js";
import { insist } from "../lib/api.js";
import { button, h, redraw, write } from "../lib/dom.js";
import { memorise } from "../lib/memory.js";
import { toast } from "../lib/overlay.js";
import { showChallenge } from "../lib/share.js";
import { sound } from "../lib/sound.js";
import { distinct, isUsualName, narrate, playerName, said, t } from "../lib/words.js";
import { ending, leave, stepAway } from "../table/endings.js";
import { Log } from "../table/log.js";
import { keepPractice, practiceAt } from "../table/practice.js";
import { Presence } from "../table/presence.js";
import { placard, primary, Stage } from "../table/stage.js";

/** A spectator who is this many messages behind skips the pauses. */
const BACKLOG = 12;
/** The most lines that tell the next hot-seat player what happened. */
const RECAP_LINES = 4;

/** @typedef {TableMessage | PastStep & {type: "seen" | "missed"}} Item */

export class TableScreen {
  /** @type {Item[]} */
  #queue = [];
  #busy = false;
  #closed = false;
  /** Leaving ends the game, but nobody stays to read its result. */
  #isLeaving = false;
  /** Whether the game has ended by other means than play, so that nothing before is worth waiting for. */
  #cutShort = false;
  /** @type {Scene | null} */
  #scene = null;
  /** Of the scene, and of the latest message. */
  #ply = -1;
  #latestPly = -1;
  /** As far as it has been shown, and as it is now. */
  #state;
  #latest;
  /** @type {{record: string, loading: AbortController, verdict?: Verdict, isOver?: boolean} | undefined} */
  #study;
  #doors;
  #stage;
  #board;
  #log;
  #presence;
  #practice;

  /**
   * @param {TableState} state
   * @param {import("../sitting.js").Doors} doors
   */
  constructor(state, doors) {
    this.code = state.code;
    this.game = gameNamed(state.game);
    this.#state = state;
    this.#latest = state;
    this.#doors = doors;
    this.#stage = Object.assign(new Stage(this.game), { code: state.code });
    this.#board = this.game.board(this.#stage, (move) => this.#move(move));
    this.#practice = state.practice && state.seat !== null ? practiceAt(state.code) : undefined;
    this.#log = new Log(this.game);
    this.#presence = new Presence(this.#stage, () => this.#drawShortcut());
    this.root = this.#stage.root;
    if (state.seat !== null) this.#stage.waitsFor = state.hot_seat || this.#isAgainstBot ? "dialogs" : "sight";
    // Whoever holds a shared device is the near player.
    this.#stage.bottom = state.seat ?? 0;
    this.#seatPlayers();
  }

  /**
   * Takes the latest steps, before the `table` that follows them.
   * @param {PastStep[]} steps
   * @param {number} seen The ply up to which they have been shown.
   */
  catchUp(steps, seen) {
    this.#isLeaving = false;
    for (const step of steps.filter(({ ply }) => ply > this.#latestPly)) {
      this.#queue.push({ ...step, type: step.ply > seen ? "missed" : "seen" });
    }
  }

  /** @param {TableMessage} message */
  async receive(message) {
    if (message.type === "table") this.#hear(message);
    if (message.type === "step" && message.event.seat === 0) this.#latest = { ...this.#latest, may_turn_away: false };
    if (message.type !== "hint") this.#presence.update(message);
    this.#latestPly = Math.max(this.#latestPly, message.ply);
    this.#queue.push(message);
    if (this.#busy) return;
    this.#busy = true;
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) await this.#take(next);
    this.#busy = false;
    if (!this.#closed) this.refresh();
  }

  /** Without a connection, nothing is known of the clocks, nor whether a request arrived. */
  disconnected() {
    this.#cutShort = false;
    this.#presence.update({ clocks: [] });
  }

  refresh() {
    this.#seatPlayers();
    this.#drawTools();
    write(this.#stage.mode, modeOf(this.#state));
    this.#stage.retell();
    const scene = this.#scene;
    if (this.#busy || !scene) return;
    const question = this.#board.show(scene);
    if (scene.result) {
      const [names, wayBack] = [this.#stage.names, this.#wayBack({ class: "primary" })];
      this.#stage.ask(ending(this.game, this.#state, scene, names, this.#studied(), this.#doors, wayBack));
    } else if (this.#state.hot_seat && scene.seat === null) {
      this.#stage.ask(this.#handOver(scene.turn ?? 0, () => this.#look(scene.turn)));
    } else {
      this.#stage.ask(scene.legal.length ? question : { prompt: this.#waitingFor(scene.turn) });
    }
  }

  back() {
    const isEndShown = Boolean(this.#state.record) && !this.#busy;
    stepAway(this.#latest, isEndShown, this.#stage.names, this.#doors.send);
  }

  #leave() {
    const state = { ...this.#latest, scene: this.#scene };
    const isHandingOver = state.hot_seat && !this.#busy && state.scene?.seat === null;
    const holder = (isHandingOver ? state.scene?.turn : null) ?? this.#stage.bottom;
    leave(this.game, state, holder, this.#stage.names, {
      send: (request) => {
        this.#isLeaving = request.type === "leave";
        this.#doors.send(request);
      },
      playOut: () => this.#playOut(),
    });
  }

  #playOut() {
    if (!this.#scene?.decided) return toast(t("The game is not decided yet.", "La partita non è ancora decisa."));
    this.#cut();
    this.#ask({ type: "play_out" });
  }

  /** @param {Seat | null} seat Whoever takes a shared device over is told, once, of any card that the other exposed. */
  #look(seat) {
    const exposures = this.#log.newsFor(seat).filter((step) => this.game.isExposure(step) && step.event.seat !== seat);
    this.#stage.say(() => exposures.map((step) => narrate(step, this.#stage.names, true)).join(" "));
    this.#ask({ type: "look" });
  }

  close() {
    [this.#queue, this.#closed] = [[], true];
    this.#stage.hurry();
    this.#presence.stop();
    this.#study?.loading.abort();
  }

  /** @param {string} move */
  #move(move) {
    if (this.#practice && this.#ply === 0) keepPractice(Object.assign(this.#practice, { move }));
    this.#ask({ type: "move", ply: this.#ply, move });
  }

  /** @param {import("../lib/dom.js").Attributes} [attributes] */
  #wayBack(attributes) {
    const practice = this.#practice;
    if (!practice) return;
    const goBack = () => {
      this.#isLeaving = true;
      this.#doors.send({ type: "leave" });
      this.#doors.review(practice.record, practice.reader, practice.moment);
    };
    return button("back-to-review", t("Back to the review", "Torna all'analisi"), goBack, attributes);
  }

  /** Says whether the move that was tried again is better. */
  async #judgeRetry() {
    const answer = this.#practice?.retry?.answers[this.#practice.move ?? ""];
    if (!answer) return;
    await this.#stage.wait((goOn) => ({
      banner: placard(said(answer[0]), said(answer[1])),
      left: this.#wayBack(),
      right: primary("continue", t("Play on", "Continua"), goOn),
    }));
  }

  /** Asks for the verdict on a player's finished game, once. */
  #studied() {
    const { record, seat } = this.#state;
    if (!record || seat === null || this.#closed || this.#isLeaving) return;
    if (this.#study?.record !== record) {
      this.#study?.loading.abort();
      const study = { record, loading: new AbortController() };
      this.#study = study;
      insist(`${record}/verdict`, study.loading.signal).then((verdict) => {
        Object.assign(study, { verdict, isOver: true });
        if (!this.#closed) this.refresh();
      });
    }
    return this.#study;
  }

  get #isAgainstBot() {
    return this.#state.seat !== null && this.#state.players.some((player) => player?.bot);
  }

  /** @param {TableState} state Acts on what cannot wait for its turn in the queue. */
  #hear(state) {
    state.players.forEach((now, seat) => {
      const [was, name] = [this.#latest.players[seat], this.#stage.names[seat]];
      if (!now || !was || seat === state.seat || state.hot_seat) return;
      if (now.left && !was.left) toast(t(`${name} has left the table.`, `${name} ha lasciato il tavolo.`));
      else if (now.away && !was.away) toast(t(`${name} is away.`, `${name} è assente.`));
      else if (was.away && !now.away) toast(t(`${name} is back.`, `${name} è di nuovo qui.`));
    });
    this.#latest = state;
    if (state.scene?.result?.forfeit) this.#cut();
  }

  #cut() {
    this.#cutShort = true;
    this.#stage.hurry();
  }

  /** @param {Item} item */
  async #take(item) {
    if (item.type === "hint") return item.ply === this.#ply ? this.#advise(item.moves) : undefined;
    if (item.type === "table") this.#settle(item);
    else if (item.type === "seen") this.#recall(item);
    else await this.#step(item, item.type === "missed");
    [this.#scene, this.#ply] = [item.scene, item.ply];
    if (this.#state.seat !== null && item.type !== "seen" && !this.#closed) memorise(this.code, { seen: item.ply });
  }

  /** @param {TableState} state */
  #settle(state) {
    [this.#state, this.#scene] = [state, state.scene];
    if (state.record) this.#cutShort = false;
    this.#seatPlayers();
    this.#stage.bottom = state.scene?.seat ?? this.#stage.bottom;
    if (state.ply === this.#ply) return;
    // Steps were missed, and the next one in the queue must start from this scene.
    const retry = state.ply === 0 && this.#practice?.retry;
    this.#stage.say(() => (retry ? said(retry.task) : ""));
    if (state.scene) this.#board.show({ ...state.scene, legal: [] });
  }

  /** @param {PastStep} step One that was shown before a break. The next starts from its scene. */
  #recall(step) {
    this.#log.add(step);
    if (this.#state.hot_seat) this.#stage.bottom = step.event.seat ?? this.#stage.bottom;
    this.#board.recall(step);
    if (this.#queue[0]?.type !== "seen") this.#board.show({ ...step.scene, legal: [] });
  }

  /**
   * @param {PastStep} step
   * @param {boolean} missed
   */
  async #step(step, missed) {
    const [stage, { hot_seat, seat, players }, mover] = [this.#stage, this.#state, step.event.seat];
    stage.hurried = this.#cutShort || (seat === null && (document.hidden || this.#queue.length > BACKLOG));
    stage.ask({});
    this.#drawTools();
    await stage.pause(players[mover]?.bot ? 450 : 0);
    // After a break, anyone may be holding a shared device.
    const isUnattended = hot_seat && missed;
    if (isUnattended && mover !== undefined) stage.bottom = mover;
    if (isUnattended && this.game.isGlimpse(step)) {
      await stage.wait((goOn) => {
        if (this.#scene) this.#board.show({ ...this.#scene, legal: [] });
        return this.#handOver(mover, goOn);
      });
    }
    const isMover = mover === stage.bottom && (!isUnattended || this.game.isGlimpse(step));
    this.#log.add(step);
    if (step.ply === 1 && this.#practice) stage.say(() => "");
    await this.#board.play(step, seat === null ? "spectator" : isMover ? "mover" : "seated");
    if (step.ply === 1) await this.#judgeRetry();
    if (!hot_seat && !isMover && !stage.hurried && step.scene.legal.length) sound("turn");
  }

  /** @param {{move: string, says: string[]}[]} moves */
  #advise(moves) {
    this.#board.suggest(moves[0].move);
    // The last moves are left out if they do not fit.
    for (let count = moves.length; count > 0; count--) {
      const chances = () =>
        moves.slice(0, count).map(({ move, says }) => `${this.game.moveName(move)} (${said(says)})`);
      this.#stage.say(() => `${t("Hint", "Consiglio")}: ${chances().join(" · ")}`);
      if (this.#stage.isSaidWhole) return;
    }
  }

  #seatPlayers() {
    const { players, seat, hot_seat } = this.#state;
    const isNameless = (/** @type {Seat} */ at) => at === seat && !hot_seat && isUsualName(players[at]?.name ?? "");
    this.#stage.names = distinct(
      players.map((it, at) => playerName(it) + (isNameless(at) ? t(" (you)", " (tu)") : "")),
    );
  }

  /** @param {import("../protocol.js").Request} request Nothing more can be chosen until the server has answered it. */
  #ask(request) {
    if (!this.#scene) return;
    this.#scene = { ...this.#scene, legal: [] };
    this.#board.show(this.#scene);
    this.#stage.ask({});
    this.#drawTools();
    this.#doors.send(request);
  }

  #drawTools() {
    const { names, bottom, lowerTools, upperTools } = this.#stage;
    const hint = !this.#busy && this.#scene?.legal.length ? () => this.#doors.send({ type: "hint" }) : undefined;
    const hintButton = button("hint", t("Hint", "Consiglio"), hint, { "aria-keyshortcuts": "H" });
    const log = () => this.#log.show(this.#state.seat === null || this.#scene?.result ? null : bottom, names);
    const { record, practice, challenger } = this.#state;
    const challenge =
      record && !practice && !challenger && button("challenge", t("Challenge", "Sfida"), () => showChallenge(record));
    redraw(lowerTools, this.#isAgainstBot && (this.#scene?.result ? challenge : hintButton));
    redraw(
      upperTools,
      button("log", t("Moves", "Mosse"), log, { "aria-keyshortcuts": "M" }),
      button("leave", t("Leave", "Esci"), () => this.#leave()),
    );
    this.#drawShortcut();
  }

  #drawShortcut() {
    const { shortcut, names, bottom } = this.#stage;
    const decided = this.#scene && !this.#latest.record ? this.game.decided(this.#scene, names) : null;
    const isUnseen = this.#latest.players[1 - bottom]?.unaware;
    const canWin = !isUnseen && !this.#scene?.decided && !this.game.hidesScore();
    const claim = canWin ? t("Claim the win", "Reclama la vittoria") : t("Stop waiting", "Smetti di aspettare");
    const parts = [];
    if (this.#presence.isDue) {
      parts.push(button("claim", claim, () => this.#doors.send({ type: "claim" }), { class: "primary" }));
    } else if (this.#presence.isHurried) {
      const other = names[1 - bottom];
      parts.push(
        h("span", {}, t(`At 0:00, ${other} may claim the game.`, `A 0:00, ${other} può reclamare la partita.`)),
      );
    } else if (decided) {
      parts.push(h("span", {}, decided));
      if (this.#isAgainstBot) parts.push(button("play-out", t("Play it out", "Finisci subito"), () => this.#playOut()));
    }
    // Drawn again, it would be read out again.
    if (parts.map((part) => part.textContent).join("") !== shortcut.textContent) redraw(shortcut, ...parts);
  }

  /** @param {Seat | null} turn */
  #waitingFor(turn) {
    const name = this.#stage.names[turn ?? 0];
    const waiting = turn === null ? "" : t(`${name} to play…`, `Tocca a ${name}…`);
    return this.#state.seat === null ? `${t("You are watching.", "Stai guardando.")} ${waiting}` : waiting;
  }

  /**
   * @param {Seat} seat
   * @param {() => void} takeOver
   * @returns {Question}
   */
  #handOver(seat, takeOver) {
    const name = this.#stage.names[seat];
    // The caption was for the last player's eyes.
    this.#stage.say(() => "");
    const recap = this.#log.since(seat, this.#stage.names).slice(-RECAP_LINES);
    return {
      banner: placard(t(`Pass the device to ${name}`, `Passa il dispositivo a ${name}`), ...recap),
      right: primary("take-over", t(`I am ${name}`, `Sono ${name}`), takeOver),
    };
  }
}

/** @param {TableState} state */
function modeOf({ practice, challenger, no_clock }) {
  if (practice) return t("Practice", "Allenamento");
  if (challenger) return t("Challenge", "Sfida");
  return no_clock ? t("No clock", "Senza orologio") : "";
}

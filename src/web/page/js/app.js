// Which screen is up. The server's messages decide, and the address remembers what a reload should return to.

/** @import { KeptSeat, Message, PastStep, Refusal, Request, TableState } from "./protocol.js" */

import { allTitles, isGame, noSuchGame } from "./games.js";
import { address, onBack, setAddress, setDepth } from "./lib/address.js";
import { callBack, setTitle } from "./lib/attention.js";
import { fixture, write } from "./lib/dom.js";
import { controlsChanged } from "./lib/guard.js";
import { become, heldSeat, holdSeat, isGuest } from "./lib/identity.js";
import { Link } from "./lib/link.js";
import { memorise, recall } from "./lib/memory.js";
import { closeDialog, openDialog, toast } from "./lib/overlay.js";
import { settings } from "./lib/settings.js";
import { playerIn, showDeviceLink } from "./lib/share.js";
import { explain, parting, t } from "./lib/words.js";
import { forgetInvitation, Questions } from "./questions.js";
import { Reviews } from "./reviews.js";
import { HabitsScreen } from "./screens/habits.js";
import { drawHeader } from "./screens/header.js";
import { HomeScreen } from "./screens/home.js";
import { codeIn } from "./screens/invited.js";
import { elsewhereScreen } from "./screens/pauses.js";
import { Sitting } from "./sitting.js";
import { isTimed } from "./table/endings.js";

/** @typedef {{root: HTMLElement, refresh: () => void, back?: () => void, game?: import("./games.js").Game}} Screen */

export class App {
  #link = new Link(
    (message) => this.#receive(message),
    (state) => this.#connection(state),
  );
  #home = new HomeScreen({
    enter: (nickname, request) => this.#enter(nickname, request),
    review: (record, seat) => this.#reviews.open(record, seat),
    habits: () => this.#showHabits(true),
    earlier: (before) => this.#send({ type: "history", before }),
    follow: (link) => this.#questions.follow(link),
    become: (guest, token) => this.#become(guest, token),
  });
  #habits = new HabitsScreen({
    close: () => this.#showHabits(false),
    addUp: (game) => this.#link.send({ type: "account", game }),
    retry: (record, moment) => this.#reviews.open(record, moment.seat, moment, true),
  });
  #questions = new Questions(this.#link, {
    enter: (nickname, request) => this.#enter(nickname, request),
    tell: (why) => this.#home.tell(why),
    changed: () => this.#route(),
  });
  #reviews = new Reviews({
    practise: (record, request) => this.#practise(record, request),
    changed: () => this.#route(),
  });
  /** @type {Screen | undefined} */
  #screen;
  /** @type {Sitting | undefined} */
  #sitting;
  /** @type {{steps: PastStep[], seen: number} | "due" | "asked" | undefined} After a break, a table waits for its steps. */
  #recap;
  /** @type {KeptSeat[]} */
  #seats = [];
  /** @type {string | undefined} A table that the player had before this visit, until it is known to be there still. */
  #lastTable;
  /** How far Home was scrolled when a review covered it. */
  #scrolled = 0;
  /** @type {Request | undefined} The request for a table that has yet to be answered. */
  #wanted;
  /** @type {((rows: string[]) => void) | undefined} */
  #drawQr;

  start() {
    const game = address("game");
    if (game && !isGame(game)) this.#home.tell(() => noSuchGame(game));
    this.#refresh();
    onBack(() => (openDialog() ? closeDialog() : this.#screen?.back?.()));
    const carried = playerIn(location.href);
    // Others could read the address.
    history.replaceState(history.state, "", location.pathname + location.search);
    if (carried) return this.#questions.offerLink(carried, () => this.#link.connect());
    this.#link.connect();
    this.#reviews.reopen();
  }

  /** @type {import("./screens/pauses.js").Become} */
  #become(guest, token) {
    become(guest, token);
    this.#link.insist();
  }

  /** @param {Request} request */
  #send = (request) => {
    if (!this.#link.send(request)) toast(t("Not connected yet.", "Non ancora connesso."));
  };

  /** @param {Message} message */
  #receive(message) {
    if (this.#recap === "asked" && (message.type === "table" || message.type === "step")) return;
    switch (message.type) {
      case "welcome":
        this.#home.isVisitor = message.owner === false && !isGuest;
        return this.#arrive(message.seated);
      case "recap":
        this.#recap = message;
        return;
      case "seats":
        return this.#list(message.tables.filter(({ game }) => isGame(game)));
      case "left":
        return this.#stand(message.reason);
      case "table":
        return isGame(message.game) ? this.#sit(message) : toast(noSuchGame(message.game));
      case "step":
      case "hint":
        return this.#sitting?.receive(message);
      case "invitation":
        return this.#sitting ? undefined : this.#questions.invite(message);
      case "lobbies":
        return this.#home.tables.update(message.tables.filter(({ game }) => isGame(game)));
      case "history": {
        const games = message.games.filter(({ game }) => isGame(game));
        if (message.before) return this.#home.recallEarlier(games, message.before);
        this.#habits.recall(games);
        return this.#home.recall(games, message.unfinished ?? []);
      }
      case "challenges":
        return this.#home.compare(message.attempts);
      case "account":
        return this.#habits.take(message);
      case "qr":
        return this.#drawQr?.(message.rows);
      case "error":
        return this.#refused(message);
    }
  }

  /** @param {boolean} seated */
  #arrive(seated) {
    [this.#recap, this.#wanted, this.#lastTable] = [seated ? "due" : undefined, undefined, heldSeat()];
    // An invitation stays as it is, with whatever has been typed there.
    if (!this.#questions.screen?.back) this.#questions.screen = undefined;
    if (!seated && !address("watch")) return this.#stand();
    this.#send({ type: "seats" });
    if (!seated) this.#send({ type: "watch", code: address("watch") });
  }

  /** @param {KeptSeat[]} seats */
  #list(seats) {
    if (this.#lastTable && seats.every(({ code }) => code !== this.#lastTable)) this.#home.tell(() => parting("gone"));
    [this.#seats, this.#lastTable] = [seats, undefined];
    this.#home.list(seats);
    this.#noteSeats();
    if (!this.#sitting) callBack(this.#awaited() ? t("Your turn", "Tocca a te") : "");
    this.#drawHeader();
  }

  #elsewhere() {
    return this.#seats.filter(({ code }) => code !== this.#sitting?.code);
  }

  #awaited() {
    return this.#elsewhere().filter(({ awaited, timed }) => awaited || timed).length;
  }

  #noteSeats() {
    holdSeat(this.#sitting?.isUnfinished ? this.#sitting.code : this.#elsewhere().find(({ over }) => !over)?.code);
  }

  /** @param {TableState} state */
  #sit(state) {
    const { code, seat, scene, ply } = state;
    if (codeIn(address("table")) === code || this.#wanted) forgetInvitation();
    const isInvitedElsewhere = Boolean(address("table") || address("challenge")) && !this.#sitting && seat !== null;
    if (isInvitedElsewhere && !isTimed(state)) return this.#send({ type: "step_away" });
    const isReturn = this.#recap === "due" || (!this.#recap && this.#sitting?.code !== code);
    if (isReturn && seat !== null && scene && ply > 0) {
      this.#recap = "asked";
      const { seen } = recall(code);
      return this.#send({ type: "recap", code, seen: Number.isSafeInteger(seen) ? Math.max(Number(seen), 0) : 0 });
    }
    const [recap, wasInPlay] = [this.#recap, this.#sitting?.code === code && this.#sitting.isInPlay];
    [this.#recap, this.#wanted, this.#questions.screen] = [undefined, undefined, undefined];
    setAddress({ watch: state.seat === null ? state.code : "" });
    this.#home.tell(() => "");
    if (this.#sitting?.code !== state.code) this.#endSitting();
    this.#sitting ??= new Sitting(state, {
      send: this.#send,
      review: (record, reader, moment) => this.#reviews.open(record, reader, moment),
    });
    this.#sitting.update(state, typeof recap === "object" ? recap : undefined);
    this.#noteSeats();
    if (this.#sitting.isInPlay && !wasInPlay) this.#reviews.close();
    this.#route();
    if (isInvitedElsewhere) this.#sitting.screen.back?.();
  }

  /** @param {string} [reason] Why the player is at no table, if they did not leave it. */
  #stand(reason) {
    if (reason) this.#home.tell(() => parting(reason));
    if (reason === "turned_away" && this.#sitting) memorise(this.#sitting.code, { isTurnedAway: true });
    this.#endSitting();
    this.#recap = undefined;
    setAddress({ watch: "" });
    this.#send({ type: "seats" });
    this.#send({ type: "browse" });
    this.#send({ type: "history" });
    this.#questions.raise();
    this.#route();
  }

  #endSitting() {
    this.#sitting?.close();
    this.#sitting = undefined;
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    const wanted = this.#wanted;
    this.#wanted = undefined;
    toast(explain(refusal));
    if (refusal.code === "table_full" && !this.#sitting) {
      this.#wanted = { type: "watch", code: wanted?.code };
      this.#send(this.#wanted);
    } else if (["no_table", "not_seated"].includes(refusal.code) || (address("watch") && refusal.code === "limit")) {
      this.#questions.screen = undefined;
      setAddress({ table: "" });
      this.#stand(address("watch") && refusal.code === "no_table" ? "closed" : undefined);
    } else if (this.#recap === "asked") {
      setTimeout(() => this.#link.connect(), 1000);
    } else if (this.#sitting) {
      setTimeout(() => this.#send({ type: "sync" }), refusal.code === "rate_limited" ? 1000 : 0);
    }
  }

  /**
   * @param {string} nickname
   * @param {Request} request
   */
  async #enter(nickname, request) {
    if (this.#wanted) return;
    if (fixture("connection").dataset.state !== "up") return this.#send(request);
    this.#wanted = request;
    if (await this.#link.rename(nickname)) return this.#send(request);
    this.#wanted = undefined;
  }

  /** @param {boolean} isOpen */
  #showHabits(isOpen) {
    setAddress({ habits: isOpen ? "1" : "" });
    this.#route();
  }

  /**
   * @param {string} record
   * @param {Request} request
   */
  #practise(record, request) {
    if (this.#sitting?.aloneKeeps(record)) this.#send({ type: "step_away" });
    else this.#sitting?.screen.back?.();
    this.#enter(settings.nickname, request);
  }

  #goHome() {
    this.#reviews.close();
    setAddress({ habits: "" });
    this.#questions.screen?.back?.();
    this.#route();
    if (!this.#sitting) return;
    forgetInvitation();
    this.#sitting.screen.back?.();
  }

  #route() {
    const ground = address("habits") ? this.#habits : this.#home;
    const screen = this.#reviews.screen ?? this.#questions.screen ?? this.#sitting?.screen ?? ground;
    setDepth(this.#reviews.screen ? 2 : Number("back" in screen));
    if (screen === this.#screen) return this.#announce();
    const before = this.#screen;
    if (before) closeDialog();
    if (before === this.#home) this.#scrolled = this.#reviews.screen ? scrollY : 0;
    if (this.#sitting) this.#scrolled = 0;
    if (screen === this.#home) this.#home.arrive();
    this.#screen = screen;
    fixture("screen").replaceChildren(screen.root);
    this.#refresh();
    scrollTo(0, screen === this.#home ? this.#scrolled : 0);
    controlsChanged();
    // The control that had the keyboard has gone with its screen.
    if (before && document.activeElement === document.body) fixture("screen").focus({ preventScroll: true });
  }

  /** A review hides the table, but not what is asked there. */
  #announce() {
    write(fixture("standing"), (this.#reviews.screen && this.#sitting?.offer) || "");
  }

  #drawHeader() {
    drawHeader({
      home: this.#screen?.back && (() => this.#goHome()),
      awaited: this.#awaited(),
      game: () => this.#screen?.game,
      changed: () => this.#refresh(),
      deviceLink: () =>
        showDeviceLink((text, draw) => {
          this.#drawQr = draw;
          this.#send({ type: "qr", text });
        }),
    });
  }

  #refresh() {
    this.#drawHeader();
    const game = this.#screen !== this.#home && this.#screen?.game;
    setTitle(`${game ? game.title : allTitles()} · mazzo`);
    const isDown = fixture("connection").dataset.state === "down";
    write(fixture("connection"), isDown ? t("Connection lost. Reconnecting…", "Connessione persa. Riprovo…") : "");
    this.#announce();
    this.#screen?.refresh();
  }

  /** @param {import("./lib/link.js").State} state */
  #connection(state) {
    if (fixture("connection").dataset.state === state && state !== "elsewhere") return;
    fixture("connection").dataset.state = state;
    if (state === "down") this.#sitting?.disconnected();
    if (state === "elsewhere") {
      this.#endSitting();
      const insist = () => this.#link.insist();
      this.#questions.ask(elsewhereScreen(insist, (guest, token) => this.#become(guest, token)));
    }
    this.#refresh();
  }
}

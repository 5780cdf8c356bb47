// Which screen is up. The server's messages decide, and the address remembers what a reload should return to.

/** @import { Invitation, KeptSeat, Message, Moment, PastStep, Refusal, Request, Seat, TableState } from "./protocol.js" */

import { allTitles, isGame, noSuchGame } from "./games.js";
import { address, onBack, setAddress, setDepth } from "./lib/address.js";
import { insist, RECORDS } from "./lib/api.js";
import { callBack, setTitle } from "./lib/attention.js";
import { fixture, write } from "./lib/dom.js";
import { controlsChanged } from "./lib/guard.js";
import { become, heldSeat, holdSeat, isGuest, takeIn } from "./lib/identity.js";
import { Link } from "./lib/link.js";
import { memorise, recall } from "./lib/memory.js";
import { closeDialog, openDialog, toast } from "./lib/overlay.js";
import { settings } from "./lib/settings.js";
import { hasChallenged, playerIn, showDeviceLink } from "./lib/share.js";
import { explain, parting, t } from "./lib/words.js";
import { NICKNAME_LENGTH } from "./protocol.js";
import { HabitsScreen } from "./screens/habits.js";
import { drawHeader } from "./screens/header.js";
import { HomeScreen } from "./screens/home.js";
import { challengedScreen, codeIn, InvitedScreen } from "./screens/invited.js";
import { arrivalScreen, elsewhereScreen, loadingScreen } from "./screens/pauses.js";
import { fetchRound, ReviewScreen } from "./screens/review.js";
import { Sitting } from "./sitting.js";
import { isTimed } from "./table/endings.js";
import { keepPractice } from "./table/practice.js";
import { toldTo } from "./table/verdict.js";

/** @typedef {{root: HTMLElement, refresh: () => void, back?: () => void, game?: import("./games.js").Game}} Screen */

/** How often an open invitation asks what has become of its table, and Home of a challenge. */
const INSPECT_MS = 3000;

export class App {
  #link = new Link(
    (message) => this.#receive(message),
    (state) => this.#connection(state),
  );
  #home = new HomeScreen({
    enter: (nickname, request) => this.#enter(nickname, request),
    review: (record, seat) => this.#openReview(record, seat),
    habits: () => this.#showHabits(true),
    earlier: (before) => this.#send({ type: "history", before }),
    follow: (link) => this.#follow(link),
    become: (guest, token) => this.#become(guest, token),
  });
  #habits = new HabitsScreen({
    close: () => this.#showHabits(false),
    addUp: (game) => this.#link.send({ type: "account", game }),
    retry: (record, moment) => this.#openReview(record, moment.seat, moment, true),
  });
  /** @type {Screen | undefined} */
  #screen;
  /** @type {Sitting | undefined} */
  #sitting;
  /** @type {Screen | undefined} A review, or its loading, which lies over all else. */
  #review;
  /** @type {Screen | undefined} An invitation, or a question about who is playing here. */
  #question;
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
    setInterval(() => {
      if (this.#screen instanceof InvitedScreen) this.#inspect();
      if (this.#screen === this.#home && hasChallenged && !document.hidden) this.#link.send({ type: "history" });
    }, INSPECT_MS);
    const carried = playerIn(location.href);
    // Others could read the address.
    history.replaceState(history.state, "", location.pathname + location.search);
    if (carried) return this.#offerLink(carried, () => this.#link.connect());
    this.#link.connect();
    const [seat, round, ply] = ["seat", "round", "move"].map((key) => Number.parseInt(address(key), 10) || 0);
    const record = address("review");
    const [near, reader] = [Number(seat === 1), address("reader")];
    const moment = round ? { seat: near, round, ply } : undefined;
    const path = RECORDS + encodeURIComponent(record);
    if (record) this.#openReview(path, reader === "none" ? null : reader ? Number(reader === "1") : near, moment);
  }

  /**
   * @param {{token: string, nickname: string}} player One from another device.
   * @param {() => void} decline
   */
  #offerLink(player, decline) {
    const accept = () => {
      takeIn(player);
      this.#link.insist();
      toast(t("The devices are linked.", "I dispositivi sono collegati."));
    };
    this.#question = arrivalScreen(player.nickname, accept, decline);
    this.#route();
  }

  /** @param {string} link One that was pasted. Tells whether it is a challenge or a device's link. */
  #follow(link) {
    const [player, keys] = [playerIn(link), new URLSearchParams(link.trim().split("?")[1])];
    if (player) {
      this.#offerLink(player, () => this.#decline());
    } else if (keys.get("challenge")) {
      setAddress({ challenge: keys.get("challenge") ?? "", from: keys.get("from") ?? "" });
      this.#challenge();
    }
    return Boolean(player ?? keys.get("challenge"));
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
        return this.#invite(message);
      case "lobbies":
        return this.#home.tables.update(message.tables.filter(({ game }) => isGame(game)));
      case "history": {
        const games = message.games.filter(({ game }) => isGame(game));
        if (message.before) return this.#home.recallEarlier(games, message.before);
        this.#habits.recall(games);
        return this.#home.recall(games, message.unfinished ?? [], message.challenges ?? []);
      }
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
    if (!this.#question?.back) this.#question = undefined;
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
    if (codeIn(address("table")) === code || this.#wanted) setAddress({ table: "", challenge: "", from: "" });
    const isInvitedElsewhere = Boolean(address("table") || address("challenge")) && !this.#sitting && seat !== null;
    if (isInvitedElsewhere && !isTimed(state)) return this.#send({ type: "step_away" });
    const isReturn = this.#recap === "due" || (!this.#recap && this.#sitting?.code !== code);
    if (isReturn && seat !== null && scene && ply > 0) {
      this.#recap = "asked";
      const { seen } = recall(code);
      return this.#send({ type: "recap", code, seen: Number.isSafeInteger(seen) ? Math.max(Number(seen), 0) : 0 });
    }
    const [recap, wasInPlay] = [this.#recap, this.#sitting?.code === code && this.#sitting.isInPlay];
    [this.#recap, this.#wanted, this.#question] = [undefined, undefined, undefined];
    setAddress({ watch: state.seat === null ? state.code : "" });
    this.#home.tell(() => "");
    if (this.#sitting?.code !== state.code) this.#endSitting();
    this.#sitting ??= new Sitting(state, {
      send: this.#send,
      review: (record, reader, moment) => this.#openReview(record, reader, moment),
    });
    this.#sitting.update(state, typeof recap === "object" ? recap : undefined);
    this.#noteSeats();
    if (this.#sitting.isInPlay && !wasInPlay) this.#closeReview();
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
    if (address("table")) this.#inspect();
    else if (address("challenge")) this.#challenge();
    this.#route();
  }

  #endSitting() {
    this.#sitting?.close();
    this.#sitting = undefined;
  }

  #inspect() {
    this.#link.send({ type: "inspect", code: codeIn(address("table")) });
  }

  /** @param {() => string} why */
  #decline = (why = () => "") => {
    this.#question = undefined;
    setAddress({ table: "", challenge: "", from: "" });
    this.#home.tell(why);
    this.#route();
  };

  /** @param {Invitation} invitation */
  #invite({ table, state, own, waits_seconds }) {
    if (!address("table") || this.#sitting) return;
    if (!table || !state) return this.#decline(() => explain({ code: "no_table" }));
    if (!isGame(table.game)) return this.#decline(() => noSuchGame(table.game));
    if (state === "turned_away") return this.#decline(() => parting(state));
    if (own) return this.#enter(settings.nickname, { type: "join", code: table.code });
    const shown = { table, state, waits_seconds };
    if (this.#question instanceof InvitedScreen) this.#question.update(shown);
    else this.#question = new InvitedScreen(shown, this.#enter.bind(this), () => this.#decline());
    this.#route();
  }

  async #challenge() {
    const [key, from, loading] = [
      address("challenge"),
      address("from").slice(0, NICKNAME_LENGTH),
      new AbortController(),
    ];
    if (this.#question) return;
    const placeholder = loadingScreen(t("Opening the challenge…", "Apro la sfida…"), () => {
      loading.abort();
      this.#decline();
    });
    this.#question = placeholder;
    this.#route();
    const found = await insist(`api/challenges/${encodeURIComponent(key)}`, loading.signal);
    if (this.#question !== placeholder) return;
    if (!found || !isGame(found.game)) {
      return this.#decline(() => t("That challenge could not be found.", "Non trovo quella sfida."));
    }
    const request = { type: "create", game: found.game, challenge: key, challenger: from.trim() || undefined };
    const challenge = { ...found, name: request.challenger ?? found.name };
    this.#question = challengedScreen(
      challenge,
      (nickname) => this.#enter(nickname, request),
      () => this.#decline(),
    );
    this.#route();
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
      this.#question = undefined;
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
   * @param {Seat | null} reader The seat of whoever is looking, if that is one player.
   * @param {Moment} [wanted] Where to open it, if not at the move that mattered most.
   * @param {boolean} [isRetried] Whether a mistake there is tried again first, before its better move is shown.
   */
  async #openReview(record, reader, wanted, isRetried) {
    const [id, loading] = [record.slice(RECORDS.length), new AbortController()];
    const close = () => {
      loading.abort();
      this.#closeReview();
      this.#route();
    };
    /** @type {import("./screens/review.js").Doors["practise"]} */
    const practise = (game, bot, { seat, round, ply }, practice) => {
      // A review needs no connection, so it may hide the question of who is playing here.
      if (fixture("connection").dataset.state === "elsewhere") return close();
      if (this.#sitting?.aloneKeeps(record)) this.#send({ type: "step_away" });
      else this.#sitting?.screen.back?.();
      keepPractice(practice);
      this.#enter(settings.nickname, { type: "create", game, bot, practice: { id, round, moves: ply, seat } });
    };
    const placeholder = loadingScreen(t("Studying the game…", "Studio la partita…"), close);
    this.#review = placeholder;
    setAddress({ review: id, reader: String(reader ?? "none") });
    this.#route();
    const verdict = wanted ? undefined : await insist(`${record}/verdict`, loading.signal);
    const moment = wanted ?? {
      round: 1,
      ply: 0,
      seat: 0,
      ...(verdict && toldTo(verdict, reader).moment),
      ...(reader !== null && { seat: reader }),
    };
    const round = await fetchRound(record, moment.round, loading.signal);
    if (this.#review !== placeholder) return;
    if (!round) return close();
    const review = new ReviewScreen(record, reader, round, moment, { close, practise });
    if (isRetried && review.retry) {
      close();
      return review.practise();
    }
    this.#review = review;
    this.#route();
  }

  #closeReview() {
    this.#review = undefined;
    setAddress({ review: "", reader: "", seat: "", round: "", move: "" });
  }

  #goHome() {
    this.#closeReview();
    setAddress({ habits: "" });
    this.#question?.back?.();
    this.#route();
    if (!this.#sitting) return;
    setAddress({ table: "", challenge: "", from: "" });
    this.#sitting.screen.back?.();
  }

  #route() {
    const ground = address("habits") ? this.#habits : this.#home;
    const screen = this.#review ?? this.#question ?? this.#sitting?.screen ?? ground;
    setDepth(this.#review ? 2 : Number("back" in screen));
    if (screen === this.#screen) return this.#announce();
    const before = this.#screen;
    if (before) closeDialog();
    if (before === this.#home) this.#scrolled = this.#review ? scrollY : 0;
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
    write(fixture("standing"), (this.#review && this.#sitting?.offer) || "");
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
      this.#question = elsewhereScreen(
        () => this.#link.insist(),
        (guest, token) => this.#become(guest, token),
      );
      this.#route();
    }
    this.#refresh();
  }
}

// Which screen is up. The server's messages decide, and the address remembers what a reload should return to.

/** @import { Invited, Listing, Message, Moment, PastStep, Refusal, Request, Seat, TableState } from "./protocol.js" */

import { allTitles, isGame, noSuchGame } from "./games.js";
import { address, onBack, setAddress, setDepth } from "./lib/address.js";
import { insist, RECORDS, request } from "./lib/api.js";
import { setTitle } from "./lib/attention.js";
import { fixture, write } from "./lib/dom.js";
import { controlsChanged } from "./lib/guard.js";
import { adopt, becomeSecond, heldSeat, holdSeat, isSecond, otherTokens, seen, takeIn } from "./lib/identity.js";
import { Link } from "./lib/link.js";
import { closeDialog, openDialog, toast } from "./lib/overlay.js";
import { settings } from "./lib/settings.js";
import { carriedPlayer, showDeviceLink } from "./lib/share.js";
import { explain, parting, t } from "./lib/words.js";
import { HabitsScreen } from "./screens/habits.js";
import { drawHeader } from "./screens/header.js";
import { HomeScreen } from "./screens/home.js";
import { challengedScreen, codeIn, InvitedScreen } from "./screens/invited.js";
import { toldTo } from "./screens/mistakes.js";
import { arrivalScreen, elsewhereScreen, loadingScreen } from "./screens/pauses.js";
import { fetchRound, ReviewScreen } from "./screens/review.js";
import { Sitting } from "./sitting.js";
import { keepPractice } from "./table/practice.js";

/** @typedef {{root: HTMLElement, refresh: () => void, back?: () => void, game?: import("./games.js").Game}} Screen */

/** How often an open invitation asks what has become of its table. */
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
    earlier: (before) => this.#send({ type: "history", others: otherTokens(), before }),
  });
  #habits = new HabitsScreen({
    close: () => this.#showHabits(false),
    addUp: (game) => this.#link.send({ type: "account", game, others: otherTokens() }),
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
  /** @type {PastStep[] | "asked" | undefined} After a break, the table waits for the steps that led to it. */
  #recap;
  /** @type {Request | undefined} The request for a table that has yet to be answered. */
  #wanted;
  /** @type {((rows: string[]) => void) | undefined} */
  #drawQr;

  start() {
    const game = address("game");
    if (game && !isGame(game)) this.#home.tell(() => noSuchGame(game));
    this.#refresh();
    onBack(() => (openDialog() ? closeDialog() : this.#screen?.back?.()));
    setInterval(() => this.#screen instanceof InvitedScreen && this.#inspect(), INSPECT_MS);
    const carried = carriedPlayer();
    if (carried) {
      const accept = () => {
        takeIn(carried);
        this.#link.insist();
      };
      this.#question = arrivalScreen(carried.nickname, accept, () => this.#link.connect());
      return this.#route();
    }
    this.#link.connect();
    const [seat, round, ply] = ["seat", "round", "move"].map((key) => Number.parseInt(address(key), 10) || 0);
    const record = address("review");
    const [near, reader] = [Number(seat === 1), address("reader")];
    const moment = round ? { seat: near, round, ply } : undefined;
    const path = RECORDS + encodeURIComponent(record);
    if (record) this.#openReview(path, reader === "none" ? null : reader ? Number(reader === "1") : near, moment);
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
        this.#home.isVisitor = message.owner === false && !isSecond;
        return this.#arrive(message.seated);
      case "recap":
        this.#recap = message.steps;
        return;
      case "left":
        return this.#stand(message.reason);
      case "table":
        return isGame(message.game) ? this.#sit(message) : toast(noSuchGame(message.game));
      case "step":
      case "hint":
        return this.#sitting?.receive(message);
      case "invitation":
        return this.#invite(message.table, message.state);
      case "lobbies":
        return this.#home.tables.update(message.tables.filter(({ game }) => isGame(game)));
      case "history": {
        const games = message.games.filter(({ game }) => isGame(game));
        if (message.before) return this.#home.recallEarlier(games, message.before);
        this.#habits.recall(games);
        return this.#home.recall(games, message.unfinished ?? []);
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
    [this.#recap, this.#wanted] = [seated ? "asked" : undefined, undefined];
    // An invitation stays as it is, with whatever has been typed there.
    if (!this.#question?.back) this.#question = undefined;
    if (seated) this.#send({ type: "recap", code: seen()?.code, seen: seen()?.ply });
    else if (address("watch")) this.#send({ type: "watch", code: address("watch") });
    else this.#stand(heldSeat() && "expired");
  }

  /** @param {TableState} state */
  #sit(state) {
    const [recap, wasInPlay] = [this.#recap, this.#sitting?.isInPlay];
    [this.#recap, this.#wanted, this.#question] = [undefined, undefined, undefined];
    if (codeIn(address("table")) === state.code) setAddress({ table: "" });
    if (state.challenger) setAddress({ challenge: "" });
    if ((address("table") || address("challenge")) && !this.#sitting) {
      // The new invitation matters more than the old result.
      if (state.record) return this.#send({ type: "leave" });
      toast(t("Leave this table to accept the invitation.", "Lascia questo tavolo per accettare l'invito."));
    }
    setAddress({ watch: state.seat === null ? state.code : "" });
    this.#home.tell(() => "");
    if (this.#sitting?.code !== state.code) this.#endSitting();
    this.#sitting ??= new Sitting(state, {
      send: this.#send,
      review: (record, reader, moment) => this.#openReview(record, reader, moment),
      reclaim: (token) => {
        adopt(token);
        setAddress({ watch: "" });
        this.#endSitting();
        this.#link.insist();
      },
    });
    this.#sitting.update(state, Array.isArray(recap) ? recap : undefined);
    if (this.#sitting.isInPlay && !wasInPlay) this.#closeReview();
    this.#route();
  }

  /** @param {string} [reason] Why the player is at no table, if they did not leave it. */
  #stand(reason) {
    if (reason) this.#home.tell(() => parting(reason));
    if (reason === "turned_away" && this.#sitting) this.#home.tables.hidden.add(this.#sitting.code);
    holdSeat(undefined);
    this.#endSitting();
    this.#recap = undefined;
    setAddress({ watch: "" });
    this.#send({ type: "browse" });
    this.#send({ type: "history", others: otherTokens() });
    if (address("table")) this.#inspect();
    else if (address("challenge")) this.#challenge();
    else this.#route();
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
    setAddress({ table: "", challenge: "" });
    this.#home.tell(why);
    this.#route();
  };

  /**
   * @param {Listing | null} table
   * @param {Invited | null} state
   */
  #invite(table, state) {
    if (!address("table") || this.#sitting) return;
    if (!table || !state) return this.#decline(() => explain({ code: "no_table" }));
    if (!isGame(table.game)) return this.#decline(() => noSuchGame(table.game));
    if (state === "turned_away") return this.#decline(() => parting(state));
    if (this.#question instanceof InvitedScreen) this.#question.update({ table, state });
    else this.#question = new InvitedScreen({ table, state }, this.#enter.bind(this), () => this.#decline());
    this.#route();
  }

  async #challenge() {
    const key = address("challenge");
    if (this.#question) return;
    const found = await request(`api/challenges/${encodeURIComponent(key)}`);
    if (this.#sitting) return;
    if (!found || !isGame(found.game)) {
      return this.#decline(() => t("That challenge could not be found.", "Non trovo quella sfida."));
    }
    const accept = () => this.#enter(settings.nickname, { type: "create", game: found.game, challenge: key });
    this.#question = challengedScreen(found, accept, () => this.#decline());
    this.#route();
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    const wanted = this.#wanted;
    this.#wanted = undefined;
    toast(explain(refusal));
    if (refusal.code === "table_full" && !this.#sitting) {
      this.#send({ type: "watch", code: wanted?.code });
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
      if (this.#sitting?.isWatching) this.#send({ type: "leave" });
      keepPractice(practice);
      this.#enter(settings.nickname, { type: "create", game, bot, practice: { id, round, moves: ply, seat } });
    };
    const placeholder = loadingScreen(close);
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

  #route() {
    const ground = address("habits") ? this.#habits : this.#home;
    const screen = this.#review ?? this.#question ?? this.#sitting?.screen ?? ground;
    setDepth(this.#review ? 2 : Number("back" in screen));
    if (screen === this.#screen) return this.#announce();
    const before = this.#screen;
    if (before) closeDialog();
    if (screen === this.#home) this.#home.arrive();
    this.#screen = screen;
    fixture("screen").replaceChildren(screen.root);
    scrollTo(0, 0);
    this.#refresh();
    controlsChanged();
    // The control that had the keyboard has gone with its screen.
    if (before && document.activeElement === document.body) fixture("screen").focus({ preventScroll: true });
  }

  /** A review hides the table, but not what is asked there. */
  #announce() {
    write(fixture("standing"), (this.#review && this.#sitting?.offer) || "");
  }

  #refresh() {
    drawHeader({
      game: () => this.#screen?.game,
      changed: () => this.#refresh(),
      deviceLink: () =>
        showDeviceLink((text, draw) => {
          this.#drawQr = draw;
          this.#send({ type: "qr", text });
        }),
    });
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
      const second = () => {
        becomeSecond();
        this.#link.connect();
      };
      this.#endSitting();
      this.#question = elsewhereScreen(() => this.#link.insist(), second);
      this.#route();
    }
    this.#refresh();
  }
}

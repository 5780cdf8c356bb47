// Which screen is up. The server's messages decide, and the address remembers what a reload should return to.

/** @import { Listing, Message, PastStep, Refusal, Request, TableState } from "./protocol.js" */

import { allTitles, isGame, noSuchGame } from "./games.js";
import { address, onBack, setAddress, setDepth } from "./lib/address.js";
import { callBack, setTitle } from "./lib/attention.js";
import { fixture, write } from "./lib/dom.js";
import { controlsChanged } from "./lib/guard.js";
import { becomeSecond, markSeen, otherTokens, seen } from "./lib/identity.js";
import { Link } from "./lib/link.js";
import { openDialog, toast } from "./lib/overlay.js";
import { settings } from "./lib/settings.js";
import { explain, playerName, t } from "./lib/words.js";
import { drawHeader } from "./screens/header.js";
import { HomeScreen } from "./screens/home.js";
import { codeIn, invitedScreen } from "./screens/invited.js";
import { elsewhereScreen, loadingScreen } from "./screens/pauses.js";
import { fetchRound, ReviewScreen } from "./screens/review.js";
import { TableScreen } from "./screens/table.js";
import { waitingScreen } from "./screens/waiting.js";
import { rematchOffer } from "./table/endings.js";

/** @typedef {{root: HTMLElement, refresh: () => void, back?: () => void, game?: import("./games.js").Game}} Screen */

const RECORDS = "api/records/";

export class App {
  #link = new Link(
    (message) => this.#receive(message),
    (state) => this.#connection(state),
  );
  #home = new HomeScreen({
    enter: (nickname, request) => this.#enter(nickname, request),
    review: (record, seat) => this.#openReview(record, seat),
  });
  /** @type {Screen | undefined} */
  #screen;
  /** @type {TableScreen | undefined} */
  #table;
  /** @type {Screen | undefined} A review, or its loading, which lies over all else. */
  #review;
  /** @type {Screen | undefined} An invitation, or the question to a second tab. */
  #question;
  /** @type {TableState | undefined} */
  #state;
  /** @type {PastStep[] | "asked" | undefined} After a break, the table waits for the steps that led to it. */
  #recap;
  /** @type {Request | undefined} The request for a table that has yet to be answered. */
  #wanted;

  start() {
    this.#refresh();
    onBack(() => (openDialog() ? openDialog()?.close() : this.#screen?.back?.()));
    this.#link.connect();
    const record = address("review");
    if (record) this.#openReview(RECORDS + encodeURIComponent(record), Number(address("seat") === "1"));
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
        return this.#arrive(message.seated);
      case "recap":
        this.#recap = message.steps;
        return;
      case "left":
        return this.#stand();
      case "table":
        return isGame(message.game) ? this.#sit(message) : toast(noSuchGame(message.game));
      case "step":
        if (message.scene.legal.length && message.clocks.some(Boolean)) callBack(t("Your turn", "Tocca a te"));
        return this.#table?.receive(message);
      case "hint":
        return this.#table?.receive(message);
      case "invitation":
        return this.#invite(message.table);
      case "lobbies":
        return this.#home.list(message.tables.filter(({ game }) => isGame(game)));
      case "history":
        return this.#home.recall(message.games.filter(({ game }) => isGame(game)));
      case "error":
        return this.#refused(message);
    }
  }

  /** @param {boolean} seated */
  #arrive(seated) {
    [this.#question, this.#recap, this.#wanted] = [undefined, seated ? "asked" : undefined, undefined];
    if (seated) this.#send({ type: "recap", code: seen()?.code, seen: seen()?.ply });
    else if (address("watch")) this.#send({ type: "watch", code: address("watch") });
    else this.#stand();
  }

  /** @param {TableState} state */
  #sit(state) {
    const [before, recap, isFull] = [this.#state, this.#recap, !state.players.includes(null)];
    [this.#state, this.#recap, this.#wanted, this.#question] = [state, undefined, undefined, undefined];
    if (codeIn(address("table")) === state.code) setAddress({ table: "" });
    if (address("table") && !before) {
      // The new invitation matters more than the old result.
      if (state.record) return this.#send({ type: "leave" });
      toast(t("Leave this table to accept the invitation.", "Lascia questo tavolo per accettare l'invito."));
    }
    setAddress({ watch: state.seat === null ? state.code : "" });
    if (this.#table?.code !== state.code || !isFull) this.#dropTable();
    if (state.seat !== null) this.#notice(before, state, state.seat);
    if (isFull) {
      const review = (/** @type {string} */ record) => this.#openReview(record, this.#state?.seat ?? 0);
      this.#table ??= new TableScreen(state, { send: this.#send, review });
      const shown = seen();
      if (Array.isArray(recap)) this.#table.catchUp(recap, shown?.code === state.code ? shown.ply : state.ply);
      this.#table.receive(state);
    } else if (state.seat !== null) {
      markSeen(state.code, state.ply);
    }
    this.#route();
  }

  /**
   * Tells a player what calls for them, wherever they are looking.
   * @param {TableState | undefined} before
   * @param {TableState} state
   * @param {number} seat
   */
  #notice(before, state, seat) {
    const isInPlay = (/** @type {TableState | undefined} */ at) => at && !at.record && !at.players.includes(null);
    const other = playerName(state.players[1 - seat]);
    if (isInPlay(state) && !isInPlay(before)) {
      this.#closeReview();
      if (before) callBack(t(`${other} is at your table`, `${other} è al tuo tavolo`));
    } else if (state.rematch[1 - seat] && !before?.rematch[1 - seat]) {
      if (this.#review) toast(rematchOffer(other));
      callBack(rematchOffer(other));
    }
  }

  #stand() {
    const { seat = null, record, players } = this.#state ?? {};
    if (seat === 1 && !record && !players?.[0]?.unaware)
      toast(t("That table has closed.", "Quel tavolo è stato chiuso."));
    this.#dropTable();
    [this.#state, this.#recap] = [undefined, undefined];
    setAddress({ watch: "" });
    this.#send({ type: "browse" });
    this.#send({ type: "history", others: otherTokens() });
    if (address("table")) this.#send({ type: "inspect", code: codeIn(address("table")) });
    else this.#route();
  }

  #dropTable() {
    this.#table?.close();
    this.#table = undefined;
  }

  /** @param {Listing | null} table */
  #invite(table) {
    const decline = () => {
      this.#question = undefined;
      setAddress({ table: "" });
      this.#route();
    };
    if (!table || !isGame(table.game)) {
      toast(table ? noSuchGame(table.game) : explain({ code: "no_table" }));
      return decline();
    }
    const request = { type: table.open ? "join" : "watch", code: table.code };
    this.#question = invitedScreen(table, (nickname) => this.#enter(nickname, request), decline);
    this.#route();
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    const wanted = this.#wanted;
    this.#wanted = undefined;
    toast(explain(refusal));
    if (refusal.code === "table_full" && !this.#state) {
      this.#send({ type: "watch", code: wanted?.code });
    } else if (["no_table", "not_seated"].includes(refusal.code) || (address("watch") && refusal.code === "limit")) {
      this.#question = undefined;
      setAddress({ table: "" });
      this.#stand();
    } else if (this.#recap === "asked") {
      setTimeout(() => this.#link.connect(), 1000);
    } else if (this.#state) {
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

  /**
   * @param {string} record
   * @param {number} seat
   */
  async #openReview(record, seat) {
    const [id, loading] = [record.slice(RECORDS.length), new AbortController()];
    const close = () => {
      loading.abort();
      this.#closeReview();
      this.#route();
    };
    /** @type {import("./screens/review.js").Doors["practise"]} */
    const practise = (game, bot, round, moves) => {
      if (this.#state) this.#send({ type: "leave" });
      this.#enter(settings.nickname, { type: "create", game, bot, practice: { id, round, moves } });
    };
    const placeholder = loadingScreen(close);
    this.#review = placeholder;
    setAddress({ review: id, seat: seat ? "1" : "" });
    this.#route();
    const round = await fetchRound(record, 1, loading.signal);
    if (this.#review !== placeholder) return;
    if (!round) return close();
    this.#review = new ReviewScreen(record, round, seat, { close, practise });
    this.#route();
  }

  #closeReview() {
    this.#review = undefined;
    setAddress({ review: "", seat: "" });
  }

  #route() {
    const place = this.#state && (this.#table ?? waitingScreen(this.#state, this.#send));
    const screen = this.#review ?? this.#question ?? place ?? this.#home;
    setDepth(this.#review ? 2 : Number("back" in screen));
    if (screen === this.#screen) return;
    if (this.#screen) openDialog()?.close();
    if (screen === this.#home) this.#home.arrive();
    this.#screen = screen;
    fixture("screen").replaceChildren(screen.root);
    scrollTo(0, 0);
    this.#refresh();
    controlsChanged();
  }

  #refresh() {
    drawHeader(
      () => this.#screen?.game,
      () => this.#refresh(),
    );
    const game = this.#screen !== this.#home && this.#screen?.game;
    setTitle(`${game ? game.title : allTitles()} · mazzo`);
    const isDown = fixture("connection").dataset.state === "down";
    write(fixture("connection"), isDown ? t("Connection lost. Reconnecting…", "Connessione persa. Riprovo…") : "");
    this.#screen?.refresh();
  }

  /** @param {import("./lib/link.js").State} state */
  #connection(state) {
    if (fixture("connection").dataset.state === state && state !== "elsewhere") return;
    fixture("connection").dataset.state = state;
    if (state === "down") this.#table?.disconnected();
    if (state === "elsewhere") {
      const second = () => {
        becomeSecond();
        this.#link.connect();
      };
      this.#dropTable();
      [this.#state, this.#question] = [undefined, elsewhereScreen(() => this.#link.insist(), second)];
      this.#route();
    }
    this.#refresh();
  }
}

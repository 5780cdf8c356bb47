// Which screen is up. The server's messages decide, and the address remembers what a reload should return to.

/** @import { Message, Refusal, Request, TableState } from "./protocol.js" */

import { allTitles, isGame, noSuchGame } from "./games.js";
import { button, find, fixture, redraw } from "./lib/dom.js";
import { Link } from "./lib/link.js";
import { toast } from "./lib/overlay.js";
import { explain, t } from "./lib/words.js";
import { drawHeader } from "./screens/header.js";
import { HomeScreen } from "./screens/home.js";
import { invitedScreen } from "./screens/invited.js";
import { fetchRound, ReviewScreen } from "./screens/review.js";
import { TableScreen } from "./screens/table.js";
import { waitingScreen } from "./screens/waiting.js";

/** @typedef {{root: HTMLElement, refresh: () => void, game?: import("./games.js").Game}} Screen */

const RECORDS = "api/records/";

export class App {
  #link = new Link(
    (message) => this.#receive(message),
    (state) => this.#connection(state),
  );
  #home = new HomeScreen({
    enter: (nickname, request) => this.#enter(nickname, request),
    review: (record, seat) => this.#review(record, seat),
  });
  /** @type {Screen | undefined} */
  #screen;
  /** @type {TableScreen | undefined} */
  #table;
  /** @type {TableState | undefined} */
  #state;
  /** The table that was last asked for, to watch if it proves full. */
  #wanted = "";

  start() {
    this.#refresh();
    this.#link.connect();
    const record = address("review");
    if (record) this.#review(RECORDS + encodeURIComponent(record), Number(address("seat") === "1"));
  }

  /** @param {Request} request */
  #send = (request) => {
    if (!this.#link.send(request)) toast(t("Not connected yet.", "Non ancora connesso."));
  };

  /** @param {Message} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        if (message.seated) return;
        return address("watch") ? this.#send({ type: "watch", code: address("watch") }) : this.#stand();
      case "left":
        return this.#stand();
      case "table":
        return isGame(message.game) ? this.#sit(message) : toast(noSuchGame(message.game));
      case "step":
      case "hint":
        return this.#table?.receive(message);
      case "lobbies":
        return this.#home.list(message.tables.filter(({ game }) => isGame(game)));
      case "history":
        return this.#home.recall(message.games.filter(({ game }) => isGame(game)));
      case "error":
        return this.#refused(message);
    }
  }

  /** @param {TableState} state */
  #sit(state) {
    if (this.#table?.code !== state.code) this.#dropTable();
    if (address("table").toUpperCase() === state.code) setAddress("table", "");
    if (address("table") && !this.#state) {
      toast(t("Leave this table to accept the invitation.", "Lascia questo tavolo per accettare l'invito."));
    }
    setAddress("watch", state.seat === null ? state.code : "");
    // A rematch that one had offered ends a review.
    if (this.#state?.record && !state.record && state.seat !== null) setReview();
    this.#state = state;
    if (!state.players.includes(null)) {
      this.#table ??= new TableScreen(state, this.#send, (record) => this.#review(record, this.#state?.seat ?? 0));
      this.#table.receive(state);
    }
    this.#route();
  }

  #stand() {
    this.#dropTable();
    this.#state = undefined;
    setAddress("watch", "");
    this.#send({ type: "browse" });
    this.#send({ type: "history" });
    this.#route();
  }

  #dropTable() {
    this.#table?.close();
    this.#table = undefined;
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    toast(explain(refusal));
    if (refusal.code === "table_full" && !this.#state) {
      this.#send({ type: "watch", code: this.#wanted });
    } else if (refusal.code === "no_table" || (address("watch") && refusal.code === "limit")) {
      setAddress("table", "");
      this.#stand();
    } else if (this.#state && refusal.code !== "rate_limited") {
      this.#send({ type: "sync" });
    } else if (this.#state) {
      setTimeout(() => this.#send({ type: "sync" }), 1000);
    }
  }

  /**
   * @param {string} nickname
   * @param {Request} request
   */
  async #enter(nickname, request) {
    this.#wanted = String(request.code);
    if (!nickname || (await this.#link.rename(nickname))) this.#send(request);
  }

  /**
   * @param {string} record
   * @param {number} seat
   */
  async #review(record, seat) {
    const close = () => {
      setReview();
      this.#route();
    };
    const round = await fetchRound(record, 1);
    if (!round) return close();
    setReview(record.slice(RECORDS.length), seat);
    this.#show(new ReviewScreen(record, round, seat, close));
  }

  #route() {
    const code = address("table");
    if (address("review")) return;
    if (this.#state) return this.#show(this.#table ?? waitingScreen(this.#state, this.#send));
    if (!code) return this.#show(this.#home);
    const decline = () => {
      setAddress("table", "");
      this.#route();
    };
    this.#show(invitedScreen((nickname) => this.#enter(nickname, { type: "join", code }), decline));
  }

  /** @param {Screen} screen */
  #show(screen) {
    if (screen === this.#screen) return;
    if (screen === this.#table) /** @type {HTMLDialogElement | null} */ (find(document, "dialog"))?.close();
    this.#screen = screen;
    fixture("screen").replaceChildren(screen.root);
    scrollTo(0, 0);
    this.#refresh();
  }

  #refresh() {
    drawHeader(
      () => this.#screen?.game,
      () => this.#refresh(),
    );
    const game = this.#screen !== this.#home && this.#screen?.game;
    document.title = `${game ? game.title : allTitles()} · mazzo`;
    this.#screen?.refresh();
  }

  /** @param {import("./lib/link.js").State} state */
  #connection(state) {
    const notices = {
      up: [],
      down: [t("Connection lost. Reconnecting…", "Connessione persa. Riprovo…")],
      replaced: [
        t("You are now playing in another tab.", "Stai giocando in un'altra scheda."),
        button("reclaim", t("Play here", "Gioca qui"), () => this.#link.connect()),
      ],
    };
    const notice = fixture("connection");
    if (notice.dataset.state !== state) redraw(notice, ...notices[state]);
    notice.dataset.state = state;
  }
}

/** Puts a review in the address, with the seat at its near side, or else takes it out. */
function setReview(id = "", seat = 0) {
  setAddress("review", id);
  setAddress("seat", seat ? "1" : "");
}

/** @param {string} name A key of the page's address. */
function address(name) {
  return new URLSearchParams(location.search).get(name) ?? "";
}

/**
 * @param {string} name
 * @param {string} value Nothing removes the key.
 */
function setAddress(name, value) {
  if (address(name) === value) return;
  const url = new URL(location.href);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  history.replaceState(null, "", url);
}

// The first screen: choose a game, and whom to play it with.

/** @import { Attempt, KeptSeat, Listing, PastGame, Request } from "../protocol.js" */

import { allTitles, GAMES, gameNamed } from "../games.js";
import { card } from "../lib/cards.js";
import { button, h, redraw, write } from "../lib/dom.js";
import { checkbox, form, levelButtons, nameInput, ownNameInput, radio } from "../lib/fields.js";
import { guests, heldSeat, isGuest } from "../lib/identity.js";
import { remember, settings } from "../lib/settings.js";
import { t, usualName } from "../lib/words.js";
import { codeIn } from "./invited.js";
import { comparisons, LISTED_GAMES, levelRecords, ownTables, pastGames, TableList } from "./lists.js";
import { guestButtons } from "./pauses.js";

/**
 * @typedef {object} Doors The ways out of the home screen.
 * @property {(nickname: string, request: Request) => void} enter Sends a request under a nickname.
 * @property {(record: string, reader: number | null) => void} review
 * @property {() => void} habits
 * @property {(before: string) => void} earlier Asks for the games before a record.
 * @property {(link: string) => boolean} follow Tells whether it was a challenge or a device's link.
 * @property {import("./pauses.js").Become} become
 */

export class HomeScreen {
  root = h("div", { class: "page home" });
  /** Whether this is someone else's `gui`, as far as its server knows. */
  isVisitor = false;
  tables = new TableList(({ open, code }) => this.#enter({ type: open ? "join" : "watch", code }, open));
  #nickname = ownNameInput("nickname", { autocomplete: "nickname" });
  #first = ownNameInput("first");
  #guest = nameInput("guest", settings.guest);
  #code = h("input", { "data-key": "code", required: true, maxlength: 2000, autocomplete: "off", spellcheck: "false" });
  #options = h("div", { class: "panel options" });
  #notice = h("p", { class: "panel parting", role: "status" });
  #told = () => "";
  #elsewhere = h("div", { class: "elsewhere" });
  #records = h("div");
  #history = h("div", { class: "past" });
  #players = h("div");
  /** @type {PastGame[]} */
  #past = [];
  /** Whether there may be games before those. */
  #hasEarlier = false;
  /** @type {Listing[]} */
  #unfinished = [];
  /** @type {KeptSeat[]} */
  #seats = [];
  /** @type {Attempt[]} */
  #attempts = [];
  /** The server's last word on those lists. Hearing it again must not disturb them. */
  #recalled = "";
  /** How far the past games are scrolled. */
  #scrolled = 0;
  #doors;

  /** @param {Doors} doors */
  constructor(doors) {
    this.#doors = doors;
    const fields = [this.#nickname, this.#first];
    for (const field of fields) {
      field.addEventListener("input", () => {
        for (const other of fields) if (other !== field) other.value = field.value;
        this.#nickname.setCustomValidity("");
      });
    }
  }

  /** Forgets what has become of the screen since it was last shown. */
  arrive() {
    this.tables.tidy();
  }

  /** @param {() => string} words Why the player is here, if that was not their choice. */
  tell(words) {
    this.#told = words;
    write(this.#notice, words());
  }

  get game() {
    return gameNamed(settings.game);
  }

  /**
   * @param {PastGame[]} past
   * @param {Listing[]} unfinished
   */
  recall(past, unfinished) {
    const news = JSON.stringify([past, unfinished]);
    if (news === this.#recalled) return;
    this.#recalled = news;
    if (past[0]?.record !== this.#past[0]?.record) this.#scrolled = 0;
    [this.#past, this.#hasEarlier] = [past, past.length === LISTED_GAMES];
    this.#unfinished = unfinished;
    this.#drawGames();
    this.#drawSeats();
  }

  /** @param {Attempt[]} attempts */
  compare(attempts) {
    if (JSON.stringify(attempts) === JSON.stringify(this.#attempts)) return;
    this.#attempts = attempts;
    this.#drawGames();
  }

  /** @param {KeptSeat[]} seats */
  list(seats) {
    this.#seats = seats;
    this.tables.own = seats.map(({ code }) => code);
    this.tables.update();
    this.#drawSeats();
  }

  /**
   * @param {PastGame[]} games
   * @param {string} before The record that they were asked to precede.
   */
  recallEarlier(games, before) {
    if (before !== this.#past.at(-1)?.record) return;
    [this.#past, this.#hasEarlier] = [[...this.#past, ...games], games.length === LISTED_GAMES];
    this.#drawGames();
  }

  #drawGames() {
    const [past, { review, habits, earlier }] = [this.#past, this.#doors];
    redraw(this.#records, ...levelRecords(past.slice(0, LISTED_GAMES), this.game.name));
    const study = button("habits", t("Your play: luck and habits", "Il tuo gioco: fortuna e abitudini"), habits);
    const more = button("earlier", t("Earlier games", "Partite precedenti"), () => earlier(past.at(-1)?.record ?? ""));
    const title = t("Your past games", "Le partite passate");
    const list = pastGames(past, review);
    list.addEventListener("scroll", () => {
      this.#scrolled = list.scrollTop;
    });
    redraw(
      this.#history,
      this.#attempts.length > 0 && panel(t("Challenges", "Sfide"), comparisons(this.#attempts)),
      past.length > 0 && panel(title, study, list, this.#hasEarlier && more),
    );
    list.scrollTo(0, this.#scrolled);
  }

  #drawSeats() {
    const [tables, { become }] = [[...this.#seats, ...this.#unfinished], this.#doors];
    const resume = (/** @type {string} */ code) => this.#enter({ type: "join", code }, false);
    const way = t(
      `To find your games in this browser, run “${this.game.name} gui” again and open the whole address that it prints.`,
      `Per ritrovare le tue partite in questo browser, esegui di nuovo “${this.game.name} gui” e apri tutto l'indirizzo che scrive.`,
    );
    const own = t("Go on as this browser's own player", "Continua come giocatore di questo browser");
    const guest = t("You are a guest in this tab", "In questa scheda sei un ospite");
    const others = guestButtons(
      guests().filter(({ token }) => heldSeat(token)),
      become,
    );
    redraw(
      this.#elsewhere,
      this.isVisitor && h("p", { class: "panel visitor" }, way),
      isGuest &&
        panel(
          guest,
          button("own-player", own, () => become(false)),
        ),
      tables.length > 0 && panel(t("Your games", "Le tue partite"), ownTables(tables, resume)),
    );
    redraw(this.#players, others.length > 0 && panel(t("In this browser", "In questo browser"), ...others));
  }

  refresh() {
    this.tell(this.#told);
    for (const field of [this.#nickname, this.#first]) {
      if (field.value.trim() !== settings.nickname) field.value = settings.nickname;
    }
    redraw(this.#options, ...this.game.options());
    redraw(
      this.root,
      h("h1", { class: "unseen" }, allTitles()),
      this.#notice,
      this.#elsewhere,
      h("div", { class: "games", role: "radiogroup", "aria-label": t("Game", "Gioco") }, ...this.#tiles()),
      this.#options,
      this.#againstBot(),
      this.#online(),
      this.#hotSeat(),
      this.#history,
      this.#players,
    );
    this.tables.draw();
    this.#drawGames();
    this.#drawSeats();
  }

  #tiles() {
    const choose = (/** @type {string} */ game) => {
      remember({ game });
      this.#drawGames();
      redraw(this.#options, ...this.game.options());
    };
    return GAMES.map((game) =>
      h(
        "label",
        { class: `tile ${game.name}` },
        radio("game", game.name, this.game.name, choose),
        h("span", { class: "fan" }, ...game.emblem.map(card)),
        h("span", { class: "pitch" }, h("strong", {}, game.title), h("span", {}, game.pitch())),
      ),
    );
  }

  #againstBot() {
    return panel(
      t("Play the computer", "Gioca contro il computer"),
      levelButtons((bot) => this.#create({ bot })),
      this.#records,
    );
  }

  #hotSeat() {
    const start = () => {
      remember({ guest: this.#guest.value.trim() });
      this.#create({ guest: settings.guest || usualName("guest") });
    };
    const first = h("label", { class: "field" }, t("You", "Tu"), this.#first);
    const guest = h("label", { class: "field" }, t("The other", "L'altro"), this.#guest);
    const title = t("Two on this device", "In due su questo dispositivo");
    return panel(title, form(start, first, guest, h("button", { "data-key": "hot-seat" }, t("Start", "Inizia"))));
  }

  #online() {
    const create = () => this.#create({ private: settings.private, no_clock: settings.private && settings.noClock });
    const nickname = h("label", { class: "field" }, t("Your name", "Il tuo nome"), this.#nickname);
    const noClock = checkbox("no-clock", t("No clock", "Senza orologio"), settings.noClock, (noClock) =>
      remember({ noClock }),
    );
    noClock.hidden = !settings.private;
    const invited = checkbox("private", t("By invitation", "Solo su invito"), settings.private, (on) => {
      remember({ private: on });
      noClock.hidden = !on;
    });
    const join = () =>
      this.#doors.follow(this.#code.value) || this.#enter({ type: "join", code: codeIn(this.#code.value) }, true);
    const code = h("label", { class: "field" }, t("Invite code or link", "Codice o link d'invito"), this.#code);
    const online = panel(
      t("Play online", "Gioca online"),
      h(
        "div",
        { class: "row" },
        nickname,
        button("create", t("Open a table", "Apri un tavolo"), create, { class: "primary" }),
      ),
      h("div", { class: "row checks" }, invited, noClock),
      form(join, code, h("button", { "data-key": "join-code" }, t("Join", "Entra"))),
      h("h3", {}, t("Tables now", "Tavoli aperti")),
      this.tables.root,
    );
    online.classList.add("online");
    return online;
  }

  /** @param {{bot?: string, guest?: string, private?: boolean, no_clock?: boolean}} company */
  #create(company) {
    if (![...this.#options.querySelectorAll("input")].every((input) => input.reportValidity())) return;
    this.#enter({ type: "create", game: this.game.name, rules: this.game.rules(), ...company }, "private" in company);
  }

  /**
   * @param {Request} request
   * @param {boolean} named Whether strangers will see the nickname, so that one is needed.
   */
  #enter(request, named) {
    const nickname = this.#nickname.value.trim();
    const missing = named && !nickname;
    this.#nickname.setCustomValidity(missing ? t("Choose a name first.", "Prima scegli un nome.") : "");
    if (this.#nickname.reportValidity()) this.#doors.enter(nickname, request);
  }
}

/**
 * @param {string} title
 * @param {import("../lib/dom.js").Child[]} content
 */
function panel(title, ...content) {
  return h("section", { class: "panel" }, h("h2", {}, title), ...content);
}

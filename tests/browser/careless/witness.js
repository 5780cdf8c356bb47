// What must hold whatever people do. It knows who is who from what they chose, and never from what the page believes.

import { setTimeout as sleep } from "node:timers/promises";

/** The refusals that a screen cannot foresee. */
const FAIR_REFUSALS = [
  "no_table",
  "table_full",
  "turned_away",
  "stale",
  "limit",
  "in_use",
  "replaced",
  "shutting_down",
];
const GATES = ["continue", "take-over"];
/** Within this time, a second tap is one by accident. */
const GUARD_MS = 550;
const PATIENCE_MS = 30_000;

/** Someone who plays. Linking devices makes two of them one. */
export class Player {
  #became;

  constructor(name) {
    this.name = name;
  }

  get now() {
    return this.#became?.now ?? this;
  }

  join(other) {
    if (other.now !== this.now) this.now.#became = other.now;
  }
}

export class Witness {
  /** The player of each token and each seat, and the players of each finished game. */
  #owners = new Map();
  /** The cards in each Briscola hand, as its holder was last told. */
  #hands = new Map();
  #report;

  constructor(report) {
    this.#report = report;
  }

  hear = (tab, message, isSent) => {
    if (isSent) return this.#checkRequest(tab, message);
    if (message.type === "error" && !FAIR_REFUSALS.includes(message.code)) {
      this.#report(`a control fails: ${message.code}`, `${tab.pressed?.key}: ${message.message}`);
    }
    if (message.type === "welcome") this.#claim(tab, message.token, "a tab becomes another player");
    if (message.type === "table") this.#checkSeat(tab, message);
    if (message.type === "history") this.#checkHistory(tab, message.games);
    const { code, seat, hot_seat, scene } = tab.table ?? {};
    if (message.scene && !hot_seat && scene?.board.hands?.[seat]) {
      this.#hands.set(`${code} ${seat}`, { deal: dealOf(tab.table), cards: scene.board.hands[seat] });
    }
  };

  #checkRequest({ table, pressed }, { type }) {
    const isAtStake = table && table.seat !== null && !table.record && !table.scene?.result && !table.practice;
    if (isAtStake && ["leave", "resign", "turn_away"].includes(type) && pressed?.area !== "dialog.question") {
      this.#report(table.scene ? "a game ends without a question" : "an invitation dies without a question", type);
    }
  }

  /** Whoever has a thing first is its owner. */
  #claim(tab, thing, fault) {
    const owner = this.#owners.get(thing) ?? tab.player;
    this.#owners.set(thing, owner);
    // A tab that asks for one of its browser's guests gets to know which.
    if (tab.player === undefined && tab.device.guests.includes(owner)) tab.player = owner;
    if (!owner || owner.now !== tab.player?.now) this.#report(fault, `${tab.player?.name} has that of ${owner?.name}`);
  }

  #checkSeat(tab, { code, seat, players, hot_seat, record, ply }) {
    if (seat === null) return;
    // A guest who goes before the game has begun leaves the seat to another.
    if (seat === 1 && tab.hasJustJoined) this.#owners.delete(`${code} 1`);
    tab.hasJustJoined = false;
    this.#claim(tab, `${code} ${hot_seat ? 0 : seat}`, "a player holds another's seat");
    if (!players[1]) this.#owners.delete(`${code} 1`);
    if (record && ply)
      this.#owners.set(
        record,
        [0, 1].map((seat) => this.#owners.get(`${code} ${seat}`)),
      );
  }

  #checkHistory(tab, games) {
    const isOthers = ({ record }) => this.#owners.get(record)?.every((owner) => owner?.now !== tab.player?.now);
    if (games.some(isOthers)) this.#report("Home lists another's games", tab.player?.name);
  }

  checkRepeat(first, second, movesSent) {
    if (!first || !second) return;
    const taps = `${first.key}, then ${second.key} after ${Math.round(second.at - first.at)} ms`;
    if (second.isAction && second.key !== first.key) {
      const isGate = second.isAtResult || GATES.includes(second.key);
      this.#report(`a repeated tap on ${first.key} ${isGate ? "passes a hand-over or a result" : "moves"}`, taps);
    }
    if (second.isAtResult && second.key === "leave" && first.key !== "leave") {
      this.#report("a repeated tap leaves a result", taps);
    }
    if (movesSent > 1 && second.at - first.at < GUARD_MS) this.#report("a repeated tap moves", taps);
  }

  /** A link must lead to its table, to an invitation or to a word on why not. */
  checkArrival(tab, link) {
    const code = new URL(link).searchParams.get("table");
    const hasArrived = ({ screen, dialog, notice, controls }) =>
      /invited/.test(screen) || dialog || notice || tab.table?.code === code || has(controls, "reclaim");
    return this.#settle(tab, (sight) => !hasArrived(sight) && ["a link is dropped", link]);
  }

  /** Waits until the tab has caught up with the server, and meanwhile shows no card that it should not. */
  checkScreen(tab) {
    return this.#settle(tab, (sight) => {
      this.#checkCards(tab, sight);
      return disagreement(tab, sight);
    });
  }

  async #settle(tab, fault) {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const sight = await tab.look();
      const found = sight ? fault(sight) : ["a page does not load"];
      if (!found) return;
      if (Date.now() > deadline) return this.#report(found[0], `${found[1]}; ${JSON.stringify(sight)}`);
      await sleep(100);
    }
  }

  #checkCards({ table }, { screen, near, far, controls }) {
    if (!table?.scene || table.scene.result || table.practice || !screen.includes(table.game)) return;
    const shown = [...near, ...far].filter((face) => face !== "?");
    const isAsked = controls.some(({ area }) => area === ".cards");
    if (shown.length && (has(controls, "take-over") || (table.game === "cactus" && isAsked))) {
      this.#report("a hidden card is shown", String(shown));
    }
    // A screen may lag behind into the game before.
    if (table.game !== "briscola" || !isAsked) return;
    const theirs = this.#hands.get(`${table.code} ${1 - table.seat}`);
    const isTheirs = (card) => !table.hot_seat && theirs?.deal === dealOf(table) && theirs.cards.includes(card);
    if (far.some((face) => face !== "?") || near.some(isTheirs)) this.#report("a hidden card is shown", String(shown));
  }
}

function dealOf({ tally, scene }) {
  return JSON.stringify([tally, scene.board.trump, scene.result]);
}

function has(controls, ...keys) {
  return controls.some(({ key }) => keys.includes(key));
}

/** What the screen says that is not so, if anything. */
function disagreement({ table, seats, typedName }, sight) {
  const { screen, isConnected, dialog, controls } = sight;
  if (!controls.some(({ area }) => area !== "#header")) return ["a screen has no way on", screen];
  if (dialog || has(controls, "reclaim", "arrive", "close-review")) return;
  if (!isConnected) return ["a tab does not connect", screen];
  if (/home/.test(screen)) {
    if (table) return ["Home hides a table", table.code];
    if (typedName !== undefined && sight.name !== typedName) return ["a typed name is lost", typedName];
    return seats && String(seats) !== String(sight.seats) && ["Home's games are not the server's", seats];
  }
  if (!/stage|waiting/.test(screen)) return table && ["a screen hides a table", table.code];
  if (!table) return ["a table is shown that the player is not at", screen];
  if (!table.scene) return !/waiting/.test(screen) && ["a game is shown that has not begun", table.code];
  const { board, legal, result, seat } = table.scene;
  if (has(controls, ...GATES)) return;
  const offersMove = controls.some(({ area }) => area === ".cards" || (area === ".actions" && !result));
  const hand = board.hands?.[seat];
  const isSame =
    has(controls, "review") === Boolean(result) &&
    offersMove === legal.length > 0 &&
    sight.stock === board.stock &&
    (!hand || String(hand.toSorted()) === String(sight.near.toSorted()));
  return !isSame && ["the table is not as the server has it", JSON.stringify(table.scene)];
}

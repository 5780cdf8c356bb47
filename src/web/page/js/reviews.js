// Opening a finished game's review, which lies over all other screens.

/** @import { Screen } from "./app.js" */
/** @import { Moment, Request, Seat } from "./protocol.js" */

import { address, setAddress } from "./lib/address.js";
import { insist, RECORDS } from "./lib/api.js";
import { fixture } from "./lib/dom.js";
import { t } from "./lib/words.js";
import { loadingScreen } from "./screens/pauses.js";
import { fetchRound, ReviewScreen } from "./screens/review.js";
import { keepPractice } from "./table/practice.js";
import { toldTo } from "./table/verdict.js";

/**
 * @typedef {object} Doors
 * @property {(record: string, request: Request) => void} practise Leaves any table for one that goes on from a record.
 * @property {() => void} changed
 */

export class Reviews {
  /** @type {Screen | undefined} The open review, or its loading. */
  screen;
  #doors;

  /** @param {Doors} doors */
  constructor(doors) {
    this.#doors = doors;
  }

  /** Opens the review in the address, if there is one. */
  reopen() {
    if (!address("review")) return;
    const [seat, round, ply] = ["seat", "round", "move"].map((key) => Number.parseInt(address(key), 10) || 0);
    const [near, reader] = [Number(seat === 1), address("reader")];
    const moment = round ? { seat: near, round, ply } : undefined;
    const record = RECORDS + encodeURIComponent(address("review"));
    this.open(record, reader === "none" ? null : reader ? Number(reader === "1") : near, moment);
  }

  /**
   * @param {string} record
   * @param {Seat | null} reader The seat of whoever is looking, if that is one player.
   * @param {Moment} [wanted] Where to open it, if not at the move that mattered most.
   * @param {boolean} [isRetried] Whether a mistake there is tried again first, before its better move is shown.
   */
  async open(record, reader, wanted, isRetried) {
    const [id, loading] = [record.slice(RECORDS.length), new AbortController()];
    const close = () => {
      loading.abort();
      this.close();
      this.#doors.changed();
    };
    /** @type {import("./screens/review.js").Doors["practise"]} */
    const practise = (game, bot, { seat, round, ply }, practice) => {
      // A review needs no connection, so it may hide the question of who is playing here.
      if (fixture("connection").dataset.state === "elsewhere") return close();
      keepPractice(practice);
      this.#doors.practise(record, { type: "create", game, bot, practice: { id, round, moves: ply, seat } });
    };
    const placeholder = loadingScreen(t("Studying the game…", "Studio la partita…"), close);
    this.screen = placeholder;
    setAddress({ review: id, reader: String(reader ?? "none") });
    this.#doors.changed();
    const verdict = wanted ? undefined : await insist(`${record}/verdict`, loading.signal);
    const moment = wanted ?? {
      round: 1,
      ply: 0,
      seat: 0,
      ...(verdict && toldTo(verdict, reader).moment),
      ...(reader !== null && { seat: reader }),
    };
    const round = await fetchRound(record, moment.round, loading.signal);
    if (this.screen !== placeholder) return;
    if (!round) return close();
    const review = new ReviewScreen(record, reader, round, moment, { close, practise });
    if (isRetried && review.retry) {
      close();
      return review.practise();
    }
    this.screen = review;
    this.#doors.changed();
  }

  close() {
    this.screen = undefined;
    setAddress({ review: "", reader: "", seat: "", round: "", move: "" });
  }
}

// A finished game, step by step, with every card face up.

/** @import { Moment, Note, Round, Seat } from "../protocol.js" */

import { gameNamed } from "../games.js";
import { setAddress } from "../lib/address.js";
import { request } from "../lib/api.js";
import { button, h, redraw, write } from "../lib/dom.js";
import { toast } from "../lib/overlay.js";
import { narrate, recordedLevel, recordedNames, said, t } from "../lib/words.js";
import { Stage } from "../table/stage.js";
import { headline, reason } from "../table/verdict.js";
import { graph, graphKey } from "./graph.js";
import { showVerdict } from "./mistakes.js";

/**
 * @typedef {object} Doors The ways out of a review.
 * @property {() => void} close
 * @property {(game: string, bot: string, from: Moment, practice: import("../table/practice.js").Practice) => void} practise
 */

/**
 * @param {string} record A record's path.
 * @param {number} round
 * @param {AbortSignal} [signal]
 * @returns {Promise<Round | undefined>}
 */
export async function fetchRound(record, round, signal) {
  const found = await request(`${record}/review?round=${round}`, signal);
  if (!found && !signal?.aborted)
    toast(t("That game could not be loaded.", "Non è stato possibile caricare la partita."));
  return found;
}

/** Safari refuses a page that changes its address too often, as a dragged slider would. */
const ADDRESS_MS = 300;

export class ReviewScreen {
  #at;
  #timer = 0;
  #slider = h("input", { type: "range", min: 0, "data-key": "step", "data-repeats": true });
  #key = h("div");
  #graph = h("div");
  #record;
  #reader;
  #round;
  #doors;
  /** The round that is on its way. */
  #loading = 0;
  #stage;
  #board;

  /**
   * @param {string} record
   * @param {Seat | null} reader The seat of whoever is looking, if that is one player.
   * @param {Round} round
   * @param {Moment} start The seat at the near side, and the first step to show.
   * @param {Doors} doors
   */
  constructor(record, reader, round, { seat: bottom, ply }, doors) {
    this.#at = round.steps[ply] ? ply : 0;
    this.game = gameNamed(round.game);
    this.#record = record;
    this.#reader = reader;
    this.#round = round;
    this.#doors = doors;
    this.back = doors.close;
    this.#stage = Object.assign(new Stage(this.game), { bottom });
    this.#board = this.game.board(this.#stage, () => {});
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    this.root = this.#stage.root;
    this.root.classList.add("review");
    this.root.append(
      h("div", { class: "timeline" }, this.#key, h("div", { class: "plot" }, this.#graph, this.#slider)),
    );
  }

  refresh() {
    const { steps, notes, round } = this.#round;
    const [step, note, names] = [steps[this.#at], notes[this.#at], recordedNames(this.#round.players)];
    const [near, mover] = [this.#stage.bottom, step.event.seat];
    this.#stage.names = names;
    this.#board.still(step, note.lucky);
    this.#markCards(note);
    const dimmed = t(`Dimmed: not seen by ${names[mover]}`, `In ombra: non viste da ${names[mover]}`);
    write(this.#stage.mode, note.unseen.length ? dimmed : "");
    const remarks = [mover === near ? note.to_mover : note.to_other, note.luck];
    const told = [narrate(step, names, true), ...remarks.map((remark) => remark && said(remark, names))];
    this.#stage.say(() => told.filter(Boolean).join(" "));
    redraw(this.#key, graphKey(names[near]));
    redraw(this.#graph, ...graph(this.#round, this.#at, near));
    Object.assign(this.#slider, { max: steps.length - 1, ariaLabel: t("Move", "Mossa") }).valueAsNumber = this.#at;
    clearTimeout(this.#timer);
    const place = { round: String(round), move: String(this.#at), seat: near ? "1" : "" };
    this.#timer = setTimeout(() => this.root.isConnected && setAddress(place), ADDRESS_MS);
    this.#drawTools(names);
    this.#stage.ask({ prompt: this.#prompt(names), right: this.#stepper() });
  }

  /** @param {string[]} names */
  #prompt(names) {
    const { steps, notes } = this.#round;
    const [{ result }, { place }] = [steps[this.#at].scene, notes[this.#at]];
    if (this.#loading) return t(`Studying round ${this.#loading}…`, `Studio la mano ${this.#loading}…`);
    if (result) return `${headline(result, names, null)} · ${reason(result, names)}`;
    const move = t(`Move ${this.#at} of ${steps.length - 1}`, `Mossa ${this.#at} di ${steps.length - 1}`);
    return place ? `${said(place)} · ${move}` : move;
  }

  /** @param {Note} note */
  #markCards({ unseen, better, lucky }) {
    for (const card of this.root.querySelectorAll(".spot > .card")) {
      const face = card.getAttribute("data-face") ?? "";
      const isBetter = better.includes(face);
      card.classList.toggle("dimmed", unseen.includes(face));
      if (!isBetter && !lucky.includes(face)) continue;
      const word = isBetter ? t("better", "meglio") : t("luck", "fortuna");
      card.after(h("span", { class: isBetter ? "tag better" : "tag luck" }, word));
    }
  }

  /** What is said on trying this step's move again, if it is a person's mistake or one of the near side. */
  get retry() {
    const { steps, notes, players } = this.#round;
    const { seat } = steps[this.#at].event;
    return seat === this.#stage.bottom || !recordedLevel(players[seat] ?? "") ? notes[this.#at].retry : null;
  }

  /** A mistake is tried again from before it, and otherwise play goes on from the near side. */
  practise() {
    const [{ steps, round, players }, retry, ply] = [this.#round, this.retry, this.#at];
    const from = retry
      ? { seat: steps[ply].event.seat, round, ply: ply - 1 }
      : { seat: this.#stage.bottom, round, ply };
    const practice = { record: this.#record, reader: this.#reader, moment: { ...from, ply }, retry };
    this.#doors.practise(this.game.name, recordedLevel(players[1]) ?? "hard", from, practice);
  }

  #practiseButton() {
    const { scene } = this.#round.steps[this.#at];
    const label = this.retry ? t("Try this move again", "Riprova la mossa") : t("Play on from here", "Gioca da qui");
    const isPossible = this.retry || scene.turn !== null || scene.result?.forfeit;
    return button("practise", label, isPossible ? () => this.practise() : undefined);
  }

  /** @param {string[]} names */
  #drawTools(names) {
    const far = 1 - this.#stage.bottom;
    const show = (/** @type {Moment} */ { seat, round, ply }) => {
      this.#stage.bottom = seat;
      return round === this.#round.round ? this.#go(ply) : this.#load(round, ply);
    };
    const turn = () => show({ seat: far, round: this.#round.round, ply: this.#at });
    const otherSide = () => button("other-side", t(`See it as ${names[far]}`, `Guarda come ${names[far]}`), turn);
    const verdict = () => showVerdict(this.#record, names, this.#reader, show, otherSide());
    redraw(this.#stage.lowerTools, button("verdict", t("Verdict", "Verdetto"), verdict));
    redraw(
      this.#stage.upperTools,
      // A table has Leave in the corner, where a second tap on Close must not land.
      button("close-review", t("Close", "Chiudi"), this.back),
      h("a", { class: "button", href: this.#record, download: true }, t("Download", "Scarica")),
    );
  }

  #stepper() {
    const { steps, round, rounds } = this.#round;
    const arrows = [
      { by: -1, key: "previous", sign: "‹", label: t("Previous", "Precedente"), shortcut: "ArrowLeft" },
      { by: 1, key: "next", sign: "›", label: t("Next", "Successiva"), shortcut: "ArrowRight" },
    ];
    const [previous, next] = arrows.map(({ by, key, sign, label, shortcut }) => {
      const possible = steps[this.#at + by] || (round + by >= 1 && round + by <= rounds);
      const click = possible ? () => this.#go(this.#at + by) : undefined;
      const attributes = {
        class: "arrow",
        "aria-label": label,
        "aria-keyshortcuts": shortcut,
        "data-default": by > 0 && Boolean(click),
        "data-repeats": true,
      };
      return button(key, sign, click, attributes);
    });
    return h("div", { class: "stepper" }, previous, rounds > 1 && this.#roundChooser(), this.#practiseButton(), next);
  }

  #roundChooser() {
    const option = (/** @type {number} */ round) =>
      h(
        "option",
        { value: round, selected: round === (this.#loading || this.#round.round) },
        t(`Round ${round}`, `Mano ${round}`),
      );
    const options = Array.from({ length: this.#round.rounds }, (_, at) => option(at + 1));
    const chooser = h("select", { "data-key": "round", "aria-label": t("Round", "Mano") }, ...options);
    chooser.addEventListener("change", () => this.#load(Number(chooser.value), 0));
    return chooser;
  }

  /** @param {number} at A step of this round, or one just beyond either end. */
  #go(at) {
    if (!this.#round.steps[at]) return this.#load(this.#round.round + Math.sign(at), Math.min(at, 0));
    this.#at = at;
    this.refresh();
  }

  /**
   * @param {number} number A round.
   * @param {number} at A step of it, or -1 for its last.
   */
  async #load(number, at) {
    if (this.#loading === number) return;
    this.#loading = number;
    this.refresh();
    const round = await fetchRound(this.#record, number);
    if (this.#loading !== number) return;
    if (round) [this.#round, this.#at] = [round, at < 0 ? round.steps.length - 1 : at];
    this.#loading = 0;
    this.refresh();
  }
}

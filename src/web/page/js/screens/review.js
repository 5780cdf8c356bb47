// A finished game, step by step, with every card face up.

/** @import { Round } from "../protocol.js" */

import { gameNamed } from "../games.js";
import { setAddress } from "../lib/address.js";
import { request } from "../lib/api.js";
import { button, h, redraw } from "../lib/dom.js";
import { toast } from "../lib/overlay.js";
import { narrate, recordedLevel, recordedNames, t } from "../lib/words.js";
import { Stage } from "../table/stage.js";
import { headline, reason } from "../table/verdict.js";
import { graph, graphKey, isSlip, remark, showCostliest } from "./analysis.js";

/**
 * @typedef {object} Doors The ways out of a review.
 * @property {() => void} close
 * @property {(game: string, bot: string, round: number, moves: number) => void} practise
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
  #slider = h("input", { type: "range", min: 0, "data-key": "step" });
  #controls = h("div", { class: "stepper", "data-repeats": true });
  #graph = h("div");
  #record;
  #round;
  #doors;
  /** The round that is on its way. */
  #loading = 0;
  #stage;
  #board;

  /**
   * @param {string} record
   * @param {Round} round
   * @param {{seat: number, ply: number}} start The seat at the near side, and the first step to show.
   * @param {Doors} doors
   */
  constructor(record, round, { seat: bottom, ply }, doors) {
    this.#at = round.steps[ply] ? ply : 0;
    this.game = gameNamed(round.game);
    this.#record = record;
    this.#round = round;
    this.#doors = doors;
    this.back = doors.close;
    this.#stage = Object.assign(new Stage(this.game), { bottom });
    this.#board = this.game.board(this.#stage, () => {});
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    this.#controls.append(h("span"), h("div", { class: "timeline" }, this.#graph, this.#slider), h("span"));
    this.root = this.#stage.root;
    this.root.classList.add("review");
    this.root.append(this.#controls);
  }

  refresh() {
    const { steps, round, rounds, analysis } = this.#round;
    const [step, names] = [steps[this.#at], recordedNames(this.#round.players)];
    const near = this.#stage.bottom;
    this.#stage.names = names;
    this.#board.still(step);
    const told = `${narrate(step, names, true)} ${remark(this.#round, this.#at, names, near)}`;
    this.#stage.say(() => told.trim());
    redraw(this.#graph, graphKey([names[near], names[1 - near]]), graph(analysis, this.#at, near));
    clearTimeout(this.#timer);
    const mark = () => this.root.isConnected && setAddress({ round: String(round), move: String(this.#at) });
    this.#timer = setTimeout(mark, ADDRESS_MS);
    this.#drawTools(names);
    this.#drawStepper();

    const { result } = step.scene;
    const place = t(`Move ${this.#at} of ${steps.length - 1}`, `Mossa ${this.#at} di ${steps.length - 1}`);
    const within = rounds > 1 ? t(`Round ${round} of ${rounds} · `, `Mano ${round} di ${rounds} · `) : "";
    const prompt = result ? `${headline(result, names, null)} · ${reason(result, names)}` : within + place;
    const loading = this.#loading && t(`Studying round ${this.#loading}…`, `Studio la mano ${this.#loading}…`);
    this.#stage.ask({
      prompt: loading || prompt,
      left: rounds > 1 && this.#roundChooser(),
      right: this.#practiseButton(),
    });
  }

  /** It goes on from before a mistake of the near player's, so that the better move can be tried. */
  #practiseButton() {
    const { steps, round, analysis, players } = this.#round;
    const [judged, { turn, result }] = [analysis.moves[this.#at - 1], steps[this.#at].scene];
    const isRetry = isSlip(judged) && judged.seat === this.#stage.bottom;
    const level = recordedLevel(players[1]) ?? "hard";
    const practise = () => this.#doors.practise(this.game.name, level, round, this.#at - Number(isRetry));
    const label = isRetry ? t("Try this move again", "Riprova la mossa") : t("Play on from here", "Gioca da qui");
    return button("practise", label, isRetry || turn !== null || result?.forfeit ? practise : undefined);
  }

  /** @param {string[]} names */
  #drawTools(names) {
    const costliest = () => showCostliest(this.#round, names, this.game, (ply) => this.#go(ply));
    redraw(this.#stage.lowerTools, button("costliest", t("Mistakes", "Errori"), costliest));
    redraw(
      this.#stage.upperTools,
      h("a", { class: "button", href: this.#record, download: true }, t("Download", "Scarica")),
      button("close-review", t("Close", "Chiudi"), this.back),
    );
  }

  #drawStepper() {
    const { steps, round, rounds } = this.#round;
    Object.assign(this.#slider, { max: steps.length - 1, ariaLabel: t("Move", "Mossa") }).valueAsNumber = this.#at;
    const arrows = [
      { by: -1, key: "previous", sign: "‹", label: t("Previous", "Precedente"), shortcut: "ArrowLeft" },
      { by: 1, key: "next", sign: "›", label: t("Next", "Successiva"), shortcut: "ArrowRight" },
    ];
    arrows.forEach(({ by, key, sign, label, shortcut }, side) => {
      const possible = steps[this.#at + by] || (round + by >= 1 && round + by <= rounds);
      const click = possible ? () => this.#go(this.#at + by) : undefined;
      const attributes = {
        "aria-label": label,
        "aria-keyshortcuts": shortcut,
        "data-default": by > 0 && Boolean(click),
      };
      redraw(this.#controls.children[2 * side], button(key, sign, click, attributes));
    });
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
   * @param {number} at Its first step, or -1 for its last.
   */
  async #load(number, at) {
    if (this.#loading === number) return;
    this.#loading = number;
    this.refresh();
    const round = await fetchRound(this.#record, number);
    if (this.#loading !== number) return;
    if (round) [this.#round, this.#at] = [round, at < 0 ? round.steps.length - 1 : 0];
    this.#loading = 0;
    this.refresh();
  }
}

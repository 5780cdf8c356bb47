// A finished game, step by step, with every card face up.

/** @import { Step } from "../protocol.js" */
/** @import { Analysis } from "./analysis.js" */

import { gameNamed } from "../games.js";
import { button, h, redraw } from "../lib/dom.js";
import { toast } from "../lib/overlay.js";
import { distinct, recordedName, t } from "../lib/words.js";
import { Stage } from "../table/stage.js";
import { headline, reason } from "../table/verdict.js";
import { graph, remark, showCostliest } from "./analysis.js";

/** @typedef {{game: string, players: string[], rounds: number, round: number, steps: Step[], analysis: Analysis}} Round */

/**
 * @param {string} record A record's path.
 * @param {number} round
 * @returns {Promise<Round | undefined>}
 */
export async function fetchRound(record, round) {
  try {
    const response = await fetch(`${record}/review?round=${round}`);
    if (response.ok) return await response.json();
  } catch {
    // An unreachable server gets the same notice as a missing game.
  }
  toast(t("That game could not be loaded.", "Non è stato possibile caricare la partita."));
}

export class ReviewScreen {
  #at = 0;
  #slider = h("input", { type: "range", min: 0, "data-key": "step" });
  #controls = h("div", { class: "stepper" });
  #graph = h("div");
  #record;
  #round;
  #close;
  #stage;
  #board;

  /**
   * @param {string} record
   * @param {Round} round The first one.
   * @param {number} bottom The seat at the near side.
   * @param {() => void} close
   */
  constructor(record, round, bottom, close) {
    this.game = gameNamed(round.game);
    this.#record = record;
    this.#round = round;
    this.#close = close;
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
    const [step, names] = [steps[this.#at], distinct(this.#round.players.map(recordedName))];
    this.#stage.names = names;
    const { result } = step.scene;
    const place = t(`Move ${this.#at} of ${steps.length - 1}`, `Mossa ${this.#at} di ${steps.length - 1}`);
    const within = rounds > 1 ? t(`Round ${round} of ${rounds} · `, `Mano ${round} di ${rounds} · `) : "";
    this.#board.still(step);
    this.#stage.say(`${this.game.narrate(step, names, true)} ${remark(analysis, this.#at, this.game)}`.trim());
    redraw(this.#graph, graph(analysis, this.#at, this.#stage.bottom));
    const costliest = () => showCostliest(analysis, names, this.game, (ply) => this.#go(ply));
    redraw(this.#stage.lowerTools, button("costliest", t("Mistakes", "Errori"), costliest));
    this.#stage.ask({
      prompt: result ? `${headline(result, names, null)} · ${reason(result, names)}` : within + place,
    });
    redraw(
      this.#stage.upperTools,
      h("a", { class: "button", href: this.#record, download: true }, t("Download", "Scarica")),
      button("close-review", t("Close", "Chiudi"), this.#close),
    );
    Object.assign(this.#slider, { max: steps.length - 1, ariaLabel: t("Move", "Mossa") }).valueAsNumber = this.#at;
    const arrows = [
      { by: -1, key: "previous", sign: "‹", label: t("Previous", "Precedente"), shortcut: "ArrowLeft" },
      { by: 1, key: "next", sign: "›", label: t("Next", "Successiva"), shortcut: "ArrowRight" },
    ];
    arrows.forEach(({ by, key, sign, label, shortcut }, side) => {
      const possible = steps[this.#at + by] || (round + by >= 1 && round + by <= rounds);
      const click = possible ? () => this.#go(this.#at + by) : undefined;
      const arrow = button(key, sign, click, { "aria-label": label, "aria-keyshortcuts": shortcut });
      redraw(this.#controls.children[2 * side], arrow);
    });
  }

  /** @param {number} at A step of this round, or one just beyond either end. */
  async #go(at) {
    if (this.#round.steps[at]) {
      this.#at = at;
    } else {
      const round = await fetchRound(this.#record, this.#round.round + Math.sign(at));
      if (round) [this.#round, this.#at] = [round, at < 0 ? round.steps.length - 1 : 0];
    }
    this.refresh();
  }
}

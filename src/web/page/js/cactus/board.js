// The Cactus table: two fields whose cards never shift, and between them the stock, the drawn card and the pile.

/** @import { Face, Scene, Seat } from "../protocol.js" */
/** @import { Stage } from "../table/stage.js" */
/** @import { Cards, Step } from "./game.js" */
/** @import { Script } from "./script.js" */

import { spot, stack } from "../lib/cards.js";
import { button, h } from "../lib/dom.js";
import { dialog } from "../lib/overlay.js";
import { cardName, narrate, t } from "../lib/words.js";
import { placard, primary } from "../table/stage.js";
import { Choice, parse, placeOf } from "./choice.js";
import { scriptOf } from "./script.js";
import { roundPlacard, sheet } from "./sheet.js";

/** How long each kind of move stays in view. A player's own moves need no pause. */
const PAUSE_MS = new Map(Object.entries({ deal: 0, draw: 300, end: 100, mismatch: 2000, swap: 1200, cactus: 1600 }));
const USUAL_PAUSE_MS = 1000;
const REVEAL_MS = 4000;
const SWAP_SLOWNESS = 2.6;

export class CactusBoard {
  /** @type {Scene<Cards> | undefined} */
  #scene;
  /** @type {Choice | undefined} */
  #choice;
  /** @type {string[]} The slots of the latest move. */
  #marked = [];
  /** @type {string[]} */
  #hinted = [];
  #stage;
  #move;

  /**
   * @param {Stage} stage
   * @param {(move: string) => void} move
   */
  constructor(stage, move) {
    this.#stage = stage;
    this.#move = move;
  }

  /** @param {Scene<Cards>} scene */
  show(scene) {
    // Cards that are half chosen stay so when the same scene is drawn again.
    if (!this.#choice || String(scene.legal) !== String(this.#scene?.legal)) this.#choice = new Choice(scene);
    this.#scene = scene;
    // The other player's peek would draw the eye from the cards that are asked for.
    if (scene.legal[0]?.startsWith("peek")) this.#marked = [];
    this.#draw(scene);
    return this.#choice.question(this.#move);
  }

  /**
   * @param {Step} step
   * @param {import("../games.js").Role} role
   */
  async play(step, role) {
    const { event, scene } = step;
    const [stage, script, own, isOver] = [
      this.#stage,
      scriptOf(event),
      role === "mover",
      scene.board.phase === "shown",
    ];
    const covered = isOver ? { ...scene, board: beforeReveal(scene.board) } : scene;
    [this.#choice, this.#hinted, this.#marked] = [undefined, [], script.touched ?? this.#marked];
    if (event.type === "deal") await this.#draw({ ...scene, board: { ...scene.board, fields: [[], []] } });
    // The end of a turn must not take the place of its move.
    if (event.type !== "end") stage.say(() => narrate(step, stage.names, own || event.type === "mismatch"));
    await this.#draw(covered, script, event.type === "swap" ? SWAP_SLOWNESS : 1);

    if (event.type === "cactus") stage.ask({ banner: placard("Cactus!", narrate(step, stage.names, false)) });
    if (own && script.shown && !isOver) {
      await stage.wait((goOn) => {
        // The turn has not passed for someone who is still looking.
        this.#draw({ ...scene, turn: stage.bottom }, { shown: script.shown });
        return {
          prompt: t("Remember what you see.", "Ricorda quello che vedi."),
          right: primary("continue", t("Got it", "Fatto"), goOn),
        };
      });
      stage.say(() => narrate(step, stage.names, false));
    } else if (!own || event.type === "cactus") {
      await stage.pause(PAUSE_MS.get(event.type) ?? USUAL_PAUSE_MS);
    }
    if (event.type === "mismatch") stage.say(() => narrate(step, stage.names, false));
    stage.ask({});
    if (isOver) await this.#reveal(scene, role !== "spectator");
    else await this.#draw(scene);
  }

  /**
   * @param {Scene<Cards>} scene
   * @param {boolean} seated
   */
  async #reveal(scene, seated) {
    this.#marked = [];
    await this.#draw(scene);
    await this.#stage.pause(700);
    if (scene.result) return;
    const [banner, next] = [() => roundPlacard(scene.board, this.#stage.names), () => t("Next round", "Prossima mano")];
    if (seated) {
      return this.#stage.wait((goOn) => {
        this.#draw(scene);
        return { banner: banner(), right: primary("continue", next(), goOn) };
      });
    }
    this.#stage.ask({ banner: banner() });
    await this.#stage.pause(REVEAL_MS);
  }

  /** @param {Step} step */
  recall(step) {
    const { event, scene } = step;
    this.#marked = scene.board.phase === "shown" ? [] : (scriptOf(event).touched ?? this.#marked);
    if (event.type !== "end") this.#stage.say(() => narrate(step, this.#stage.names, false));
  }

  /** @param {Step} step */
  still({ event, scene }) {
    this.#marked = scriptOf(event).touched ?? [];
    this.#draw(scene);
  }

  /** @param {string} move */
  suggest(move) {
    this.#hinted = parse(move, this.#stage.bottom).places;
  }

  /**
   * @param {Scene<Cards>} scene
   * @param {Script} script
   * @param {number} [slowness]
   */
  #draw({ board, turn }, { flights = [], shown = {} } = {}, slowness) {
    const [far, near] = this.#stage.seats.map((seat) => this.#field(board, seat, shown));
    const { limit } = board.rules;
    const scores = board.totals.map((total) => (limit ? `${total} / ${limit}` : ""));
    const open = () => dialog(t("Score sheet", "Punteggi"), sheet(board, this.#stage.names));
    const tool = Boolean(limit) && button("sheet", t("Scores", "Punti"), open, { "aria-keyshortcuts": "L" });
    return this.#stage.draw({ cards: [far, this.#middle(board), near], scores, turn, tool }, flights, slowness);
  }

  /**
   * @param {Cards} board
   * @param {Seat} seat
   * @param {NonNullable<Script["shown"]>} shown
   */
  #field({ fields, caller }, seat, shown) {
    const spots = fields[seat].map((lying, at) => {
      const [slot, place] = [at + 1, placeOf(seat, at + 1)];
      const face = shown[place] ?? lying;
      const label = `${t("Card", "Carta")} ${slot}, ${face ? cardName(face) : t("gap", "vuota")}`;
      const keys = { "aria-keyshortcuts": seat === this.#stage.bottom && slot <= 9 && slot };
      return spot(place, face, label, this.#controls(place, keys), h("span", { class: "legend" }, String(slot)));
    });
    const name = this.#stage.names[seat];
    const attributes = { class: "hand", role: "group", "aria-label": name, "--count": Math.max(spots.length, 4) };
    const call = caller === seat && h("span", { class: "call" }, "Cactus!");
    return h("div", { class: spots.length > 8 ? "side crowded" : "side" }, h("div", attributes, ...spots), call);
  }

  /** @param {Cards} board */
  #middle({ stock, drawn, pile }) {
    /**
     * @param {string} place
     * @param {Face | null} face
     * @param {string} name
     */
    const named = (place, face, name) => {
      const attributes = { "data-stack": place === "pile", ...this.#controls(place) };
      const label = `${name}: ${face ? cardName(face) : t("none", "nessuna")}`;
      return spot(place, face, label, attributes, h("span", { class: "legend" }, name));
    };
    return h(
      "div",
      { class: "middle" },
      stack(stock, this.#controls("stock")),
      named("drawn", drawn, t("Drawn", "Pescata")),
      named("pile", pile, t("Pile", "Scarti")),
    );
  }

  /**
   * @param {string} place
   * @param {import("../lib/dom.js").Attributes} ifOffered
   */
  #controls(place, ifOffered = {}) {
    const [choice, scene] = [this.#choice, this.#scene];
    const marked = { class: this.#marked.includes(place) && "marked", "data-hinted": this.#hinted.includes(place) };
    if (!scene || !choice?.offers(place)) return marked;
    const click = () => {
      const move = choice.tap(place);
      if (move) this.#move(move);
      else this.#stage.ask(this.show(scene));
    };
    return { ...marked, ...ifOffered, click, "aria-pressed": String(choice.picked.includes(place)) };
  }
}

/** @param {Cards} board The cards and the new totals wait until the last move has been seen. */
function beforeReveal(board) {
  const fields = board.fields.map((field) => field.map((face) => face && "?"));
  const sheet = board.sheet.slice(0, -1);
  return { ...board, fields, sheet, totals: sheet.at(-1)?.totals ?? [0, 0] };
}

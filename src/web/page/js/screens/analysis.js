// The analysis of a round: a graph of each player's chance, and the costliest moves.

/** @import { Game } from "../games.js" */
/** @import { Seat } from "../protocol.js" */

import { button, h, svg } from "../lib/dom.js";
import { dialog } from "../lib/overlay.js";
import { percent, t } from "../lib/words.js";

/** @typedef {{ply: number, seat: Seat, move: string, chance: number, reference: string, cost: number}} Judged */
/** @typedef {{moves: Judged[], costliest: number[]}} Analysis */

/**
 * @param {Analysis} analysis
 * @param {number} ply The move on the table.
 * @param {Seat} near The seat whose line stands out.
 */
export function graph({ moves, costliest }, ply, near) {
  const x = (/** @type {number} */ at) => (100 * at) / Math.max(moves.length, 1);
  const point = (/** @type {Judged} */ judged) => `${x(judged.ply)},${100 - 100 * judged.chance}`;
  const lines = [1 - near, near].map((seat) => {
    const points = moves.filter((judged) => judged.seat === seat).map(point);
    return svg("polyline", { class: seat === near ? "near" : "far", points: points.join(" ") });
  });
  const label = t("Each player's chance of winning, move by move", "Le probabilità di vincere, mossa per mossa");
  return svg(
    "svg",
    { class: "graph", viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    svg("path", { class: "rule", d: `M0,50H100M${x(ply)},0V100` }),
    ...lines,
    svg("path", { class: "costly", d: costliest.map((at) => `M${point(moves[at])}h0`).join("") }),
  );
}

/**
 * The mover's chance after a move, and the better move if it is one of the costliest.
 * @param {Analysis} analysis
 * @param {number} ply
 * @param {string[]} names
 * @param {Game} game
 */
export function remark({ moves, costliest }, ply, names, game) {
  const judged = moves[ply - 1];
  if (!judged) return "";
  const name = names[judged.seat];
  const chance = `${t(`${name}'s chance`, `Probabilità di ${name}`)}: ${percent(judged.chance)}.`;
  return costliest.includes(ply - 1) ? `${chance} ${advice(judged, game)}` : chance;
}

/**
 * @param {Judged} judged
 * @param {Game} game
 */
function advice({ reference, cost }, game) {
  return `${t("Better", "Meglio")}: ${game.moveName(reference)} (+${percent(cost)}).`;
}

/**
 * @param {Analysis} analysis
 * @param {string[]} names
 * @param {Game} game
 * @param {number | undefined} round Which round it is, if there are several.
 * @param {(ply: number) => void} go
 */
export function showCostliest({ moves, costliest }, names, game, round, go) {
  const rows = costliest.map((at) => {
    const judged = moves[at];
    const show = () => {
      box.close();
      go(judged.ply);
    };
    const played = h("strong", {}, `${names[judged.seat]}: ${game.moveName(judged.move)}`);
    const action = button(`costly-${judged.ply}`, `${t("Move", "Mossa")} ${judged.ply}`, show);
    return h("li", {}, h("span", {}, played, h("span", { class: "muted" }, advice(judged, game))), action);
  });
  const none = h("p", {}, t("No move cost much.", "Nessuna mossa è costata molto."));
  const key = t(
    "The graph shows each player's chance of winning, from what that player knew. Gold is the near seat.",
    "Il grafico mostra le probabilità di ciascuno, per quel che sapeva. In oro, il posto in basso.",
  );
  const within = round ? t(` of round ${round}`, ` della mano ${round}`) : "";
  const list = rows.length ? h("ul", { class: "list" }, ...rows) : none;
  const box = dialog(t("Costliest moves", "Le mosse più costose") + within, list, h("p", { class: "muted" }, key));
}

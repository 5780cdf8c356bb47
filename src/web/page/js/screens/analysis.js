// The analysis of a round: a graph of each player's chance, and the costliest moves.

/** @import { Game } from "../games.js" */
/** @import { Analysis, Judged, Round, Seat } from "../protocol.js" */

import { button, h, svg } from "../lib/dom.js";
import { dialog } from "../lib/overlay.js";
import { percent, said, signed, t, whatPpMeans } from "../lib/words.js";

/** A smaller cost or stroke of luck is not worth naming. */
const LEAST = 0.02;

/**
 * The steps that brought a seat its luckiest and its unluckiest cards.
 * @param {Analysis} analysis
 * @param {Seat} seat
 */
function extremes({ strokes }, seat) {
  const own = strokes.map(({ ply, luck }) => ({ ply, luck: seat ? -luck : luck })).sort((a, b) => b.luck - a.luck);
  return { lucky: own.find(({ luck }) => luck >= LEAST), unlucky: own.findLast(({ luck }) => luck <= -LEAST) };
}

/** @param {Judged | undefined} judged */
export function isSlip(judged) {
  return Boolean(judged && judged.cost >= LEAST);
}

/** @param {string[]} names The near player's, and then the far one's. */
export function graphKey(names) {
  const labels = [...names, t("mistake", "errore"), t("lucky", "fortuna"), t("unlucky", "sfortuna")];
  const entries = ["near", "far", "costly", "lucky", "unlucky"].map((kind, at) =>
    h("bdi", { class: kind }, labels[at]),
  );
  return h("p", { class: "key" }, ...entries);
}

/**
 * @param {Analysis} analysis
 * @param {number} ply The move on the table.
 * @param {Seat} near The seat whose line stands out.
 */
export function graph(analysis, ply, near) {
  const { moves, costliest } = analysis;
  const { lucky, unlucky } = extremes(analysis, near);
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
    lucky && svg("path", { class: "lucky", d: `M${x(lucky.ply)},0v30` }),
    unlucky && svg("path", { class: "unlucky", d: `M${x(unlucky.ply)},100v-30` }),
    ...lines,
    svg("path", { class: "costly", d: costliest.map((at) => `M${point(moves[at])}h0`).join("") }),
  );
}

/**
 * The mover's chance after a move, any better move, and whether the step brought the near seat's best or worst cards.
 * @param {Round} round
 * @param {number} ply
 * @param {string[]} names
 * @param {Seat} near
 */
export function remark({ analysis, better }, ply, names, near) {
  const judged = analysis.moves[ply - 1];
  const name = names[judged?.seat];
  const { lucky, unlucky } = extremes(analysis, near);
  const parts = [
    judged && `${t(`${name}'s chance`, `Probabilità di ${name}`)}: ${percent(judged.chance)}.`,
    isSlip(judged) && said(better[ply - 1]),
    lucky?.ply === ply && `${t("The luckiest cards", "Le carte più fortunate")}: ${signed(lucky.luck)}.`,
    unlucky?.ply === ply && `${t("The unluckiest cards", "Le carte più sfortunate")}: ${signed(unlucky.luck)}.`,
  ];
  return parts.filter(Boolean).join(" ");
}

/**
 * @param {Round} round
 * @param {string[]} names
 * @param {Game} game
 * @param {(ply: number) => void} go
 */
export function showCostliest({ analysis: { moves, costliest }, better, round, rounds }, names, game, go) {
  const rows = costliest.map((at) => {
    const judged = moves[at];
    const show = () => {
      box.close();
      go(judged.ply);
    };
    const played = h("strong", {}, `${names[judged.seat]}: ${game.moveName(judged.move)}`);
    const action = button(`costly-${judged.ply}`, `${t("Move", "Mossa")} ${judged.ply}`, show);
    return h("li", {}, h("span", {}, played, h("span", { class: "muted" }, said(better[at]))), action);
  });
  const none = h("p", {}, t("No move cost much.", "Nessuna mossa è costata molto."));
  const key = t(
    "The graph shows each player's chance of winning, from what that player knew. Luck is the near player's.",
    "Il grafico mostra le probabilità di ciascuno, per quel che sapeva. La fortuna è di chi sta in basso.",
  );
  const within = rounds > 1 ? t(` of round ${round}`, ` della mano ${round}`) : "";
  const list = rows.length ? h("ul", { class: "list" }, ...rows) : none;
  const note = h("p", { class: "muted" }, `${key} ${whatPpMeans()}`);
  const box = dialog(t("Costliest moves", "Le mosse più costose") + within, list, note);
}

// One player's chance of winning through a round, as far as that player could tell.

/** @import { Round, Seat } from "../protocol.js" */

import { h, svg } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @param {string} name */
export function graphKey(name) {
  return h(
    "p",
    { class: "key" },
    h("bdi", { class: "chance" }, t(`${name}'s chance of winning`, `Probabilità che ${name} vinca`)),
    h("span", { class: "mistake" }, t("mistake", "errore")),
    h("span", { class: "luck" }, t("luck", "fortuna")),
  );
}

/**
 * @param {Round} round
 * @param {number} shown The step on the table.
 * @param {Seat} seat
 */
export function graph({ analysis, notes, steps }, shown, seat) {
  // Each step has a column. In that of a move, the line goes from the best that could be had to what was chosen.
  const point = (/** @type {number} */ step, /** @type {number} */ chance) => `${step},${100 - 100 * chance}`;
  const own = analysis.moves.flatMap(({ seat: mover, ply, chance, cost = 0 }) =>
    mover === seat && chance !== undefined ? [{ ply, chance, best: chance + cost }] : [],
  );
  const { result } = steps[steps.length - 1].scene;
  const end = result ? (result.winner === null ? 0.5 : Number(result.winner === seat)) : (own.at(-1)?.chance ?? 0.5);
  const line = [
    point(0, own[0]?.best ?? 0.5),
    ...own.flatMap(({ ply, chance, best }) => [point(ply, best), point(ply + 0.5, chance)]),
    point(steps.length, end),
  ].join(" ");
  const mistakes = own.filter(({ ply }) => notes[ply].retry).map(({ ply, chance }) => `M${point(ply + 0.5, chance)}h0`);
  const luck = notes.flatMap((note, step) => (note.luck ? [`M${step + 0.5},0v100`] : []));
  const frame = { viewBox: `0 0 ${steps.length} 100`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return [
    svg(
      "svg",
      { class: "graph", ...frame },
      svg("polygon", { points: `0,100 ${line} ${steps.length},100` }),
      svg("rect", { x: shown, width: 1, height: 100 }),
      svg("path", { class: "rule", d: `M0,50H${steps.length}` }),
      svg("path", { class: "luck", d: luck.join("") }),
      svg("polyline", { class: "chance", points: line }),
      svg("path", { class: "mistake", d: mistakes.join("") }),
    ),
    h("div", { class: "scale", "aria-hidden": "true" }, ...[100, 50, 0].map((mark) => h("span", {}, `${mark}\u00a0%`))),
  ];
}

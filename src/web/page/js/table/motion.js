// Cards on the move, and the pauses between moves.

import { find, sleep } from "../lib/dom.js";
import { settings } from "../lib/settings.js";

/** @typedef {[from: string, to: string]} Flight A card's way between two places. */

const PACES = new Map([
  ["slow", 1.6],
  ["fast", 0.4],
]);
const FLIGHT_MS = 420;
const TURN_MS = 220;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} milliseconds At the normal pace. */
export function paced(milliseconds) {
  return milliseconds * (PACES.get(settings.pace) ?? 1);
}

/**
 * Runs `redraw`, then flies cards from their old places to their new ones, and turns over those that changed face.
 * @param {HTMLElement} table
 * @param {() => void} redraw
 * @param {Flight[]} flights
 * @param {number} slowness How many times longer than usual the flights take.
 */
export async function animate(table, redraw, flights, slowness = 1) {
  const before = survey(table);
  redraw();
  if (stillness.matches || document.hidden) return;
  const after = survey(table);
  for (const [place, { card }] of after) {
    const was = before.get(place)?.card;
    const turned = was && card && isDown(was) !== isDown(card) && !flights.flat().includes(place);
    if (turned) card.animate({ scale: ["0 1", "1"] }, { duration: paced(TURN_MS), easing: "ease-out" });
  }
  const duration = paced(FLIGHT_MS * slowness);
  await Promise.all(
    flights.map(async ([from, to]) => {
      const [start, end] = [before.get(from), after.get(to)];
      if (start && end) await fly(table, start, end, before.get(to)?.card, duration);
    }),
  );
}

/** @typedef {{spot: HTMLElement, card: HTMLElement | null, x: number, y: number, width: number}} Place */

/** @param {HTMLElement} table */
function survey(table) {
  const origin = table.getBoundingClientRect();
  /** @type {Map<string, Place>} */
  const places = new Map();
  for (const spot of /** @type {NodeListOf<HTMLElement>} */ (table.querySelectorAll("[data-place]"))) {
    const { left, top, width, height } = spot.getBoundingClientRect();
    const [x, y] = [left + width / 2 - origin.left, top + height / 2 - origin.top];
    places.set(String(spot.dataset.place), { spot, card: find(spot, ".card"), x, y, width: spot.offsetWidth });
  }
  return places;
}

/** @param {HTMLElement | null} card */
function isDown(card) {
  return card?.dataset.face === "?";
}

/**
 * A copy of the card flies, face up if it is so at either end, while its place waits as it was.
 * @param {HTMLElement} table
 * @param {Place} start
 * @param {Place} end
 * @param {HTMLElement | null | undefined} beneath What lay at the end before.
 * @param {number} duration
 */
async function fly(table, start, end, beneath, duration) {
  const flying = (start.card && isDown(end.card) ? start.card : end.card)?.cloneNode(true);
  if (!(flying instanceof HTMLElement) || !end.card) return;
  const waiting = beneath && end.spot.hasAttribute("data-stack") ? beneath : document.createComment("");
  end.card.replaceWith(waiting);
  flying.classList.add("flying");
  flying.style.setProperty("--card", `${end.width}px`);
  table.append(flying);
  const translate = [start, end].map(({ x, y }) => `calc(${x}px - 50%) calc(${y}px - 50%)`);
  const scale = [start.width / end.width, 1.08, 1];
  flying.animate({ translate, scale }, { duration, easing: "ease-in-out", fill: "both" });
  await sleep(duration);
  flying.remove();
  waiting.replaceWith(end.card);
}

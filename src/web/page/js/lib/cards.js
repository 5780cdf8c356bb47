// Cards, and the places on the table where they lie.

/** @import { Face } from "../protocol.js" */
/** @import { Attributes, Child } from "./dom.js" */

import { h, svg } from "./dom.js";
import { cardName, points, rankName, t } from "./words.js";

const RANKS = "A234567FCR";
const [WIDTH, HEIGHT] = [120, 200];

/**
 * Puts the drawings in the page as markers, for every card to refer to. A marker is painted where it is wanted, whereas
 * `<use>` would copy thousands of nodes at each redraw of the table.
 * @returns {Promise<boolean>} Whether the server sent them.
 */
export async function loadDeck() {
  const response = await fetch("deck.svg");
  if (!response.ok) return false;
  const text = await response.text();
  const sheet = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  if (!sheet.querySelector("#card-back") || sheet.querySelector("parsererror")) return false;
  for (const symbol of sheet.querySelectorAll('symbol[id^="card-"]')) {
    const attributes = Object.fromEntries([...symbol.attributes].map(({ name, value }) => [name, value]));
    symbol.replaceWith(svg("marker", { ...attributes, markerWidth: WIDTH, markerHeight: HEIGHT }, ...symbol.children));
  }
  document.body.prepend(h("div", { id: "deck", "aria-hidden": "true" }, sheet));
  return true;
}

/**
 * A card, for the eye only. Its corner has both Briscola's letter and Cactus's number, and the styles show one.
 * @param {Face} face
 */
export function card(face) {
  const anchor = svg("path", { d: "M0 0H1", "marker-start": `url(#card-${face === "?" ? "back" : face})` });
  const drawing = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}` }, anchor);
  const number = Number.parseInt(face, 10);
  const index =
    face !== "?" && h("span", { class: "index", "data-rank": RANKS[number - 1], "data-value": number % 10 });
  return h("span", { class: "card", "data-face": face, "aria-hidden": "true" }, drawing, index);
}

/**
 * A card as an illustration, with a word beneath it.
 * @param {Face} face
 * @param {string} caption
 */
export function figure(face, caption) {
  const picture = h("span", { role: "img", "aria-label": cardName(face) }, card(face));
  return h("figure", {}, picture, h("figcaption", {}, caption));
}

/** @param {Record<Face, number>} values Cards as illustrations, each with its rank and its points. */
export function valueFigures(values) {
  const figures = Object.entries(values).map(([face, value]) => figure(face, `${rankName(face)}\n${points(value)}`));
  return h("div", { class: "figures" }, ...figures);
}

/**
 * A place that holds a card or none. Cards fly between places by their names. It is a button if it takes a click.
 * @param {string} place
 * @param {Face | null} face
 * @param {string} label What a screen reader says, or nothing to pass over it.
 * @param {Attributes} attributes
 * @param {Child[]} tags
 */
export function spot(place, face, label, attributes, ...tags) {
  const role = attributes.click ? { type: "button", "data-key": place } : { role: label ? "img" : null };
  const all = { ...attributes, ...role, "data-place": place, "aria-label": label || null };
  const element = h(attributes.click ? "button" : "div", all, face && card(face), ...tags);
  element.classList.add("spot");
  return element;
}

/**
 * The stock, with how many cards it has.
 * @param {number} count
 * @param {Attributes} attributes
 */
export function stack(count, attributes = {}) {
  const label = `${t("Stock", "Mazzo")}: ${count} ${count === 1 ? t("card", "carta") : t("cards", "carte")}`;
  const all = { "data-stack": true, "--depth": Math.min(count / 8, 4), ...attributes };
  return spot("stock", count ? "?" : null, label, all, count > 0 && h("span", { class: "count" }, String(count)));
}

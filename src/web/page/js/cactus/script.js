// What each event looks like: which cards fly, which turn face up for a while, and which slots it touches.

/** @import { Face } from "../protocol.js" */
/** @import { Flight } from "../table/motion.js" */

import { placeOf } from "./choice.js";

/**
 * @typedef {object} Script
 * @property {Flight[]} [flights]
 * @property {Record<string, Face | null | undefined>} [shown] By place.
 * @property {string[]} [touched]
 */

/** @type {Flight} */
const DISCARDING = ["drawn", "pile"];

/**
 * @param {import("./game.js").Event} event
 * @returns {Script}
 */
export function scriptOf(event) {
  if (event.type === "deal") {
    const places = [0, 1].flatMap((seat) => [1, 2, 3, 4].map((slot) => placeOf(seat, slot)));
    return { flights: places.map((place) => ["stock", place]), touched: [] };
  }
  const own = (/** @type {number} */ slot) => placeOf(event.seat, slot);
  switch (event.type) {
    case "peek": {
      const touched = event.slots.map(own);
      return { touched, shown: Object.fromEntries(touched.map((place, at) => [place, event.cards?.[at]])) };
    }
    case "match":
      return { flights: [[own(event.slot), "pile"]], touched: [] };
    case "mismatch": {
      const penalty = event.penalty ? [own(event.penalty)] : [];
      const flights = penalty.map((place) => /** @type {Flight} */ (["stock", place]));
      return { flights, shown: { [own(event.slot)]: event.card }, touched: [own(event.slot), ...penalty] };
    }
    case "draw":
      return { flights: [["stock", "drawn"]] };
    case "replace": {
      const place = own(event.slot);
      return {
        flights: [
          [place, "pile"],
          ["drawn", place],
        ],
        touched: [place],
      };
    }
    case "spy":
    case "look": {
      const place = placeOf(event.type === "spy" ? 1 - event.seat : event.seat, event.slot);
      return { flights: [DISCARDING], shown: { [place]: event.seen }, touched: [place] };
    }
    case "swap": {
      const [a, b] = [own(event.own), placeOf(1 - event.seat, event.theirs)];
      return { flights: [DISCARDING, [a, b], [b, a]], touched: [a, b] };
    }
    case "discard":
      return { flights: [DISCARDING] };
    default:
      return {};
  }
}

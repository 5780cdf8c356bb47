/** @import { Face } from "../protocol.js" */

import { t, theCard } from "../lib/words.js";

/**
 * @param {import("./game.js").Step} step
 * @param {string[]} names
 * @param {boolean} secrets Whether to name the cards that only the mover saw.
 */
export function narrate({ event }, names, secrets) {
  if (event.type === "deal") return t(`${names[event.first]} starts the round.`, `Comincia ${names[event.first]}.`);
  const reshuffled = "reshuffled" in event && event.reshuffled;
  const after = reshuffled ? t(" The pile is shuffled into a new stock.", " Gli scarti diventano il nuovo mazzo.") : "";
  const stop = event.type === "cactus" ? "!" : ".";
  return `${names[event.seat]} ${deed(event, names[1 - event.seat], secrets)}${stop}${after}`;
}

/**
 * @param {Exclude<import("./game.js").Event, {type: "deal"}>} event
 * @param {string} other The opponent's name.
 * @param {boolean} secrets
 */
function deed(event, other, secrets) {
  /** @param {(Face | null)[]} cards */
  const seeing = (...cards) => {
    const named = cards.flatMap((card) => (card && secrets ? [theCard(card)] : []));
    return named.length ? `: ${named.join(t(" and ", " e "))}` : "";
  };
  const slot = "slot" in event && event.slot;
  const discarded = "discarded" in event && theCard(event.discarded);
  switch (event.type) {
    case "peek": {
      const [a, b] = event.slots;
      return t(`peeks at cards ${a} and ${b}`, `sbircia le carte ${a} e ${b}`) + seeing(...(event.cards ?? []));
    }
    case "match":
      return t(`matches card ${slot}, ${discarded}`, `abbina la carta ${slot}, ${discarded}`);
    case "mismatch": {
      const penalty = event.penalty ? t(", and takes a penalty card", ", e riceve una penalità") : "";
      return `${t("fails to match card", "sbaglia ad abbinare la carta")} ${slot}, ${theCard(event.card)}${penalty}`;
    }
    case "draw":
      return t("draws a card", "pesca una carta") + seeing(event.card);
    case "replace":
      return t(`replaces card ${slot}, discarding ${discarded}`, `sostituisce la carta ${slot} e scarta ${discarded}`);
    case "spy":
      return t(`spies on ${other}'s card ${slot}`, `spia la carta ${slot} di ${other}`) + seeing(event.seen);
    case "look":
      return t(`looks at their card ${slot}`, `guarda la propria carta ${slot}`) + seeing(event.seen);
    case "swap":
      return t(
        `swaps their card ${event.own} with ${other}'s card ${event.theirs}`,
        `scambia la propria carta ${event.own} con la ${event.theirs} di ${other}`,
      );
    case "discard":
      return t(`discards ${discarded}`, `scarta ${discarded}`);
    case "end":
      return t("ends the turn", "passa il turno");
    case "cactus":
      return t("calls Cactus", "chiama Cactus");
  }
}

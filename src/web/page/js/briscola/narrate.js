import { points, suitName, t, theCard } from "../lib/words.js";

/**
 * @param {import("./game.js").Step} step
 * @param {string[]} names
 */
export function narrate({ event, scene }, names) {
  if (event.type === "deal") {
    const [suit, first] = [suitName(event.trump), names[event.first]];
    return t(`Trumps are ${suit}. ${first} leads.`, `La briscola è ${suit}. Apre ${first}.`);
  }
  const [name, card] = [names[event.seat], theCard(event.card)];
  if (event.type === "lead") return t(`${name} leads ${card}.`, `${name} apre con ${card}.`);
  return `${t(`${name} plays ${card}.`, `${name} gioca ${card}.`)} ${taking(scene.board.last_trick, names)}`;
}

/**
 * @param {import("./game.js").Trick | null} trick
 * @param {string[]} names
 */
export function taking(trick, names) {
  if (!trick) return "";
  const prize = trick.points ? points(trick.points) : t("the trick", "senza punti");
  return `${names[trick.winner]} ${t("takes", "prende")} ${prize}.`;
}

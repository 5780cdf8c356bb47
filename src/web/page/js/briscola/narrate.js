import { settings } from "../lib/settings.js";
import { points, suitName, t, theCard } from "../lib/words.js";

/**
 * @param {import("./game.js").Step} step
 * @param {string[]} names
 * @param {boolean} secrets Whether to give the points even to someone who counts them unaided.
 */
export function narrate({ event, scene }, names, secrets = false) {
  if (event.type === "deal") {
    const [suit, first] = [suitName(event.trump), names[event.first]];
    return t(`Trumps are ${suit}. ${first} leads.`, `La briscola è ${suit}. Apre ${first}.`);
  }
  const [name, card] = [names[event.seat], theCard(event.card)];
  if (event.type === "lead") return t(`${name} leads ${card}.`, `${name} apre con ${card}.`);
  return `${t(`${name} plays ${card}.`, `${name} gioca ${card}.`)} ${taking(scene.board.last_trick, names, secrets)}`;
}

/**
 * @param {import("./game.js").Trick | null} trick
 * @param {string[]} names
 * @param {boolean} secrets
 */
export function taking(trick, names, secrets) {
  if (!trick) return "";
  if (!settings.score && !secrets)
    return t(`${names[trick.winner]} takes the trick.`, `Prende ${names[trick.winner]}.`);
  const prize = trick.points ? points(trick.points) : t("the trick", "senza punti");
  return `${names[trick.winner]} ${t("takes", "prende")} ${prize}.`;
}

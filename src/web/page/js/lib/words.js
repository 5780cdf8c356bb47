// The two languages. Each text stands beside its translation, where it is used.

/** @import { Face, Player, Refusal } from "../protocol.js" */

import { settings } from "./settings.js";

/**
 * @template Text
 * @param {Text} english
 * @param {Text} italian
 */
export function t(english, italian) {
  return settings.lang === "it" ? italian : english;
}

/** @param {Face} card */
export function suitName(card) {
  const names = t(["cups", "coins", "batons", "swords"], ["coppe", "denari", "bastoni", "spade"]);
  return names["cdbs".indexOf(card.slice(-1))];
}

/** @param {Face} face */
export function cardName(face) {
  if (face === "?") return t("face down", "coperta");
  const ranks = t("ace 2 3 4 5 6 7 knave knight king", "asso 2 3 4 5 6 7 fante cavallo re").split(" ");
  return `${ranks[Number.parseInt(face, 10) - 1]} ${t("of", "di")} ${suitName(face)}`;
}

/** @param {Face} card */
export function theCard(card) {
  return t("the ", Number.parseInt(card, 10) === 1 ? "l'" : "il ") + cardName(card);
}

/** @param {number} count */
export function points(count) {
  return `${count} ${count === 1 ? t("point", "punto") : t("points", "punti")}`;
}

/** @param {string} level */
export function levelName(level) {
  return { easy: t("Easy", "Facile"), medium: t("Medium", "Medio"), hard: t("Hard", "Difficile") }[level] ?? level;
}

/** @param {Pick<Player, "name" | "bot"> | null} player */
export function playerName(player) {
  if (!player?.bot) return player?.name ?? "";
  return t(`${levelName(player.bot)} bot`, `Bot ${levelName(player.bot).toLowerCase()}`);
}

/** @param {string} name A name from a record, where a bot's is in English. */
export function recordedName(name) {
  const bot = name.match(/^(Easy|Medium|Hard) bot$/)?.[1].toLowerCase() ?? null;
  return playerName({ name, bot });
}

/** @param {string[]} names Two players' names, which may be the same. */
export function distinct(names) {
  return names[0] === names[1] ? names.map((name, seat) => `${name} (${seat + 1})`) : names;
}

/** @param {Refusal} refusal */
export function explain({ code, message }) {
  const texts = {
    no_table: t(
      "That table no longer exists, or the code is wrong.",
      "Il tavolo non c'è più, o il codice è sbagliato.",
    ),
    table_full: t("Both seats are taken, so you are watching.", "I due posti sono occupati: guardi la partita."),
    bad_nickname: t("A name has 1 to 24 visible characters.", "Un nome ha da 1 a 24 caratteri visibili."),
    stale: t("The table had moved on. Try again.", "Il tavolo era già cambiato. Riprova."),
    not_now: t("That is not possible just now.", "In questo momento non si può."),
    rate_limited: t("Too fast. Wait a moment.", "Troppo in fretta. Aspetta un momento."),
    limit: t(`The server is at a limit: ${message}.`, "Il server ha raggiunto un suo limite."),
    storage: t("The server could not save that. Try again.", "Il server non è riuscito a salvare. Riprova."),
  };
  return new Map(Object.entries(texts)).get(code) ?? message;
}

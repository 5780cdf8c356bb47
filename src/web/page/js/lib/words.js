// The two languages. Each text stands beside its translation, where it is used.

/** @import { Face, Player, Refusal, Step } from "../protocol.js" */

import { settings } from "./settings.js";

/**
 * @template Text
 * @param {Text} english
 * @param {Text} italian
 */
export function t(english, italian) {
  return settings.lang === "it" ? italian : english;
}

/**
 * A sentence from the server, with the players' names put in.
 * @param {string[]} sentence In English and in Italian.
 * @param {string[]} names
 */
export function said([english, italian], names = []) {
  const sentence = t(english, italian).replaceAll(" %", "\u00a0%");
  return sentence.replace(/\{([01])\}/g, (_, seat) => names[seat]);
}

/**
 * @param {Step} step
 * @param {string[]} names
 * @param {boolean} secrets Whether to say what a player may want to remember or count unaided.
 */
export function narrate({ says }, names, secrets) {
  return said((!secrets && says.discreet) || says.full, names);
}

/** @param {Face} card */
export function suitName(card) {
  const names = t(["cups", "coins", "batons", "swords"], ["coppe", "denari", "bastoni", "spade"]);
  return names["cdbs".indexOf(card.slice(-1))];
}

/** @param {Face} face */
export function rankName(face) {
  const ranks = t("ace 2 3 4 5 6 7 knave knight king", "asso 2 3 4 5 6 7 fante cavallo re").split(" ");
  return ranks[Number.parseInt(face, 10) - 1];
}

/** @param {Face} face */
export function cardName(face) {
  return face === "?" ? t("face down", "coperta") : `${rankName(face)} ${t("of", "di")} ${suitName(face)}`;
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

const USUAL_NAMES = { host: ["Player", "Giocatore"], guest: ["Guest", "Ospite"] };

/** @param {keyof typeof USUAL_NAMES} who Someone who has given no name. */
export function usualName(who) {
  return t(USUAL_NAMES[who][0], USUAL_NAMES[who][1]);
}

/** @param {Pick<Player, "name" | "bot"> | null} player A bot's name and a usual name follow the language. */
export function playerName(player) {
  if (player?.bot) return t(`${levelName(player.bot)} bot`, `Bot ${levelName(player.bot).toLowerCase()}`);
  const name = player?.name ?? "";
  const [english, italian] = Object.values(USUAL_NAMES).find((names) => names.includes(name)) ?? [name, name];
  return t(english, italian);
}

/** @param {string} name Whether it is what someone is called who has given no name. */
export function isUsualName(name) {
  return USUAL_NAMES.host.includes(name);
}

/** @param {number} seconds */
export function duration(seconds) {
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, size]) => seconds >= 2 * size) ?? ["second", 1];
  return new Intl.NumberFormat(settings.lang, { style: "unit", unit, unitDisplay: "long" }).format(
    Math.floor(seconds / size),
  );
}

/** @param {string} name A name from a record, where a bot's is in English. */
export function recordedLevel(name) {
  return name.match(/^(Easy|Medium|Hard) bot$/)?.[1].toLowerCase() ?? null;
}

/** @param {string[]} names The players of a record or a list. */
export function recordedNames(names) {
  return distinct(names.map((name) => playerName({ name, bot: recordedLevel(name) })));
}

/** @param {string[]} names Two players' names, which may be the same. */
export function distinct(names) {
  return names[0] === names[1] ? names.map((name, seat) => `${name} (${seat + 1})`) : names;
}

/** @param {Pick<Refusal, "code"> & {message?: string}} refusal */
export function explain({ code, message }) {
  const texts = {
    no_table: t(
      "That table no longer exists, or the code is wrong.",
      "Il tavolo non c'è più, o il codice è sbagliato.",
    ),
    table_full: t("Both seats are taken, so you are watching.", "I due posti sono occupati: guardi la partita."),
    turned_away: parting("turned_away"),
    bad_nickname: t("A name has 1 to 24 visible characters.", "Un nome ha da 1 a 24 caratteri visibili."),
    stale: t("The table had moved on. Try again.", "Il tavolo era già cambiato. Riprova."),
    not_now: t("That is not possible just now.", "In questo momento non si può."),
    already_seated: t("Leave your table first.", "Prima lascia il tuo tavolo."),
    not_seated: t("You are no longer at that table.", "Non sei più a quel tavolo."),
    not_your_turn: t("It is not your turn.", "Non è il tuo turno."),
    illegal_move: t("That move is not allowed.", "Questa mossa non è ammessa."),
    bad_protocol: t("The server has changed. Reload the page.", "Il server è cambiato. Ricarica la pagina."),
    rate_limited: t("Too fast. Wait a moment.", "Troppo in fretta. Aspetta un momento."),
    limit: t(
      `The server is at a limit: ${message}.`,
      message?.includes(" seats") ? "Hai troppi tavoli: prima lasciane uno." : "Il server ha raggiunto un suo limite.",
    ),
    storage: t("The server could not save that. Try again.", "Il server non è riuscito a salvare. Riprova."),
  };
  return (
    new Map(Object.entries(texts)).get(code) ?? t("The server refused that.", "Il server ha rifiutato la richiesta.")
  );
}

/** @param {string} reason Why someone is no longer at their table. */
export function parting(reason) {
  const texts = {
    turned_away: t("The host is waiting for someone else.", "Chi ha aperto il tavolo aspetta qualcun altro."),
    called_off: t(
      "A player left before the game had begun, so it was called off.",
      "Un giocatore è uscito prima di cominciare, e la partita è annullata.",
    ),
    gone: t(
      "A table of yours is no longer open. If its game was finished, it is among your past games.",
      "Un tuo tavolo non è più aperto. Se la partita era finita, è tra le tue partite passate.",
    ),
  };
  return new Map(Object.entries(texts)).get(reason) ?? t("That table has closed.", "Quel tavolo è stato chiuso.");
}

// How a game ended, in words.

/** @import { Result, Seat, TableState, Verdict } from "../protocol.js" */

import { t } from "../lib/words.js";

/**
 * @param {Result} result
 * @param {string[]} names
 * @param {Seat | null} reader The seat that is spoken to, if any.
 */
export function headline({ winner }, names, reader) {
  if (winner === null) return t("A draw", "Pareggio");
  return winner === reader ? t("You win!", "Hai vinto!") : t(`${names[winner]} wins`, `Vince ${names[winner]}`);
}

/**
 * The points, if there are any, and why the game stopped early.
 * @param {Result} result
 * @param {string[]} names
 */
export function reason(result, names) {
  const points = isScored(result) ? versus(names, result.totals) : "";
  if (result.forfeit) return [points, whyStopped(result, names)].filter(Boolean).join(". ");
  return points + (result.capped ? t(" (stopped at the length limit)", " (fermata per durata)") : "");
}

/** @param {Result} result Of a game against a bot, from the person's side. */
export function outcome(result) {
  const gaveUp = result.forfeit && result.winner === 1;
  const word = gaveUp
    ? t("gave up", "abbandonata")
    : t(["won", "lost", "drew"], ["vinta", "persa", "pari"])[result.winner ?? 2];
  return isScored(result) ? `${word} ${result.totals.join("–")}` : word;
}

/**
 * Who did better with the cards of a challenge: by the result, and then by the points. To give up is worst.
 * @param {import("../games.js").Game} game
 * @param {Result[]} results The reader's, and the other's.
 * @param {string} name The other's.
 */
export function whoDidBetter(game, results, name) {
  const [own, theirs] = results.map(({ winner, forfeit, totals }) =>
    forfeit && winner === 1 ? [-2, 0] : [[1, -1, 0][winner ?? 2], game.lead(totals)],
  );
  const gap = own[0] - theirs[0] || own[1] - theirs[1];
  if (!gap) return t("Neither did better", "Nessuno ha fatto meglio");
  return gap > 0 ? t("You did better", "Hai fatto meglio tu") : t(`${name} did better`, `Ha fatto meglio ${name}`);
}

/** @param {number} earlier How often the same cards had been played before. */
export function tryNumber(earlier) {
  return earlier ? t(` (try ${earlier + 1})`, ` (tentativo ${earlier + 1})`) : "";
}

/** @param {Result} result */
function isScored({ totals, forfeit }) {
  return !forfeit || totals.some(Boolean);
}

/**
 * @param {Result} result
 * @param {string[]} names
 */
function whyStopped({ winner, forfeit }, names) {
  if (winner === null || forfeit === "decided") return t("The game was already decided.", "La partita era già decisa.");
  const loser = names[1 - winner];
  if (forfeit === "timeout") return t(`${loser} ran out of time.`, `${loser} ha esaurito il tempo.`);
  if (forfeit === "resigned") return t(`${loser} resigned.`, `${loser} ha abbandonato.`);
  return t(`${loser} could not go on.`, `${loser} non può continuare.`);
}

/**
 * The games won at this table, once there has been a rematch.
 * @param {TableState["tally"]} tally
 * @param {string[]} names
 */
export function standing({ wins, draws }, names) {
  const drawn = draws ? t(`, ${draws} drawn`, `, ${draws} pari`) : "";
  return wins[0] + wins[1] + draws > 1 && `${t("Games won", "Partite vinte")}: ${versus(names, wins)}${drawn}`;
}

/**
 * @param {string[]} names
 * @param {number[]} figures
 */
export function versus(names, figures) {
  return `${names[0]} ${figures[0]}\u00a0–\u00a0${figures[1]} ${names[1]}`;
}

/**
 * @param {Verdict} verdict
 * @param {Seat | null} reader
 */
export function toldTo(verdict, reader) {
  return reader === null ? verdict.to_others : verdict.to_seats[reader];
}

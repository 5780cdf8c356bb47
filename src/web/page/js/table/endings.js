// The ways out of a game, and what is asked once it is over.

/** @import { Game } from "../games.js" */
/** @import { Result, Scene, Seat, Send, Verdict, TableState } from "../protocol.js" */
/** @import { Question } from "./stage.js" */

import { button, h } from "../lib/dom.js";
import { confirm } from "../lib/overlay.js";
import { playerName, said, t } from "../lib/words.js";
import { toldTo } from "../screens/mistakes.js";
import { placard, primary } from "./stage.js";
import { headline, isScored, reason, standing } from "./verdict.js";

/**
 * Leaves the table, after a question if that would lose a game.
 * @param {TableState} state The latest, whether or not it has been shown, with the scene on show.
 * @param {Seat} holder The seat of whoever holds the device.
 * @param {string[]} names
 * @param {Send} send
 */
export function leave(state, holder, names, send) {
  const go = () => send({ type: "leave" });
  if (state.seat === null || state.record || state.players[1 - holder]?.unaware) return go();
  if (state.practice || state.challenger) {
    const loss = t("It does not count, but you cannot come back to it.", "Non conta, ma non potrai riprenderla.");
    return confirm(t("Leave the game?", "Lasci la partita?"), loss, {
      drop: { label: t("Leave", "Esci"), action: go },
    });
  }
  const resign = () => send({ type: "resign", seat: holder });
  const [name, guest] = [names[holder], names[1]];
  const turnAway = { label: t(`Turn ${guest} away`, `Rifiuta ${guest}`), action: () => send({ type: "turn_away" }) };
  const loss = state.hot_seat
    ? t(`${name} would lose it.`, `${name} la perderebbe.`)
    : t("You would lose it.", "La perderesti.");
  const stands = t("It is already decided, and the result stands.", "È già decisa, e il risultato resta.");
  const cost = state.scene?.decided ? stands : loss;
  const free = t(
    " Until your first move, you may instead turn your guest away and wait for another.",
    " Fino alla tua prima mossa puoi invece rifiutare l'ospite e aspettarne un altro.",
  );
  confirm(t("Leave the game?", "Lasci la partita?"), cost + (state.may_turn_away ? free : ""), {
    ...(state.may_turn_away && { "turn-away": turnAway }),
    resign: { label: t("Resign", "Abbandona"), action: resign },
    "resign-and-leave": {
      label: t("Resign and leave", "Abbandona ed esci"),
      action: () => [resign, go].map((act) => act()),
    },
  });
}

/**
 * @param {Game} game
 * @param {TableState} state
 * @param {Scene} scene
 * @param {string[]} names
 * @param {{verdict?: Verdict, isOver?: boolean} | undefined} study
 * @param {import("../sitting.js").Doors} doors
 * @param {import("../lib/dom.js").Child} wayBack From a practice game to its review.
 * @returns {Question}
 */
export function ending(game, state, scene, names, study, { send, review }, wayBack) {
  const { seat, hot_seat, practice, challenger, players, rematch, tally, record } = state;
  if (!scene.result) return {};
  const reader = hot_seat ? null : seat;
  const told = study?.verdict && toldTo(study.verdict, reader);
  const lessons = told?.says.map((line) => said(line, names)) ?? [];
  // The move that mattered is told last, and off the felt if cards need the room there.
  const caption = told?.moment && game.endsInShowdown ? lessons.pop() : undefined;
  const banner = placard(
    headline(scene.result, names, reader),
    challenger?.result ? sideBySide(scene.result, challenger.result, challenger.name) : reason(scene.result, names),
    ...(scene.result.forfeit || challenger ? [] : game.epilogue(scene, names)),
    practice ? t("It was practice, and does not count.", "Era un allenamento, e non conta.") : standing(tally, names),
    ...lessons.map((lesson) => h("p", { class: "lesson" }, lesson)),
    study &&
      !study.isOver &&
      h("label", { class: "studying" }, t("Studying the game…", "Studio la partita…"), h("progress")),
  );
  const left = record && button("review", t("Review the game", "Rivedi la partita"), () => review(record, reader));
  if (seat === null) return { banner, left };
  if (practice)
    return {
      banner,
      caption,
      left,
      right: wayBack || primary("done", t("Done", "Fine"), () => send({ type: "leave" })),
    };
  const [other, gone] = [names[1 - seat], players[1 - seat]?.left];
  const prompt =
    (gone && t(`${other} has left the table.`, `${other} ha lasciato il tavolo.`)) ||
    (rematch[seat] && t(`Waiting for ${other} to accept…`, `In attesa che ${other} accetti…`)) ||
    (rematch[1 - seat] && rematchOffer(other)) ||
    "";
  const offer = gone ? undefined : () => send({ type: "rematch" });
  const right =
    rematch[seat] && !gone
      ? button("withdraw", t("Withdraw the offer", "Ritira la proposta"), () => send({ type: "withdraw" }))
      : primary("rematch", challenger ? t("New game", "Nuova partita") : t("Rematch", "Rivincita"), offer);
  return { banner, caption, prompt, left, right };
}

/**
 * Two results with the same cards against the same bot.
 * @param {Result} own
 * @param {Result} theirs
 * @param {string} name
 */
function sideBySide(own, theirs, name) {
  const column = (/** @type {string} */ who, /** @type {Result} */ result) => {
    const outcome = t(["won", "lost", "drew"], ["vinta", "persa", "pari"])[result.winner ?? 2];
    const points = isScored(result) ? ` ${result.totals.join("–")}` : "";
    return h("p", {}, h("bdi", {}, who), h("strong", {}, outcome + points));
  };
  return h("div", { class: "beside" }, column(t("You", "Tu"), own), column(playerName({ name, bot: null }), theirs));
}

/** @param {string} name */
export function rematchOffer(name) {
  return t(`${name} offers a rematch.`, `${name} propone la rivincita.`);
}

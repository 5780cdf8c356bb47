// The ways out of a game, and what is asked once it is over.

/** @import { Game } from "../games.js" */
/** @import { Result, Scene, Seat, Send, Verdict, TableState } from "../protocol.js" */
/** @import { Question } from "./stage.js" */

import { button, h } from "../lib/dom.js";
import { confirm } from "../lib/overlay.js";
import { playerName, said, t } from "../lib/words.js";
import { placard, primary } from "./stage.js";
import { headline, outcome, reason, standing, toldTo, tryNumber, whoDidBetter } from "./verdict.js";

/** @param {TableState} state Whether its player's opponent could claim the win from one who goes away. */
export function isTimed({ seat, players, hot_seat, no_clock, record }) {
  const other = seat === null ? null : players[1 - seat];
  return Boolean(other && !other.bot && !other.unaware && !hot_seat && !no_clock && !record);
}

/**
 * Goes Home, and keeps the seat unless nothing more can happen there.
 * @param {TableState} state The latest, whether or not it has been shown.
 * @param {boolean} isEndShown
 * @param {string[]} names
 * @param {Send} send
 */
export function stepAway(state, isEndShown, names, send) {
  const { seat, players, hot_seat } = state;
  const other = seat === null || hot_seat ? null : players[1 - seat];
  const go = () => send({ type: isEndShown && (!other || other.bot || other.left) ? "leave" : "step_away" });
  if (seat === null || !isTimed(state)) return go();
  const risk = t(
    `This table has a clock. You keep your seat, but you count as away, and ${names[1 - seat]} may soon claim the win.`,
    `Questo tavolo ha l'orologio. Il posto resta tuo, ma risulti assente, e presto ${names[1 - seat]} potrà reclamare la vittoria.`,
  );
  confirm(t("Step away?", "Ti allontani?"), risk, {
    "step-away": { label: t("Step away", "Allontanati"), action: go },
  });
}

/**
 * Gives up the seat or the game, after a question if a game would end.
 * @param {Game} game
 * @param {TableState} state The latest, whether or not it has been shown, with the scene on show.
 * @param {Seat} holder The seat of whoever holds the device.
 * @param {string[]} names
 * @param {{send: Send, playOut: () => void}} ways
 */
export function leave(game, state, holder, names, { send, playOut }) {
  const go = () => send({ type: "leave" });
  if (state.seat === null || state.record) return go();
  const [title, other] = [t("Leave the game?", "Lasci la partita?"), state.players[1 - holder]];
  const later = {
    label: t("Keep it for later", "Tienila per dopo"),
    action: () => send({ type: "step_away" }),
    isSafe: true,
  };
  const keep = isTimed(state) ? undefined : { later };
  const drop = { label: t("Leave", "Esci"), action: go };
  if (other?.unaware) {
    const name = names[1 - holder];
    const loss = t(
      `${name} has not seen it yet, so it would be called off.`,
      `${name} non l'ha ancora vista, quindi sarebbe annullata.`,
    );
    return confirm(title, loss, { ...keep, drop });
  }
  if (state.practice) {
    const loss = t("It does not count, but you cannot come back to it.", "Non conta, ma non potrai riprenderla.");
    return confirm(title, loss, { ...keep, drop });
  }
  const isDecided = state.scene?.decided && !game.hidesScore();
  const resign = (/** @type {Seat} */ seat) => {
    const name = state.hot_seat ? t(`${names[seat]} resigns`, `${names[seat]} abbandona`) : t("Resign", "Abbandona");
    return { label: isDecided ? t("End it now", "Chiudila ora") : name, action: () => send({ type: "resign", seat }) };
  };
  const cost =
    (isDecided && t("It is already decided, and the result stands.", "È già decisa, e il risultato resta.")) ||
    (game.hidesScore() &&
      t(
        "Whoever resigns loses, unless it is already decided.",
        "Chi abbandona perde, a meno che non sia già decisa.",
      )) ||
    t("Whoever resigns loses.", "Chi abbandona perde.");
  const free = t(
    " Until your first move, you may instead turn your guest away and wait for another.",
    " Fino alla tua prima mossa puoi invece rifiutare l'ospite e aspettarne un altro.",
  );
  const turnAway = {
    label: t(`Turn ${names[1]} away`, `Rifiuta ${names[1]}`),
    action: () => send({ type: "turn_away" }),
  };
  const finish = { label: t("Play it out, if decided", "Finisci, se è decisa"), action: playOut, isSafe: true };
  confirm(title, cost + (state.may_turn_away ? free : ""), {
    ...keep,
    ...(other?.bot && game.hidesScore() ? { "play-out": finish } : {}),
    ...(state.may_turn_away && { "turn-away": turnAway }),
    resign: resign(holder),
    ...(state.hot_seat && !isDecided && { "other-resigns": resign(1 - holder) }),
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
  const rival = challenger && playerName({ ...challenger, bot: null });
  const better = rival && challenger.result && whoDidBetter(game, [scene.result, challenger.result], rival);
  const told = study?.verdict && toldTo(study.verdict, reader);
  const lessons = told?.says.map((line) => said(line, names)) ?? [];
  // The move that mattered is told last, and off the felt if cards need the room there.
  const caption = told?.moment && game.endsInShowdown ? lessons.pop() : undefined;
  const banner = placard(
    better || headline(scene.result, names, reader),
    challenger?.result ? sideBySide(scene.result, challenger.result, challenger) : reason(scene.result, names),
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
 * @param {{name: string, earlier_tries: number}} challenger
 */
function sideBySide(own, theirs, { name, earlier_tries }) {
  const column = (/** @type {string} */ who, /** @type {Result} */ result) =>
    h("p", {}, h("bdi", {}, who), h("strong", {}, outcome(result)));
  return h(
    "div",
    { class: "beside" },
    column(t("You", "Tu") + tryNumber(earlier_tries), own),
    column(playerName({ name, bot: null }), theirs),
  );
}

/** @param {string} name */
export function rematchOffer(name) {
  return t(`${name} offers a rematch.`, `${name} propone la rivincita.`);
}

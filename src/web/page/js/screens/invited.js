// Where a link leads: whose table or challenge it is, and one button.

/** @import { Screen } from "../app.js" */
/** @import { Invited, Listing, Request, Rules } from "../protocol.js" */

import { gameNamed } from "../games.js";
import { h } from "../lib/dom.js";
import { form, ownNameInput } from "../lib/fields.js";
import { duration, playerName, recordedNames, t } from "../lib/words.js";
import { notNow, pause } from "./pauses.js";

/** @param {string} text A table's code or an invite link, as people copy them. */
export function codeIn(text) {
  return (text.match(/table=(\w+)/)?.[1] ?? text).replace(/[^0-9a-z]/gi, "").toUpperCase();
}

function neededName() {
  return ownNameInput("nickname", { required: true, pattern: ".*\\S.*" });
}

/** @param {{no_clock?: boolean, waits_seconds: number}} table */
export function terms({ no_clock, waits_seconds }) {
  const clock = no_clock
    ? t("There is no clock.", "Non c'è orologio.")
    : t(
        "There is a clock: whoever stays away or does not move may lose.",
        "C'è un orologio: chi si assenta o non muove può perdere.",
      );
  const time = duration(waits_seconds);
  const end = t(
    `The invitation ends ${time} after its host closes the page.`,
    `L'invito scade ${time} dopo che chi invita ha chiuso la pagina.`,
  );
  return `${clock} ${end}`;
}

/** @typedef {{table: Listing, state: Invited, waits_seconds: number}} Shown */

export class InvitedScreen {
  #nickname = neededName();
  #shown;
  #enter;

  /**
   * @param {Shown} invitation
   * @param {(nickname: string, request: Request) => void} enter
   * @param {() => void} decline
   */
  constructor(invitation, enter, decline) {
    this.#shown = invitation;
    this.#enter = enter;
    this.back = decline;
    this.game = gameNamed(invitation.table.game);
    const { root, refresh } = pause(() => this.#content(), "invited", this.game);
    this.root = root;
    this.refresh = refresh;
  }

  /** @param {Shown} invitation */
  update(invitation) {
    if (JSON.stringify(invitation) === JSON.stringify(this.#shown)) return;
    this.#shown = invitation;
    this.refresh();
  }

  #content() {
    const { table, state, waits_seconds } = this.#shown;
    const [host, guest] = recordedNames(table.players);
    const titles = {
      open: t(`${host} invites you`, `${host} ti invita`),
      host_away: t(`${host} is not at the table now`, `${host} ora non è al tavolo`),
      playing: t(`${host} and ${guest} are already playing`, `${host} e ${guest} stanno già giocando`),
      over: t(`${host} and ${guest} have finished`, `${host} e ${guest} hanno finito`),
      turned_away: "",
    };
    const seat =
      state === "open" || table.no_clock ? t("Take a seat", "Siediti") : t("Sit and wait", "Siediti e aspetta");
    const accept = () =>
      this.#enter(this.#nickname.value.trim(), { type: table.open ? "join" : "watch", code: table.code });
    return [
      h("h1", {}, titles[state]),
      h("p", {}, `${this.game.describe(table.rules)}.`),
      table.open && h("p", { class: "muted" }, terms({ ...table, waits_seconds })),
      form(
        accept,
        table.open && h("label", { class: "field" }, t("Your name", "Il tuo nome"), this.#nickname),
        h("button", { "data-key": "accept", class: "primary" }, table.open ? seat : t("Watch", "Guarda")),
      ),
      notNow(this.back),
    ];
  }
}

/**
 * @param {{game: string, rules: Rules, name: string, bot: string}} challenge
 * @param {(nickname: string) => void} accept
 * @param {() => void} decline
 * @returns {Screen}
 */
export function challengedScreen(challenge, accept, decline) {
  const [game, nickname] = [gameNamed(challenge.game), neededName()];
  const content = () => {
    const [name, bot] = [playerName({ ...challenge, bot: null }), playerName(challenge)];
    const offer = t(
      `You get the same cards, against the same opponent: ${bot}. Afterwards you both see who did better. It does not count in your record, and if you have played these cards before, the result says so.`,
      `Ricevi le stesse carte, contro lo stesso avversario: ${bot}. Alla fine vedete entrambi chi ha fatto meglio. Non conta nel tuo bilancio, e se hai già giocato queste carte, il risultato lo dice.`,
    );
    return [
      h("h1", {}, t(`${name} challenges you`, `${name} ti sfida`)),
      h("p", {}, `${game.describe(challenge.rules)}. ${offer}`),
      form(
        () => accept(nickname.value.trim()),
        h("label", { class: "field" }, t("Your name", "Il tuo nome"), nickname),
        h("button", { "data-key": "accept", class: "primary" }, t("Play", "Gioca")),
      ),
      notNow(decline),
    ];
  };
  return { ...pause(content, "invited", game), back: decline };
}

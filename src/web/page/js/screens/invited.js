// Where a link leads: whose table or challenge it is, and one button.

/** @import { Screen } from "../app.js" */
/** @import { Invited, Listing, Request, Rules } from "../protocol.js" */

import { gameNamed } from "../games.js";
import { button, h } from "../lib/dom.js";
import { form, nameInput } from "../lib/fields.js";
import { settings } from "../lib/settings.js";
import { playerName, recordedNames, t } from "../lib/words.js";
import { notNow, pause } from "./pauses.js";

/** @param {string} text A table's code or an invite link, as people copy them. */
export function codeIn(text) {
  return (text.match(/table=(\w+)/)?.[1] ?? text).replace(/[^0-9a-z]/gi, "").toUpperCase();
}

export class InvitedScreen {
  #nickname = nameInput("nickname", settings.nickname, { required: true, pattern: ".*\\S.*" });
  #shown;
  #enter;

  /**
   * @param {{table: Listing, state: Invited}} invitation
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

  /** @param {{table: Listing, state: Invited}} invitation */
  update(invitation) {
    if (JSON.stringify(invitation) === JSON.stringify(this.#shown)) return;
    this.#shown = invitation;
    this.refresh();
  }

  #content() {
    const { table, state } = this.#shown;
    const [host, guest] = recordedNames(table.players);
    const titles = {
      open: t(`${host} invites you`, `${host} ti invita`),
      host_away: t(`${host} is not at the table now`, `${host} ora non è al tavolo`),
      playing: t(`${host} and ${guest} are already playing`, `${host} e ${guest} stanno già giocando`),
      over: t(`${host} and ${guest} have finished`, `${host} e ${guest} hanno finito`),
      turned_away: "",
    };
    const seat = state === "open" ? t("Take a seat", "Siediti") : t("Sit and wait", "Siediti e aspetta");
    const accept = () =>
      this.#enter(this.#nickname.value.trim(), { type: table.open ? "join" : "watch", code: table.code });
    return [
      h("h1", {}, titles[state]),
      h("p", {}, `${this.game.describe(table.rules)}.`),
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
 * @param {() => void} accept
 * @param {() => void} decline
 * @returns {Screen}
 */
export function challengedScreen(challenge, accept, decline) {
  const game = gameNamed(challenge.game);
  const content = () => {
    const [name, bot] = [playerName({ ...challenge, bot: null }), playerName(challenge)];
    const terms = t(
      `You get the same cards, against the same opponent: ${bot}. Afterwards you see who did better. It does not count in your record.`,
      `Ricevi le stesse carte, contro lo stesso avversario: ${bot}. Alla fine vedi chi ha fatto meglio. Non conta nel tuo bilancio.`,
    );
    return [
      h("h1", {}, t(`${name} challenges you`, `${name} ti sfida`)),
      h("p", {}, `${game.describe(challenge.rules)}. ${terms}`),
      button("accept", t("Play", "Gioca"), accept, { class: "primary" }),
      notNow(decline),
    ];
  };
  return { ...pause(content, "invited", game), back: decline };
}

// Where a link leads: whose table or challenge it is, and one button.

/** @import { Screen } from "../app.js" */
/** @import { Game } from "../games.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Invited, Listing, Request, Rules } from "../protocol.js" */

import { gameNamed } from "../games.js";
import { card } from "../lib/cards.js";
import { button, h, redraw } from "../lib/dom.js";
import { form, nameInput, submit } from "../lib/fields.js";
import { settings } from "../lib/settings.js";
import { playerName, recordedNames, t } from "../lib/words.js";

/** @param {string} text A table's code or an invite link, as people copy them. */
export function codeIn(text) {
  return (text.match(/table=(\w+)/)?.[1] ?? text).replace(/[^0-9a-z]/gi, "").toUpperCase();
}

/**
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {() => void} decline
 * @param {Child[]} content
 */
function draw(root, game, decline, ...content) {
  const notNow = button("decline", t("Not now", "Non ora"), decline, { class: "quiet" });
  const fan = h("div", { class: `fan ${game.name}` }, ...game.emblem.map(card));
  redraw(root, fan, h("section", { class: "panel" }, ...content, notNow));
}

export class InvitedScreen {
  root = h("div", { class: "page narrow invited" });
  #nickname = nameInput("nickname", settings.nickname, { required: true, pattern: ".*\\S.*" });
  /** @type {{table: Listing, state: Invited} | undefined} */
  #shown;
  #enter;

  /**
   * @param {(nickname: string, request: Request) => void} enter
   * @param {() => void} decline
   */
  constructor(enter, decline) {
    this.#enter = enter;
    this.back = decline;
  }

  get game() {
    return this.#shown && gameNamed(this.#shown.table.game);
  }

  /**
   * @param {Listing} table
   * @param {Invited} state
   */
  update(table, state) {
    if (JSON.stringify({ table, state }) === JSON.stringify(this.#shown)) return;
    this.#shown = { table, state };
    this.refresh();
  }

  refresh() {
    if (!this.#shown || !this.game) return;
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
    draw(
      this.root,
      this.game,
      this.back,
      h("h1", {}, titles[state]),
      h("p", {}, `${this.game.describe(table.rules)}.`),
      form(
        accept,
        table.open && h("label", { class: "field" }, t("Your name", "Il tuo nome"), this.#nickname),
        submit("accept", table.open ? seat : t("Watch", "Guarda"), { class: "primary" }),
      ),
    );
  }
}

/**
 * @param {{game: string, rules: Rules, name: string, bot: string}} challenge
 * @param {() => void} accept
 * @param {() => void} decline
 * @returns {Screen}
 */
export function challengedScreen(challenge, accept, decline) {
  const [root, game] = [h("div", { class: "page narrow invited" }), gameNamed(challenge.game)];
  const refresh = () => {
    const [name, bot] = [playerName({ ...challenge, bot: null }), playerName(challenge)];
    const terms = t(
      `You get the same cards, against the same opponent: ${bot}. Afterwards you see who did better. It does not count in your record.`,
      `Ricevi le stesse carte, contro lo stesso avversario: ${bot}. Alla fine vedi chi ha fatto meglio. Non conta nel tuo bilancio.`,
    );
    draw(
      root,
      game,
      decline,
      h("h1", {}, t(`${name} challenges you`, `${name} ti sfida`)),
      h("p", {}, `${game.describe(challenge.rules)}. ${terms}`),
      button("accept", t("Play", "Gioca"), accept, { class: "primary" }),
    );
  };
  return { root, game, refresh, back: decline };
}

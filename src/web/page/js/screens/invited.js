// Where an invite link leads: whose table it is, a name, and one button.

import { gameNamed } from "../games.js";
import { card } from "../lib/cards.js";
import { button, h, redraw } from "../lib/dom.js";
import { form, nameInput, submit } from "../lib/fields.js";
import { settings } from "../lib/settings.js";
import { recordedNames, t } from "../lib/words.js";

/** @param {string} text A table's code or an invite link, as people copy them. */
export function codeIn(text) {
  return (text.match(/table=(\w+)/)?.[1] ?? text).replace(/[^0-9a-z]/gi, "").toUpperCase();
}

/**
 * @param {import("../protocol.js").Listing} table
 * @param {(nickname: string) => void} accept
 * @param {() => void} decline
 * @returns {import("../app.js").Screen}
 */
export function invitedScreen(table, accept, decline) {
  const [root, game] = [h("div", { class: "page narrow invited" }), gameNamed(table.game)];
  const nickname = nameInput("nickname", settings.nickname, { required: table.open, pattern: ".*\\S.*" });
  const refresh = () => {
    const [host, guest] = recordedNames(table.players);
    const [title, label] = table.open
      ? [t(`${host} invites you`, `${host} ti invita`), t("Take a seat", "Siediti")]
      : [t(`${host} and ${guest} are already playing`, `${host} e ${guest} stanno già giocando`), t("Watch", "Guarda")];
    redraw(
      root,
      h("div", { class: `fan ${game.name}` }, ...game.emblem.map(card)),
      h(
        "section",
        { class: "panel" },
        h("h1", {}, title),
        h("p", {}, `${game.describe(table.rules)}.`),
        form(
          () => accept(nickname.value.trim()),
          table.open && h("label", { class: "field" }, t("Your name", "Il tuo nome"), nickname),
          submit("accept", label, { class: "primary" }),
        ),
        button("decline", t("Not now", "Non ora"), decline, { class: "quiet" }),
      ),
    );
  };
  return { root, game, refresh, back: decline };
}

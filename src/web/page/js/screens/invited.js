// Where an invite link leads: a name, and one button.

import { card } from "../lib/cards.js";
import { button, h, redraw } from "../lib/dom.js";
import { form, nameInput, submit } from "../lib/fields.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";

/**
 * @param {(nickname: string) => void} accept
 * @param {() => void} decline
 * @returns {import("../app.js").Screen}
 */
export function invitedScreen(accept, decline) {
  const root = h("div", { class: "page narrow invited" });
  const nickname = nameInput("nickname", settings.nickname, { required: true, pattern: ".*\\S.*" });
  const refresh = () =>
    redraw(
      root,
      h("div", { class: "fan" }, ...["1c", "1d", "1s"].map(card)),
      h(
        "section",
        { class: "panel" },
        h("h1", {}, t("You are invited to a table", "Ti aspettano a un tavolo")),
        form(
          () => accept(nickname.value),
          h("label", { class: "field" }, t("Your name", "Il tuo nome"), nickname),
          submit("accept", t("Take a seat", "Siediti"), { class: "primary" }),
        ),
        button("decline", t("Not now", "Non ora"), decline, { class: "quiet" }),
      ),
    );
  return { root, refresh };
}

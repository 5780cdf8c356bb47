// The waiting room of a table with an empty seat.

/** @import { Send, TableState } from "../protocol.js" */

import { gameNamed } from "../games.js";
import { canNotify } from "../lib/attention.js";
import { button, h } from "../lib/dom.js";
import { checkbox, levelButtons } from "../lib/fields.js";
import { confirm, toast } from "../lib/overlay.js";
import { remember, settings } from "../lib/settings.js";
import { linkField, publicLink } from "../lib/share.js";
import { t } from "../lib/words.js";
import { terms } from "./invited.js";
import { pause } from "./pauses.js";

/**
 * @param {TableState} state
 * @param {Send} send
 * @returns {import("../app.js").Screen}
 */
export function waitingScreen(state, send) {
  const game = gameNamed(state.game);
  const leave = () => send({ type: "leave" });
  const close = () => {
    if (state.seat === null) return leave();
    const loss = t("Its link and code would stop working.", "Il link e il codice non funzionerebbero più.");
    const choices = { "close-table": { label: t("Close it", "Chiudilo"), action: leave } };
    confirm(t("Close the table?", "Chiudi il tavolo?"), loss, choices, t("Keep waiting", "Aspetta ancora"));
  };
  const content = () => {
    const listed = state.private
      ? t("Only those with the link or the code can join.", "Può entrare solo chi ha il link o il codice.")
      : t("Anyone on this server can join from the list.", "Chiunque su questo server può entrare dalla lista.");
    return [
      h("h1", {}, t("Waiting for a player", "In attesa di un giocatore")),
      h("p", { class: "muted" }, `${game.describe(state.rules)}. ${listed}`),
      h("p", { class: "muted" }, terms(state)),
      ...(state.seat === null ? [] : invitation(state, send)),
      button("leave", t("Leave the table", "Lascia il tavolo"), close, { class: "quiet" }),
    ];
  };
  return { ...pause(content, "waiting"), game, back: () => send({ type: "step_away" }) };
}

/**
 * @param {TableState} state
 * @param {Send} send
 */
function invitation({ code }, send) {
  return [
    ...linkField("invite", t("Invite link", "Link d'invito"), publicLink(`?table=${code}`)),
    h("p", {}, t("Or give the code ", "Oppure detta il codice "), h("code", {}, code)),
    canNotify() && notifying(),
    h("h2", {}, t("Or seat a bot", "Oppure fai sedere un bot")),
    levelButtons((level) => send({ type: "add_bot", level })),
  ];
}

function notifying() {
  const label = t("Notify me when I am wanted", "Avvisami quando tocca a me");
  const box = checkbox("notify", label, settings.notify && Notification.permission === "granted", async (wanted) => {
    remember({ notify: wanted && (await Notification.requestPermission()) === "granted" });
    if (settings.notify === wanted) return;
    toast(t("This browser does not allow notifications here.", "Questo browser non consente le notifiche qui."));
    box.replaceWith(canNotify() ? notifying() : "");
  });
  return box;
}

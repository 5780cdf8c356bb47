// The waiting room of a table with an empty seat.

/** @import { Send, TableState } from "../protocol.js" */

import { gameNamed } from "../games.js";
import { canNotify } from "../lib/attention.js";
import { card } from "../lib/cards.js";
import { button, h, redraw } from "../lib/dom.js";
import { checkbox, levelButtons } from "../lib/fields.js";
import { toast } from "../lib/overlay.js";
import { remember, settings } from "../lib/settings.js";
import { t } from "../lib/words.js";

/**
 * @param {TableState} state
 * @param {Send} send
 * @returns {import("../app.js").Screen}
 */
export function waitingScreen(state, send) {
  const game = gameNamed(state.game);
  const root = h("div", { class: "page narrow waiting" });
  const back = () => send({ type: "leave" });
  const refresh = () => {
    const listed = state.private
      ? t("Only those with the link or the code can join.", "Può entrare solo chi ha il link o il codice.")
      : t("Anyone on this server can join from the list.", "Chiunque su questo server può entrare dalla lista.");
    const panel = h(
      "section",
      { class: "panel" },
      h("h1", {}, t("Waiting for a player", "In attesa di un giocatore")),
      h("p", { class: "muted" }, `${game.describe(state.rules)}. ${listed}`),
      ...(state.seat === null ? [] : invitation(state, send)),
      button("leave", t("Leave the table", "Lascia il tavolo"), back, { class: "quiet" }),
    );
    redraw(root, h("div", { class: "fan shuffling" }, ...["?", "?", "?"].map(card)), panel);
  };
  return { root, game, refresh, back };
}

/**
 * @param {TableState} state
 * @param {Send} send
 */
function invitation({ code, invite }, send) {
  const value = invite ?? new URL(`?table=${code}`, location.href).href;
  const link = h("input", { readonly: true, value, "data-key": "invite" });
  link.addEventListener("focus", () => link.select());
  const copy = async () => {
    link.select();
    // The clipboard's API exists only on HTTPS and localhost.
    const writing = navigator.clipboard?.writeText(value).then(() => true);
    const copied = await writing?.catch(() => false);
    if (copied || document.execCommand("copy")) toast(t("Link copied.", "Link copiato."));
  };
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(new URL(value).hostname);
  const reach = t(
    "This link works only on this computer. To invite others, run briscola-server --host.",
    "Il link funziona solo su questo computer. Per invitare altri, avvia briscola-server --host.",
  );
  return [
    h(
      "div",
      { class: "row" },
      h("label", { class: "field" }, t("Invite link", "Link d'invito"), link),
      button("copy", t("Copy", "Copia"), copy, { class: "primary" }),
    ),
    h("p", {}, t("Or give the code ", "Oppure detta il codice "), h("code", {}, code)),
    local && h("p", { class: "muted" }, reach),
    canNotify() && notifying(),
    h("h2", {}, t("Or seat a bot", "Oppure fai sedere un bot")),
    levelButtons((level) => send({ type: "add_bot", level })),
  ];
}

function notifying() {
  const label = t("Notify me when someone sits down", "Avvisami quando qualcuno si siede");
  const box = checkbox("notify", label, settings.notify && Notification.permission === "granted", async (wanted) => {
    remember({ notify: wanted && (await Notification.requestPermission()) === "granted" });
    if (settings.notify === wanted) return;
    toast(t("This browser does not allow notifications here.", "Questo browser non consente le notifiche qui."));
    box.replaceWith(notifying());
  });
  return box;
}

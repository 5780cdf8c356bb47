// Links for other people and other devices.

import { request } from "./api.js";
import { button, h, redraw, svg } from "./dom.js";
import { ownNameInput } from "./fields.js";
import { token } from "./identity.js";
import { dialog, toast } from "./overlay.js";
import { settings } from "./settings.js";
import { t } from "./words.js";

/** The blank margin that readers need. */
const QUIET_ZONE = 4;

let base = location.href;

/** @param {string | null} address The server's, as others reach it, if it knows one. */
export function setPublicAddress(address) {
  base = address ?? location.href;
}

/** @param {string} path */
export function publicLink(path) {
  return new URL(path, new URL(".", base)).href;
}

/** @param {string} link */
function isLocal(link) {
  return ["localhost", "127.0.0.1", "[::1]"].includes(new URL(link).hostname);
}

/**
 * A link with a button that copies it, and a warning if nobody else could follow it.
 * @param {string} key
 * @param {string} label
 * @param {string} value
 */
export function linkField(key, label, value) {
  const link = h("input", { readonly: true, value, "data-key": key });
  link.addEventListener("focus", () => link.select());
  const copy = async () => {
    link.select();
    // The clipboard's API exists only on HTTPS and localhost.
    const writing = navigator.clipboard?.writeText(value).then(() => true);
    const copied = await writing?.catch(() => false);
    if (copied || document.execCommand("copy")) toast(t("Link copied.", "Link copiato."));
  };
  const reach = t(
    "This link works only on this computer. To reach others, run briscola-server --host.",
    "Il link funziona solo su questo computer. Per raggiungerne altri, avvia briscola-server --host.",
  );
  const copying = button("copy", t("Copy", "Copia"), copy, { class: "primary" });
  return [
    h("div", { class: "row" }, h("label", { class: "field" }, label, link), copying),
    isLocal(value) && h("p", { class: "muted" }, reach),
  ];
}

/** @param {string} record The path of a finished game against a bot. */
export async function showChallenge(record) {
  const found = await request(`${record}/challenge`);
  if (!found) return toast(t("No link could be made.", "Non è stato possibile creare il link."));
  const text = t(
    "Your friend gets the same cards against the same bot, and sees your result only afterwards. Theirs will appear on your Home.",
    "Chi lo apre riceve le stesse carte contro lo stesso bot, e vede il tuo risultato solo alla fine. Il suo apparirà nella tua pagina iniziale.",
  );
  const [name, link] = [ownNameInput("challenger", { autocomplete: "nickname" }), h("div")];
  const drawLink = () => {
    const from = name.value.trim();
    const address = publicLink(`?${new URLSearchParams({ challenge: found.challenge, from })}`);
    const missing = h(
      "p",
      { class: "muted" },
      t("Give your name to get the link.", "Scrivi il tuo nome per avere il link."),
    );
    redraw(link, ...(from ? linkField("challenge-link", "Link", address) : [missing]));
  };
  name.addEventListener("input", drawLink);
  drawLink();
  const field = h("label", { class: "field" }, t("Your name", "Il tuo nome"), name);
  dialog(t("Challenge a friend", "Sfida un amico"), h("p", {}, text), field, link);
}

/** @param {(text: string, draw: (rows: string[]) => void) => void} encode Has the server make a QR code. */
export function showDeviceLink(encode) {
  // What follows the # reaches no server and no log.
  const keys = { player: token ?? "", name: settings.nickname };
  const link = publicLink(`#${new URLSearchParams(keys)}`);
  const code = h("div", { class: "qr" });
  const text = t(
    "Open this link there, and both devices are one player, with the games of both. You play on one at a time. Keep it private: whoever has it can play as you.",
    "Apri lì questo link, e i due dispositivi sono un solo giocatore, con le partite di entrambi. Si gioca su uno alla volta. Tienilo per te: chi lo ha può giocare a tuo nome.",
  );
  const field = linkField("device-link", "Link", link);
  dialog(t("Another device", "Un altro dispositivo"), h("p", {}, text), !isLocal(link) && code, ...field);
  if (!isLocal(link)) encode(link, (rows) => redraw(code, qr(rows)));
}

/** @param {string} link Gives the player that it carries, if it is such a link. */
export function playerIn(link) {
  const keys = new URLSearchParams(link.trim().split("#")[1]);
  const token = keys.get("player")?.match(/^[0-9a-f]{32}\b/)?.[0];
  return token ? { token, nickname: keys.get("name") ?? "" } : undefined;
}

/** @param {string[]} rows */
function qr(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x},${y}h1v1h-1z` : "")));
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const label = t("The link as a QR code", "Il link come codice QR");
  return svg("svg", { viewBox, role: "img", "aria-label": label }, svg("path", { d: squares.join("") }));
}

// A past game's verdict, with the way to each mistake.

/** @import { Moment, Seat, Verdict } from "../protocol.js" */

import { insist } from "../lib/api.js";
import { button, h, redraw } from "../lib/dom.js";
import { dialog } from "../lib/overlay.js";
import { said, t } from "../lib/words.js";
import { toldTo } from "../table/verdict.js";

/**
 * @param {string} record A record's path.
 * @param {string[]} names
 * @param {Seat | null} reader Only a reader's own mistakes are listed.
 * @param {(moment: Moment) => void} go
 * @param {HTMLElement} tool A button to end with.
 */
export async function showVerdict(record, names, reader, go, tool) {
  const content = h(
    "div",
    { class: "verdict" },
    h("p", { role: "status" }, t("Studying the game…", "Studio la partita…")),
  );
  const [box, closing] = [dialog(t("The verdict", "Il verdetto"), content, tool), new AbortController()];
  box.addEventListener("close", () => closing.abort());
  tool.addEventListener("click", () => box.close());
  /** @type {Verdict | undefined} */
  const verdict = await insist(`${record}/verdict`, closing.signal);
  if (!verdict) return redraw(content, h("p", {}, t("That game is no longer kept.", "Quella partita non c'è più.")));
  const mistakes = verdict.mistakes.filter(({ seat }) => reader === null || seat === reader);
  const rows = mistakes.map((mistake) => {
    const title = reader === null ? `${said(mistake.place)}, ${names[mistake.seat]}` : said(mistake.place);
    const show = () => {
      box.close();
      go(mistake);
    };
    const label = t("See it", "Vedi");
    const action = button(`mistake-${mistake.round}-${mistake.ply}`, label, show, {
      "aria-label": `${label}: ${title}`,
    });
    return h(
      "li",
      {},
      h("span", {}, h("strong", {}, title), h("span", { class: "muted" }, said(mistake.says))),
      action,
    );
  });
  redraw(
    content,
    ...toldTo(verdict, reader).says.map((line) => h("p", {}, said(line, names))),
    h("p", { class: "muted" }, said(verdict.scale)),
    rows.length > 0 && h("h3", {}, t("Mistakes, from the costliest", "Errori, dal più costoso")),
    rows.length > 0 && h("ul", { class: "list" }, ...rows),
  );
}

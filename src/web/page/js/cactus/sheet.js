// The score sheet of a match.

/** @import { Cards } from "./game.js" */

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { placard } from "../table/stage.js";
import { versus } from "../table/verdict.js";

/**
 * @param {Cards} board
 * @param {string[]} names
 */
export function sheet({ sheet, rules }, names) {
  const rows = sheet.map(({ round, points, totals, halved }) => {
    const cells = [0, 1].map((seat) => {
      const half = halved[seat] && h("em", {}, t(" halved", " dimezzato"));
      return h("td", {}, h("span", { class: "muted" }, `+${points[seat]} `), h("strong", {}, `${totals[seat]}`), half);
    });
    return h("tr", {}, h("th", { scope: "row" }, String(round)), ...cells);
  });
  const heads = [t("Round", "Mano"), ...names].map((head) => h("th", { scope: "col" }, head));
  const { limit } = rules;
  const rule = t(
    `Above ${limit} loses; exactly ${limit} is halved.`,
    `Oltre ${limit} si perde; a ${limit} esatti si dimezza.`,
  );
  return h(
    "table",
    { class: "sheet" },
    h("caption", {}, rule),
    h("thead", {}, h("tr", {}, ...heads)),
    h("tbody", {}, ...rows),
  );
}

/**
 * The banner after a round that does not end the match.
 * @param {Cards} board
 * @param {string[]} names
 */
export function roundPlacard({ sheet }, names) {
  const { round, points, totals, halved } = sheet[sheet.length - 1];
  const lucky = names.filter((_, seat) => halved[seat]).join(t(" and ", " e "));
  return placard(
    t(`Round ${round}`, `Mano ${round}`),
    versus(names, points),
    `${t("Totals", "Totali")}: ${versus(names, totals)}`,
    lucky && t(`On the limit, and halved: ${lucky}!`, `Sul limite, e si dimezza: ${lucky}!`),
  );
}

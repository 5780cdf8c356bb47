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
    `Above ${limit} loses, and the higher total if both are. Exactly ${limit} is halved.`,
    `Oltre ${limit} si perde, e se lo superano entrambi perde il totale più alto. A ${limit} esatti si dimezza.`,
  );
  return h(
    "table",
    { class: "sheet" },
    h("caption", { class: "muted" }, rule),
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
  const line = sheet[sheet.length - 1];
  return placard(
    t(`Round ${line.round}`, `Mano ${line.round}`),
    versus(names, line.points),
    `${t("Totals", "Totali")}: ${versus(names, line.totals)}`,
    halving(line, names),
  );
}

/**
 * How the last round of a match went.
 * @param {Cards} board
 * @param {string[]} names
 */
export function epilogue({ sheet, rules: { limit } }, names) {
  const line = sheet.at(-1);
  if (!limit || !line) return [];
  const bothOut = line.totals.every((total) => total > limit) && line.totals[0] !== line.totals[1];
  return [
    `${t("Last round", "Ultima mano")}: ${line.points.join(" – ")}`,
    halving(line, names),
    bothOut
      ? t(`Both passed ${limit}, so the lower total wins.`, `Entrambi oltre ${limit}: vince il totale più basso.`)
      : "",
  ];
}

/**
 * @param {import("./game.js").SheetLine} line
 * @param {string[]} names
 */
function halving({ halved }, names) {
  const lucky = names.filter((_, seat) => halved[seat]).join(t(" and ", " e "));
  return lucky && t(`On the limit, and halved: ${lucky}!`, `Sul limite, e si dimezza: ${lucky}!`);
}

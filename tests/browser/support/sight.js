// What a page shows, or holds without showing.

const RANKS = ["ace", "2", "3", "4", "5", "6", "7", "knave", "knight", "king"];
const SUITS = { c: "cups", d: "coins", b: "batons", s: "swords" };
const DECK = Object.keys(SUITS).flatMap((suit) => RANKS.map((_, rank) => `${rank + 1}${suit}`));

export function nameOf(card) {
  return `${RANKS[Number.parseInt(card, 10) - 1]} of ${SUITS[card.at(-1)]}`;
}

/** Waits for an element with this text. */
export function sees(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/** The cards within `selector`, with "?" for one face down. */
export function faces(page, selector) {
  return page.locator(`${selector} .card`).evaluateAll((cards) => cards.map((card) => card.dataset.face));
}

/** Every place on the table that has a card, with the card. */
export function layout(page) {
  const entries = (cards) => cards.map((card) => [card.parentElement.dataset.place, card.dataset.face]);
  return page.locator(".spot > .card").evaluateAll(entries).then(Object.fromEntries);
}

/** Every card that the document gives away: by a drawing, an attribute, a label or a sentence. */
export async function cardsInDom(page) {
  const html = await page.evaluate(() =>
    [...document.querySelectorAll("body > :not(#deck)")].map((part) => part.outerHTML).join(""),
  );
  return DECK.filter((card) => new RegExp(`["-]${card}[")]|${nameOf(card)}`).test(html)).sort();
}

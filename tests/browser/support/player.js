// Plays as a person does: by what the page shows, and by clicking.

/** The control with this `data-key`, once it can be used. */
export function control(page, key) {
  return page.locator(`[data-key="${key}"]:enabled`);
}

/** Opens a tab at the brisk pace, with further settings if they are given. */
export async function visit(context, url, settings = {}) {
  const page = await context.newPage();
  await page.addInitScript((settings) => {
    const key = `mazzo:1:${new URL(".", location.href).pathname}:settings`;
    localStorage.setItem(key, JSON.stringify({ pace: "fast", ...settings, ...JSON.parse(localStorage.getItem(key)) }));
  }, settings);
  await page.goto(url);
  return page;
}

const OWN_CARD = '.side:last-child button.spot:not([aria-pressed="true"])';
const ENDED = '[data-key="review"]';

/**
 * Does the next thing that the page asks for: the first of `keys` that is offered, or else a card.
 * Returns the key that it pressed, or "review" if the game is over.
 */
export async function act(page, keys = ["continue", "take-over", "draw", "cactus", "replace", "discard"]) {
  const selectors = [ENDED, ...keys.map((key) => `.actions [data-key="${key}"]:enabled`), OWN_CARD];
  const found = await page.waitForFunction(
    (selectors) => selectors.map((selector) => document.querySelector(selector)).find(Boolean)?.dataset.key,
    selectors,
  );
  const key = await found.jsonValue();
  if (key !== "review") await control(page, key).click();
  return key;
}

export async function playOut(page, keys) {
  while ((await act(page, keys)) !== "review");
}

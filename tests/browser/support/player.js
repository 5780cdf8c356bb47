// Plays as a person does: by what the page shows, and by clicking.

import { tapWire } from "./wire.js";

/** The control with this `data-key`, once it can be used. */
export function control(page, key) {
  return page.locator(`[data-key="${key}"]:enabled`);
}

/** Opens a silent tab at the brisk pace, with further settings if they are given. Beside another, it is a guest. */
export async function visit(context, url, settings = {}) {
  const page = await openTab(context, url, settings);
  await page.locator("#connection[data-state]").waitFor({ state: "attached" });
  if (!(await control(page, "second-player").count())) return page;
  await control(page, "second-player").click();
  if (settings.nickname) await control(page, "nickname").fill(settings.nickname);
  return page;
}

/** The same, but it answers no question. */
export async function openTab(context, url, settings = {}) {
  const page = await context.newPage();
  tapWire(page);
  await page.addInitScript((settings) => {
    if (!location.host) return;
    const key = `mazzo:1:${new URL(".", location.href).pathname}:settings`;
    const stored = JSON.parse(localStorage.getItem(key));
    localStorage.setItem(key, JSON.stringify({ pace: "fast", sound: false, ...settings, ...stored }));
  }, settings);
  await page.goto(url);
  return page;
}

/** Presses a key once it would no longer count as a repeat. */
export async function press(page, key) {
  await calm(page);
  await page.keyboard.press(key);
}

export function calm(page) {
  return page.locator("body:not(.guarded)").waitFor({ state: "attached" });
}

/** Makes the page believe that it is out of sight, or in it again. */
export function lookAway(page, hidden = true) {
  return page.evaluate((hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  }, hidden);
}

/** Starts Ada's and Bea's game on one device. */
export async function hotSeat(open, query) {
  const page = await open(query, { nickname: "Ada", guest: "Bea" });
  await control(page, "hot-seat").click();
  return page;
}

export function slot(page, side, number) {
  return page.locator(`.side:${side === "own" ? "last" : "first"}-child .spot`).nth(number - 1);
}

export async function resign(page, how = "resign") {
  await control(page, "leave").click();
  await control(page, how).click();
}

export async function resignAndLeave(page) {
  await resign(page);
  await control(page, "review").waitFor();
  await control(page, "leave").click();
}

/** Opens the review of the game that has just ended, and goes to its first step. */
export async function reviewFromStart(page) {
  await control(page, "review").click();
  await control(page, "verdict").waitFor();
  if (await control(page, "round").count()) await control(page, "round").selectOption("1");
  await page.locator(".prompt", { hasNotText: /Studying|Studio/ }).waitFor();
  await control(page, "step").fill("0");
}

export const NEVER_CALLING = ["continue", "take-over", "draw", "end", "replace"];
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
    // Polling at each frame, the default, keeps a waiting tab painting.
    { polling: 30 },
  );
  const key = await found.jsonValue();
  if (key === "review") return key;
  // Playwright would try again at ever longer intervals.
  const { x, y, width, height } = await control(page, key).boundingBox();
  const isFree = ([x, y]) => document.elementFromPoint(x, y)?.id !== "shield";
  await page.waitForFunction(isFree, [x + width / 2, y + height / 2], { polling: 30 });
  await control(page, key).click();
  return key;
}

export async function playOut(page, keys) {
  while ((await act(page, keys)) !== "review");
}

/** Plays until the page shows `selector`, which is looked for whenever the page asks for something. */
export async function playUntil(page, selector, keys) {
  while (!(await asked(page).then(() => page.locator(selector).count()))) {
    if ((await act(page, keys)) === "review") throw new Error(`the game ended before ${selector} appeared`);
  }
}

/** Waits until the page asks its player for something. */
export function asked(page) {
  return page.locator(".actions button:enabled, button.spot").first().waitFor();
}

/** Seats Ada and Bea at one table, in two tabs that `open` makes. */
export async function meet(open, query = "") {
  const ada = await open(query, { nickname: "Ada" });
  if (!(await control(ada, "nickname").inputValue())) await control(ada, "nickname").fill("Ada");
  await control(ada, "create").click();
  const bea = await open(await control(ada, "invite").inputValue());
  await control(bea, "nickname").fill("Bea");
  await control(bea, "accept").click();
  return [ada, bea];
}

/** Of two Briscola players whose tables are at rest, the one whose turn it is, and then the other. */
export async function inTurn(players) {
  const prompts = players.map((page) => page.locator(".prompt:not(:empty)"));
  const [first] = await Promise.all(prompts.map((prompt) => prompt.textContent()));
  return first.includes("Choose a card") ? players : players.toReversed();
}

/** Two Briscola players finish this many tricks. */
export async function playTricks(players, tricks) {
  for (let trick = 0; trick < tricks; trick++) {
    const [leader, follower] = await inTurn(players);
    await act(leader);
    await act(follower);
    await leader.locator(".stage:not(:has(.trick .card)) .prompt:not(:empty)").waitFor();
  }
}

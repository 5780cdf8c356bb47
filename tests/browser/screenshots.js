// Writes a picture of every screen, and of the tables at more sizes: `node screenshots.js FOLDER [en|it]`.

import { join } from "node:path";
import { DESKTOP, launch, PHONE, watchFaults } from "./support/chromium.js";
import { act, control, openTab, playOut, visit } from "./support/player.js";
import { Server } from "./support/server.js";

const SCREENS = { sideways: { width: 667, height: 375 }, phone: PHONE, desktop: DESKTOP };
const TABLES = {
  short: { width: 375, height: 553 },
  tall: { width: 390, height: 844 },
  tablet: { width: 820, height: 1180 },
  ...SCREENS,
};
const PUBLIC_URL = "https://cards.example/";
const LONG_NAMES = ["Massimiliano Buonarroti!", "WWWWWWWWWWWWWWWWWWWWWWWW"];
/** The buttons that carry a round of Cactus on without calling. */
const QUIETLY = ["continue", "take-over", "draw", "end", "replace", "discard"];

const [folder, lang = "en"] = process.argv.slice(2);
if (!folder) throw new Error("usage: node screenshots.js FOLDER [en|it]");
const server = await new Server(["--public-url", PUBLIC_URL]).start();
const browser = await launch();

async function shoot(page, name, sizes = SCREENS) {
  await page.mouse.move(0, 0);
  for (const [size, viewport] of Object.entries(sizes)) {
    await page.setViewportSize(viewport);
    await page.screenshot({ path: join(folder, `${size}-${name}.png`), fullPage: name.startsWith("home") });
  }
}

/** Whether the table has `selector` when it next waits for the player. */
async function shows(page, selector) {
  await page.locator(".actions button:enabled, button.spot").first().waitFor();
  return (await page.locator(selector).count()) > 0;
}

async function playUntil(page, selector, keys) {
  while (!(await shows(page, selector))) await act(page, keys);
}

async function shootDialog(page, key, name) {
  await control(page, key).click();
  await shoot(page, name);
  await page.keyboard.press("Escape");
}

/** The link in a field, led to the server itself. */
async function followed(page, key) {
  return (await control(page, key).inputValue()).replace(PUBLIC_URL, server.url);
}

async function online(context) {
  const ada = await visit(context, server.url, { lang, nickname: LONG_NAMES[0] });
  await control(ada, "create").click();
  const invite = await followed(ada, "invite");
  await shoot(ada, "waiting");
  const onlooker = await visit(context, server.url);
  await onlooker.locator(".tables").waitFor();
  await shoot(onlooker, "home");
  await shootDialog(onlooker, "rules", "briscola-rules");
  await shootDialog(onlooker, "settings", "settings");
  const bea = await visit(context, invite);
  await control(bea, "nickname").fill(LONG_NAMES[1]);
  await shoot(bea, "invited");
  await control(bea, "accept").click();
  await Promise.all(
    [ada, bea].map(async (page) => {
      for (let trick = 0; trick < 4; trick++) await act(page);
    }),
  );
  await onlooker.locator('[data-key^="watch-"]').click();
  await shootDialog(onlooker, "last-trick", "last-trick");
  await shoot(onlooker, "spectator");
  await bea.close();
  await ada.locator(".note:not(:empty)").waitFor();
  await shoot(ada, "away", TABLES);
  await shootDialog(ada, "leave", "leave");
  await shootDialog(ada, "home", "step-away");
  await control(ada, "leave").click();
  await control(ada, "resign").click();
  await control(ada, "review").waitFor();
  await shoot(ada, "resigned", TABLES);
}

async function briscola(context) {
  const page = await visit(context, server.url, { lang, nickname: "Ada" });
  await control(page, "medium").click();
  for (let trick = 0; trick < 6; trick++) await act(page);
  await playUntil(page, '.trick .card, [data-key="review"]');
  if (!(await shows(page, ".trick .card"))) return briscola(context);
  await control(page, "hint").click();
  await page.locator(".hand .marked").waitFor();
  await shoot(page, "briscola", TABLES);
  await playUntil(page, '[data-key="play-out"], [data-key="review"]');
  await shoot(page, "decided", TABLES);
  await playOut(page);
  await page.locator(".lesson").first().waitFor();
  await shoot(page, "result", TABLES);
  await control(page, "challenge").click();
  const friend = await visit(context, await followed(page, "challenge-link"));
  await shoot(page, "challenge-link");
  await page.keyboard.press("Escape");
  await control(friend, "nickname").fill("Bea");
  await shoot(friend, "challenged");
  await control(friend, "accept").click();
  await playOut(friend);
  await friend.locator(".lesson").first().waitFor();
  await shoot(friend, "challenge-result");
  await control(page, "review").click();
  await control(page, "verdict").waitFor();
  await shoot(page, "review", TABLES);
  await control(page, "close-review").click();
  await control(page, "leave").click();
  await page.locator(".records").waitFor();
  await control(page, "easy").click();
  await control(page, "home").click();
  await page.locator(".unfinished").waitFor();
  await shoot(page, "home-with-games");
  await control(page, "habits").click();
  await page.locator(".habits h2").first().waitFor();
  await shoot(page, "habits");
  await control(page, "settings").click();
  await control(page, "device").click();
  await page.locator(".qr svg").waitFor();
  await shoot(page, "device");
  const linked = await openTab(context, await followed(page, "device-link"));
  await control(linked, "arrive").waitFor();
  await shoot(linked, "arrival");
  const second = await openTab(context, server.url);
  await control(second, "reclaim").waitFor();
  await shoot(second, "second-tab");
}

async function cactus(context) {
  const page = await visit(context, `${server.url}?game=cactus&limit=45`, { lang, nickname: "Ada" });
  await shootDialog(page, "rules", "cactus-rules");
  await shoot(page, "cactus-home");
  await control(page, "easy").click();
  for (const _ of [1, 2]) await act(page);
  await control(page, "continue").waitFor();
  await shoot(page, "peek");
  await playUntil(page, '.middle:has([data-place="drawn"] .card):has([data-place="pile"] .card)', QUIETLY);
  await shoot(page, "cactus", TABLES);
  await control(page, "hint").click();
  await page.locator("[data-hinted]").first().waitFor();
  await shoot(page, "cactus-hint", TABLES);
  await shootDialog(page, "log", "moves");
  await playUntil(page, ".placard");
  await shoot(page, "round", TABLES);
  await shootDialog(page, "sheet", "sheet");
  await playOut(page);
  await shoot(page, "match-result", TABLES);
  await control(page, "review").click();
  await control(page, "verdict").waitFor();
  await shoot(page, "match-review", TABLES);
  await shootDialog(page, "verdict", "verdict");
}

/** Both players match blindly, so that their fields grow, until one is full. Then one calls. */
async function crowded(context) {
  const [nickname, guest] = LONG_NAMES;
  const page = await visit(context, `${server.url}?game=cactus&limit=100`, { lang, nickname, guest });
  await control(page, "hot-seat").click();
  for (const size of [5, 9, 12, 16]) {
    while (!(await shows(page, `.side:last-child .spot:nth-child(${size})`))) {
      // Lucky matches can empty a field, which then never grows.
      if (!(await shows(page, ".side:last-child .card"))) return crowded(context);
      await act(page, (await shows(page, '[data-key="match"]')) ? ["match"] : QUIETLY);
    }
    await shoot(page, `field-${size}`, TABLES);
  }
  await playUntil(page, ".call");
  await shoot(page, "hot-seat", TABLES);
  await playUntil(page, '[data-key="draw"]');
  await shoot(page, "called", TABLES);
  await playUntil(page, '[data-key="continue"], [data-key="review"]', QUIETLY.slice(1));
  await shoot(page, "revealed", TABLES);
}

try {
  await Promise.all(
    [online, briscola, cactus, crowded].map(async (scenario) => {
      const context = await browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce" });
      const faults = await watchFaults(context, server.url);
      await scenario(context).finally(() => faults.length && console.error(faults.join("\n")));
    }),
  );
} finally {
  await browser.close();
  await server.close();
}

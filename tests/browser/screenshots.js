// Writes a picture of every screen, at phone and desktop size: `node screenshots.js FOLDER [en|it]`.

import { join } from "node:path";
import { DESKTOP, launch, PHONE, watchFaults } from "./support/chromium.js";
import { act, control, playOut, visit } from "./support/player.js";
import { Server } from "./support/server.js";

const [folder, lang = "en"] = process.argv.slice(2);
const server = await new Server().start();
const browser = await launch();

async function shoot(page, name) {
  for (const [size, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    await page.setViewportSize(viewport);
    await page.screenshot({ path: join(folder, `${size}-${name}.png`), fullPage: name === "home" });
  }
}

async function shootDialog(page, key, name) {
  await control(page, key).click();
  await shoot(page, name);
  await page.keyboard.press("Escape");
}

async function online(context) {
  const ada = await visit(context, server.url, { lang, nickname: "Ada" });
  await control(ada, "create").click();
  const invite = await control(ada, "invite").inputValue();
  await shoot(ada, "waiting");
  const onlooker = await visit(context, server.url);
  await onlooker.locator(".tables").waitFor();
  await shoot(onlooker, "home");
  await shootDialog(onlooker, "rules", "briscola-rules");
  await shootDialog(onlooker, "settings", "settings");
  const bea = await visit(context, invite);
  await control(bea, "nickname").fill("Bea");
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
  await shoot(ada, "away");
  await shootDialog(ada, "leave", "leave");
}

async function briscola(context) {
  const page = await visit(context, server.url, { lang, nickname: "Ada" });
  await control(page, "medium").click();
  for (let trick = 0; trick < 6; trick++) await act(page);
  await control(page, "hint").click();
  await page.locator(".hand .marked").waitFor();
  await shoot(page, "briscola");
  await playOut(page);
  await shoot(page, "result");
  await control(page, "review").click();
  await control(page, "step").fill("8");
  await shoot(page, "review");
}

async function cactus(context) {
  const page = await visit(context, `${server.url}?game=cactus&limit=50`, { lang, nickname: "Ada" });
  await shootDialog(page, "rules", "cactus-rules");
  await shoot(page, "cactus-home");
  await control(page, "easy").click();
  for (const _ of [1, 2]) await act(page);
  await control(page, "continue").waitFor();
  await shoot(page, "peek");
  while ((await act(page, ["continue", "draw", "end", "replace"])) !== "end");
  while ((await act(page)) !== "draw");
  await control(page, "hint").waitFor();
  await shoot(page, "cactus");
  while ((await act(page)) !== "continue") {
    await control(page, "hint").or(control(page, "continue")).waitFor();
    if (await page.locator(".placard").count()) await shoot(page, "round");
  }
  await shootDialog(page, "sheet", "sheet");
}

/** Both players match wrongly until their fields are full. */
async function crowded(context) {
  const page = await visit(context, `${server.url}?game=cactus`, { lang, nickname: "Ada", guest: "Bea" });
  await control(page, "hot-seat").click();
  while ((await page.locator('[data-place^="slot"] .card').count()) < 31) {
    await page.locator(".actions button:enabled, button.spot").first().waitFor();
    const mayMatch = await page.locator('[data-key="match"]').count();
    await act(page, mayMatch ? ["match"] : ["continue", "take-over", "draw", "end", "replace"]);
  }
  await control(page, "draw").waitFor();
  await shoot(page, "crowded");
  while ((await act(page, ["draw", "end", "replace"])) !== "end");
  await control(page, "take-over").waitFor();
  await shoot(page, "hot-seat");
}

try {
  await Promise.all(
    [online, briscola, cactus, crowded].map(async (scenario) => {
      const context = await browser.newContext({ viewport: DESKTOP });
      const faults = await watchFaults(context, server.url);
      await scenario(context).finally(() => faults.length && console.error(faults.join("\n")));
    }),
  );
} finally {
  await browser.close();
  await server.close();
}

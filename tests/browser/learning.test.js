// What a player learns from a game, and how it travels to a friend or another device.

import assert from "node:assert/strict";
import { act, asked, control, meet, openTab, playOut, resign } from "./support/player.js";
import { SERVER_AWAY, scenario, suite } from "./support/scenario.js";
import { cardsInDom, faces, sees } from "./support/sight.js";
import { lastScene, messages } from "./support/wire.js";

/** A link to this computer gets no QR code. */
const ELSEWHERE = "https://cards.example/";

async function hand(page) {
  await asked(page);
  return faces(page, ".side:last-child .hand");
}

suite("learning", () => {
  scenario("the rules end in each game's strategy card", {}, async ({ open }) => {
    const page = await open();
    await control(page, "rules").click();
    await sees(page, ".strategy", /first tip that fits.*When you lead.*When you answer.*Take the trick with/);
    await page.locator("dialog").getByText("Cactus", { exact: true }).click();
    await sees(page, ".strategy", /With the drawn card.*Call Cactus if/);
  });

  scenario("a result says that its game is being studied, until the verdict comes", {}, async ({ open }) => {
    const page = await open();
    const held = new Promise((hold) => page.route("**/verdict", hold));
    await control(page, "easy").click();
    await playOut(page);
    await page.locator(".studying progress").waitFor();
    await (await held).continue();
    await sees(page, ".lesson", /Your mistakes/);
    assert.equal(await page.locator(".studying").count(), 0);
  });

  scenario("a result tells luck from mistakes, and a habit leads to a move to try again", {}, async ({ open, url }) => {
    const page = await open();
    await control(page, "easy").click();
    // Always playing the first card is costly in nearly every game.
    for (;;) {
      await playOut(page);
      const { record } = messages(page, "table").at(-1);
      const { luck, leaks } = await (await fetch(new URL(`${record}/summary`, url))).json();
      await sees(page, ".lesson", new RegExp(`cards: \\D?${Math.abs(Math.round(100 * luck[0]))}\\spp.*Your mistakes`));
      if (leaks.some(({ seat, cost, worst }) => seat === 0 && cost > 0.05 && worst.cost > 0.05)) break;
      await control(page, "rematch").click();
      await sees(page, ".count", "34");
    }
    await control(page, "leave").click();
    await control(page, "habits").click();
    await sees(page, ".habits", /without the luck.*It takes 10 games to tell.*costliest habits/);
    await page.locator('[data-key^="position-"]').first().click();
    await page.waitForURL(/move=/);
    const move = Number(new URL(page.url()).searchParams.get("move"));
    await page.reload();
    await sees(page, ".prompt", `Move ${move} of 40`);
    await sees(page, '[data-key="practise"]', "Try this move again");
    await control(page, "practise").click();
    await sees(page, ".stage:not(.review)", "Practice");
    assert.equal(messages(page, "create").at(-1).practice.moves, move - 1);

    await resign(page, "drop");
    await sees(page, "h1", "Your play");
  });

  scenario(
    "Your play sees a trend in the games, and takes no resignation for progress",
    { expected: SERVER_AWAY },
    async ({ open, server }) => {
      const page = await open();
      for (let game = 1; game <= 10; game++) {
        await control(page, "easy").click();
        await resign(page, "resign-and-leave");
        await page
          .locator(".history li")
          .nth(game - 1)
          .waitFor();
      }
      await control(page, "habits").click();
      await sees(page, ".habits", /improving\?It is too early to say.*resigns or forfeits/);

      // The summaries are replaced by those of a player whose mistakes stopped halfway.
      await server.stop();
      const leak = { seat: 0, kind: ["errs", "sbaglia"], times: 1, cost: 1, worst: { round: 1, ply: 0, cost: 1 } };
      const summary = (leaks) => JSON.stringify({ format: 1, luck: [0, 0], cost: [leaks.length, 0], leaks });
      const early = "id IN (SELECT id FROM games ORDER BY number LIMIT 5)";
      server.sql(`UPDATE summaries SET summary = iif(${early}, '${summary([leak])}', '${summary([])}')`);
      await server.start();
      await page.reload();
      await sees(page, ".habits", /improving\?Yes. Your mistakes cost 100\spp a game at first, and 0\spp lately/);
      assert.equal((await page.locator(".bars path").getAttribute("d")).match(/v-1h/g).length, 5);
    },
  );

  scenario(
    "Your play asks for its figures once, and again after a break or a game",
    { expected: SERVER_AWAY },
    async ({ open, server }) => {
      const page = await open();
      const asks = () => messages(page, "account").filter((message) => !("figures" in message)).length;
      for (const games of [1, 2]) {
        await control(page, "easy").click();
        await resign(page, "resign-and-leave");
        await sees(page, '[data-level="easy"]', `${games} lost`);
        await control(page, "habits").click();
        await sees(page, ".habits", `Games: ${games}.`);
        await control(page, "close-habits").click();
        assert.equal(asks(), games);
      }

      await control(page, "habits").click();
      await server.stop();
      await sees(page, "#connection", "Connection lost");
      await server.start();
      while (asks() < 3) await page.waitForTimeout(100);
      await sees(page, ".habits", "Games: 2.");
      await page.reload();
      await sees(page, ".habits", "Games: 2.");
      assert.equal(asks(), 4);
    },
  );

  scenario("a challenge deals the same cards, and sets both results side by side", {}, async ({ open }) => {
    const ada = await open("", { nickname: "Ada" });
    await control(ada, "medium").click();
    const dealt = await hand(ada);
    await resign(ada);
    await control(ada, "challenge").click();

    const bea = await open(await control(ada, "challenge-link").inputValue());
    await sees(bea, ".invited", /Ada challenges you.*Medium bot/);
    assert.doesNotMatch(await bea.locator(".invited").textContent(), /lost|resigned/);
    await control(bea, "accept").click();
    assert.deepEqual(await hand(bea), dealt);
    await playOut(bea);
    await sees(bea, ".beside", new RegExp(`You.*${lastScene(bea).result.totals.join("–")}Adalost`));
    await control(bea, "leave").click();
    await control(bea, "easy").waitFor();
    await sees(bea, ".history", "Ada");
    assert.equal(await bea.locator(".history li").count(), 1);
  });

  scenario("a table by invitation may have no clock", { flags: ["--away-seconds", "1"] }, async ({ open }) => {
    const [ada, bea] = await meet((address, settings) => open(address, { ...settings, private: true, noClock: true }));
    await sees(bea, ".stage", "No clock");
    await bea.close();
    await sees(ada, "#toast", "Bea is away");
    await ada.waitForTimeout(2000);
    assert.equal(await control(ada, "claim").count(), 0);
  });

  scenario("a private link carries the seat and the past games", {}, async ({ open, context }) => {
    const page = await open("", { nickname: "Ada" });
    await control(page, "easy").click();
    await resign(page, "resign-and-leave");
    await control(page, "hard").click();
    const held = await hand(page);
    await control(page, "settings").click();
    await control(page, "device").click();
    const link = await control(page, "device-link").inputValue();

    const phone = await context.browser().newContext({ reducedMotion: "reduce" });
    const there = await openTab(phone, link);
    await sees(there, "h1", "Go on here as Ada?");
    assert.deepEqual([new URL(there.url()).hash, await cardsInDom(there)], ["", []]);
    await control(there, "arrive").click();
    assert.deepEqual(await hand(there), held);
    await control(page, "reclaim").waitFor();
    await resign(there, "resign-and-leave");
    await there.locator(".history li").nth(1).waitFor();
    await phone.close();
  });

  scenario("a link for another device has a QR code", { flags: ["--public-url", ELSEWHERE] }, async ({ open }) => {
    const page = await open();
    await control(page, "settings").click();
    await control(page, "device").click();
    const drawn = await page.locator(".qr path").getAttribute("d");
    const [{ text }, { rows }] = messages(page, "qr");
    assert.equal(text, await control(page, "device-link").inputValue());
    assert.equal(drawn.match(/M/g).length, rows.join("").match(/1/g).length);
  });

  scenario("a reload keeps the order of a hand, and an earlier game does not change it", {}, async ({ open }) => {
    const page = await open();
    await control(page, "easy").click();
    const dealt = await hand(page);
    // As an earlier game with the same cards would have left them.
    const earlier = JSON.stringify({ cards: dealt.toReversed() });
    const stored = await page.evaluate(() => Object.keys(sessionStorage).find((key) => key.includes("hand:")));
    await page.evaluate(([key, value]) => sessionStorage.setItem(key, value), [stored, earlier]);
    await page.reload();
    assert.deepEqual(await hand(page), dealt);

    for (let trick = 0; trick < 4; trick++) await act(page);
    const before = await hand(page);
    await page.reload();
    assert.deepEqual(await hand(page), before);
  });
});

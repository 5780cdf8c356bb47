// What a player learns from a game.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { act, asked, control, hotSeat, meet, openTab, playOut, resign, resignAndLeave } from "./support/player.js";
import { SERVER_AWAY, scenario, suite } from "./support/scenario.js";
import { faces, nameOf, sees } from "./support/sight.js";
import { messages } from "./support/wire.js";

/** A link to this computer gets no QR code. */
const ELSEWHERE = "https://cards.example/";

async function hand(page) {
  await asked(page);
  return faces(page, ".side:last-child .hand");
}

/** What the server says of the game that has just ended. */
async function fetched(page, url, path) {
  return (await fetch(new URL(messages(page, "table").at(-1).record + path, url))).json();
}

/** Plays Briscola until a seat's move has mattered most. Always playing the first card is costly in nearly every game. */
async function playUntilMistake(page, url, seat) {
  for (;;) {
    await playOut(page);
    await sees(page, ".lesson", /Accuracy out of 100|Too few choices/);
    const { moment } = (await fetched(page, url, "/verdict")).to_seats[seat];
    if (moment?.seat === seat) return moment;
    await control(page, "rematch").click();
    await control(page, "review").waitFor({ state: "detached" });
  }
}

/** The summary of a game with one kind of mistake, which has this accuracy and this worst case. */
function summary(accuracy, worst) {
  const erring = JSON.parse(readFileSync(new URL("../fixtures/game-summary-v2.json", import.meta.url)));
  Object.assign(erring.leaks[0].worst, worst);
  return JSON.stringify({ ...erring, verdict: { ...erring.verdict, accuracy: [accuracy, null], mistakes: [] } });
}

suite("learning", () => {
  scenario("the rules end in each game's strategy card", {}, async ({ open }) => {
    const page = await open();
    await control(page, "rules").click();
    await sees(page, ".strategy", /first tip that fits.*When you lead.*When you answer.*Take the trick with/);
    await page.locator("dialog").getByText("Cactus", { exact: true }).click();
    await sees(page, ".strategy", /With the drawn card.*Call Cactus if/);
  });

  scenario("a result waits for no verdict, and gets it after a failure", { expected: /503/ }, async ({ open }) => {
    const page = await open();
    const held = new Promise((hold) => page.route("**/verdict", hold, { times: 1 }));
    await control(page, "easy").click();
    await resign(page);
    await page.locator(".studying progress").waitFor();
    await (await held).fulfill({ status: 503 });
    await sees(page, ".lesson", /You lost mostly through (giving up early|poor cards)/);
    assert.equal(await page.locator(".studying").count(), 0);
  });

  scenario("a verdict leads to the move that mattered, and a retry is judged", {}, async ({ open, url }) => {
    const page = await open();
    await control(page, "easy").click();
    const moment = await playUntilMistake(page, url, 0);
    await sees(page, ".placard", `Of your moves, trick ${Math.ceil(moment.ply / 2)} mattered most. Played: the`);
    assert.doesNotMatch(await page.locator(".stage").textContent(), /\bpp\b|reference/);
    const { analysis, notes } = await fetched(page, url, "/review");
    const [{ best }, { unseen }] = [analysis.moves[moment.ply - 1], notes[moment.ply]];

    await control(page, "review").click();
    await page.waitForURL(/move=/);
    await page.reload();
    await sees(page, ".prompt", `Move ${moment.ply} of 40`);
    assert.deepEqual(await faces(page, ".spot:has(.tag.better)"), [best]);
    assert.deepEqual((await faces(page, ".spot:has(.dimmed)")).sort(), unseen.toSorted());
    await control(page, "practise").click();
    await sees(page, ".caption", /^Before: the .* Find a better move/);
    await page.locator(`button.spot:has([data-face="${best}"])`).click();
    await sees(page, ".placard", new RegExp(`A good moveNow: the ${nameOf(best)} .* Before: the`));
    await control(page, "back-to-review").click();
    await sees(page, ".prompt", `Move ${moment.ply} of 40`);

    // A past game's verdict can be seen again.
    await control(page, "close-review").click();
    await page.locator(".history button").first().click();
    await control(page, "verdict").click();
    await sees(page, "dialog", /mattered most.*Mistakes, from the costliest/);
  });

  scenario("on a shared device, the second player can try a move again", {}, async ({ open, url }) => {
    const page = await hotSeat(open);
    const { round, ply } = await playUntilMistake(page, url, 1);
    const { best } = (await fetched(page, url, "/review")).analysis.moves[ply - 1];
    await control(page, "review").click();
    await control(page, "verdict").click();
    await control(page, `mistake-${round}-${ply}`).click();
    await control(page, "practise").click();
    await sees(page, ".caption", /^Before: the .* Find a better move/);
    await page.locator(`button.spot:has([data-face="${best}"])`).click();
    await sees(page, ".placard", "A good move");
  });

  scenario(
    "a habit's position is tried before it is solved",
    { expected: SERVER_AWAY },
    async ({ open, server, url }) => {
      const page = await open();
      await control(page, "easy").click();
      const { round, ply } = await playUntilMistake(page, url, 0);
      const id = messages(page, "table").at(-1).record.split("/").at(-1);
      for (const giveUp of [resign, resignAndLeave]) {
        await control(page, "rematch").click();
        await sees(page, ".count", "34");
        await giveUp(page);
      }
      await control(page, "habits").click();
      await sees(page, ".habits", "Games won");
      await server.stop();
      server.sql(
        `UPDATE summaries SET summary = iif(id = '${id}', '${summary(0.5, { round, ply, cost: 1 })}', '${summary(0.5)}')`,
      );
      await server.start();
      await page.reload();
      await page.locator('[data-key^="position-"]').click();
      await sees(page, ".caption", /^Before: the .* Find a better move/);
      await act(page);
      await control(page, "back-to-review").click();
      await page.locator(".tag.better").waitFor();
      await control(page, "close-review").click();
      await sees(page, "h1", "Your play");
    },
  );

  scenario(
    "Your play takes no resignation for progress, and shows a trend and a habit",
    { expected: SERVER_AWAY },
    async ({ open, server }) => {
      const page = await open();
      await control(page, "easy").click();
      for (let game = 1; game < 10; game++) {
        await resign(page);
        await control(page, "rematch").click();
      }
      await resignAndLeave(page);
      await page.locator(".history li").nth(9).waitFor();
      await control(page, "habits").click();
      await sees(page, ".habits", /lost: 10.*too few of your moves have mattered/);
      assert.doesNotMatch(await page.locator(".habits").textContent(), /improving|work on/);

      // The summaries are replaced by those of a player who has become more accurate, but keeps one fault.
      await server.stop();
      const early = "id IN (SELECT id FROM games ORDER BY number LIMIT 5)";
      server.sql(`UPDATE summaries SET summary = iif(${early}, '${summary(0.4)}', '${summary(0.9)}')`);
      await server.start();
      await page.reload();
      await sees(page, ".habits", "You are improving: from 40 at first to 90 lately.");
      assert.equal((await page.locator(".bars path").first().getAttribute("d")).match(/V10h/g).length, 5);
      await sees(page, ".habits li", /^Let cheap tricks go.*10 of your last 10 games/);
      const widthInLargeText = () => {
        document.documentElement.style.fontSize = "150%";
        const { scrollWidth } = document.documentElement;
        document.documentElement.style.fontSize = "";
        return scrollWidth;
      };
      assert.equal(await page.evaluate(widthInLargeText), page.viewportSize().width);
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
        await resignAndLeave(page);
        await sees(page, '[data-level="easy"]', `${games} lost`);
        await control(page, "habits").click();
        await sees(page, ".habits", `lost: ${games}.`);
        await control(page, "close-habits").click();
        assert.equal(asks(), games);
      }

      await control(page, "habits").click();
      await server.stop();
      await sees(page, "#connection", "Connection lost");
      await server.start();
      while (asks() < 3) await page.waitForTimeout(100);
      await sees(page, ".habits", "lost: 2.");
      await page.reload();
      await sees(page, ".habits", "lost: 2.");
      assert.equal(asks(), 4);
    },
  );

  scenario("a table by invitation may have no clock", { flags: ["--away-seconds", "1"] }, async ({ open }) => {
    const [ada, bea] = await meet((address, settings) => open(address, { ...settings, private: true, noClock: true }));
    await sees(bea, ".stage", "No clock");
    await bea.close();
    await sees(ada, "#toast", "Bea is away");
    await ada.waitForTimeout(2000);
    assert.equal(await control(ada, "claim").count(), 0);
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

  scenario("a hand keeps its order through a reload and a closed tab", {}, async ({ open }) => {
    const page = await open();
    await control(page, "easy").click();
    for (let trick = 0; trick < 4; trick++) await act(page);
    const before = await hand(page);
    await page.reload();
    assert.deepEqual(await hand(page), before);
    const next = await openTab(page.context(), page.url());
    await page.close();
    await next.reload();
    assert.deepEqual(await hand(next), before);
  });
});

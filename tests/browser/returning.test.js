// A browser is one player, who misses nothing, however its tabs and connections come and go.

import assert from "node:assert/strict";
import {
  act,
  asked,
  control,
  hotSeat,
  lookAway,
  meet,
  NEVER_CALLING,
  openTab,
  playUntil,
  resign,
  resignAndLeave,
} from "./support/player.js";
import { SERVER_AWAY, scenario, suite } from "./support/scenario.js";
import { cardsInDom, faces, sees } from "./support/sight.js";
import { messages } from "./support/wire.js";

const refused = { expected: SERVER_AWAY };

async function shownCards(page) {
  return (await faces(page, ".hand")).filter((face) => face !== "?");
}

async function peek(page) {
  for (const _ of [1, 2]) await act(page, []);
  await control(page, "continue").waitFor();
  return shownCards(page);
}

suite("returning", () => {
  scenario(
    "a second tab asks, and the next visit finds the seat however both ended",
    {},
    async ({ open, context, url }) => {
      const first = await open();
      await control(first, "easy").click();
      await resignAndLeave(first);
      await control(first, "easy").click();
      await asked(first);
      const hand = (await faces(first, ".side:last-child .hand")).sort();
      const holdsHand = async (page) => {
        await asked(page);
        assert.deepEqual((await faces(page, ".side:last-child .hand")).sort(), hand);
      };

      const second = await openTab(context, `${url}?game=cactus`);
      await control(second, "reclaim").click();
      await holdsHand(second);
      await control(first, "second-player").click();
      await control(first, "easy").waitFor();
      // A killed tab has no last words.
      await second.evaluate(() => addEventListener("pagehide", (event) => event.stopImmediatePropagation(), true));
      for (const page of [second, first]) await page.close();

      const third = await openTab(context, url);
      await holdsHand(third);
      await resignAndLeave(third);
      await sees(third, '[data-level="easy"]', "0 won, 2 lost");
    },
  );

  scenario("players that the first release stored keep their seats and games", {}, async ({ open, context, url }) => {
    const [past, seated] = [await open(), await open()];
    await control(past, "easy").click();
    await resignAndLeave(past);
    await control(seated, "hard").click();
    await asked(seated);
    const [one, two] = [past, seated].map((page) => messages(page, "welcome").at(-1).token);
    const pools = {
      "players:": { ["0".repeat(32)]: { at: Date.now(), held: false }, [one]: { at: 1, held: false } },
      "players:cactus": { [two]: { at: Date.now(), held: true } },
    };
    await past.evaluate((pools) => {
      for (const [name, pool] of Object.entries(pools)) localStorage.setItem(`mazzo:1:/:${name}`, JSON.stringify(pool));
    }, pools);
    for (const page of [seated, past]) await page.close();

    const page = await openTab(context, url);
    await sees(page, ".name", "Hard bot");
    await resignAndLeave(page);
    await page.locator(".history li").nth(1).waitFor();
  });

  scenario("a card is shown again until it is dismissed, and never after", refused, async ({ open, server }) => {
    const page = await open("?game=cactus");
    await control(page, "easy").click();
    const cards = await peek(page);
    await page.reload();
    await control(page, "continue").waitFor();
    assert.deepEqual(await shownCards(page), cards);

    await server.stop();
    await sees(page, "#connection", "Connection lost");
    await control(page, "continue").click();
    await server.start();
    await page.reload();
    await control(page, "draw").waitFor();
    const recap = JSON.stringify(messages(page, "recap").at(-1));
    for (const card of cards) assert.ok(!recap.includes(`"${card}"`) && !(await cardsInDom(page)).includes(card), card);
  });

  scenario("a peek whose answer is lost is shown on reconnecting", {}, async ({ open, context }) => {
    let lost = 0;
    await context.routeWebSocket(/ws$/, (socket) => {
      socket.connectToServer().onMessage((text) => {
        const { event } = JSON.parse(text);
        if (event?.cards && !lost++) socket.close();
        else socket.send(text);
      });
    });
    const page = await open("?game=cactus");
    await control(page, "easy").click();
    assert.deepEqual([(await peek(page)).length, lost], [2, 1]);
  });

  scenario("a bot's turn and a round's result outlast a reload, a dialog and looking away", {}, async ({ open }) => {
    const page = await open("?game=cactus&limit=500");
    await control(page, "easy").click();
    await playUntil(page, '[data-key="end"], .placard:has-text("Round")', NEVER_CALLING);
    if (await control(page, "end").count()) {
      await lookAway(page);
      const before = await page.locator(".caption").textContent();
      await control(page, "end").click();
      await control(page, "rules").click();
      await lookAway(page, false);
      await page.waitForTimeout(1500);
      assert.equal(await page.locator(".caption").textContent(), before);

      await page.reload();
      await sees(page, ".caption", "Easy bot");
      await control(page, "draw").waitFor();
      assert.doesNotMatch(await page.locator(".caption").textContent(), /ends the turn/);
      const marked = await page.locator(".marked").count();
      await control(page, "hint").click();
      await sees(page, ".caption", "Hint");
      assert.equal(await page.locator(".marked").count(), marked);
      await control(page, "log").click();
      await sees(page, ".log li", /^Easy bot (replaces|uses a 6 to spy|uses a 7 to look|uses an 8 to swap|discards)/);
      await control(page, "close").click();
    }
    await playUntil(page, '.placard:has-text("Round 1")');
    await page.reload();
    await sees(page, ".placard", "Round 1");
    await control(page, "continue").click();
    await asked(page);
    await page.reload();
    await asked(page);
    assert.equal(await page.locator(".placard").count(), 0);
  });

  scenario("the end of a game does not wait behind a card", {}, async ({ open }) => {
    const players = await meet(open, "?game=cactus");
    const first = await Promise.any(players.map((page) => asked(page).then(() => page)));
    await peek(first);
    await resign(players.find((page) => page !== first));
    await sees(first, ".placard", "You win!");
    await control(first, "leave").click();
    await first.locator(".home").waitFor();
  });

  scenario("a shared device keeps each card and each action to its holder", refused, async ({ open, server }) => {
    const page = await hotSeat(open, "?game=cactus");
    const holder = (await control(page, "take-over").textContent()).slice("I am ".length);
    await act(page);
    const cards = await peek(page);
    await page.reload();
    await sees(page, '[data-key="take-over"]', holder);
    assert.deepEqual(await cardsInDom(page), []);
    await act(page);
    await control(page, "continue").waitFor();
    assert.deepEqual(await shownCards(page), cards);
    await resign(page);
    await sees(page, ".placard", `${holder} resigned`);

    await control(page, "rematch").click();
    await sees(page, ".placard", /^Pass the device to (\w+)\1 starts the round.$/);
    await playUntil(page, '[data-place="drawn"] .card');
    await server.stop();
    await server.start();
    await control(page, "take-over").waitFor();
    assert.deepEqual(await cardsInDom(page), []);
  });
});

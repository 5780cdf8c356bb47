import assert from "node:assert/strict";
import { act, asked, control, inTurn, meet, openTab, playOut, playTricks, resignAndLeave } from "./support/player.js";
import { SERVER_AWAY, scenario, suite } from "./support/scenario.js";
import { cardsInDom, faces, layout, sees } from "./support/sight.js";
import { lastScene } from "./support/wire.js";

const MARKUP = ["<img src=x onerror=f()>", `"'><b>&amp;</b>\${1}`];

suite("online", () => {
  scenario("two tabs play a whole game of Briscola, and a rematch", {}, async ({ open }) => {
    const players = await meet(open);
    const [ada, bea] = players;
    await Promise.all(players.map((page) => playOut(page)));
    const { winner, totals } = lastScene(ada).result;
    assert.equal(totals[0] + totals[1], 120);
    for (const [seat, page] of players.entries()) {
      const title = winner === seat ? "You win!" : winner === null ? "A draw" : `${["Ada", "Bea"][winner]} wins`;
      await sees(page, ".placard h2", title);
      await sees(page, ".placard p", `Ada ${totals[0]} – ${totals[1]} Bea`);
    }

    await control(ada, "rematch").click();
    await sees(ada, ".prompt", "Waiting for Bea to accept");
    await sees(bea, ".prompt", "Ada offers a rematch");
    await control(bea, "rematch").click();
    for (const page of players) await sees(page, ".count", "34");
    await playTricks(players, 2);
    await control(ada, "leave").click();
    await control(ada, "resign").click();
    await sees(bea, ".placard p", "Games won");

    await control(bea, "leave").click();
    await sees(ada, ".prompt", "Bea has left the table");
    assert.equal(await control(ada, "rematch").count(), 0);
    await bea.locator(".history li").nth(1).waitFor();
  });

  scenario("a listed Cactus table is joined, watched and played to the reveal", {}, async ({ open }) => {
    const bea = await open("", { nickname: "Bea" });
    await sees(bea, ".home", "Nobody is here yet");
    const ada = await open("?game=cactus", { nickname: "Ada" });
    await control(ada, "create").click();
    await sees(bea, ".tables li", "Cactus, single round");
    await bea.locator('[data-key^="join-"]:not([data-key="join-code"])').click();
    const onlooker = await open();
    await onlooker.locator('[data-key^="watch-"]').click();
    await sees(onlooker, ".prompt", /You are watching.*to play/);
    assert.deepEqual(await faces(onlooker, ".hand"), Array(8).fill("?"));

    await Promise.all([ada, bea].map((page) => playOut(page)));
    await control(onlooker, "review").waitFor();
    assert.ok(!(await faces(ada, ".hand")).includes("?"));
    for (const page of [bea, onlooker]) assert.deepEqual(await layout(page), await layout(ada));
  });

  scenario("a reload returns a player and a spectator to the game", {}, async ({ open }) => {
    const players = await meet(open);
    await playTricks(players, 2);
    const [leader, follower] = await inTurn(players);
    await act(leader);
    await asked(follower);
    const onlooker = await open();
    await onlooker.locator('[data-key^="watch-"]').click();

    for (const page of [leader, follower, onlooker]) {
      await page.locator(".trick .card").waitFor();
      const before = (await faces(page, ".cards")).sort();
      await page.reload();
      await page.locator(".trick .card").waitFor();
      assert.deepEqual((await faces(page, ".cards")).sort(), before);
    }
    const { trump, table } = lastScene(onlooker).board;
    assert.deepEqual(await cardsInDom(onlooker), [trump, table].sort());
    await act(follower);
    for (const page of [leader, follower, onlooker]) await sees(page, ".count", "28");
  });

  const midFlight = { frozen: true, reducedMotion: "no-preference" };
  scenario("a reload while cards fly shows the step again", midFlight, async ({ open, context }) => {
    const players = await meet(open);
    const reloadInFlight = async (page) => {
      await page.locator(".flying").first().waitFor();
      await page.reload();
      await page.locator(".flying").first().waitFor();
    };
    for (const page of players) await reloadInFlight(page);
    await context.clock.runFor(1000);
    const [leader, follower] = await inTurn(players);
    const [led] = await faces(leader, ".side:last-child .hand");
    await act(leader);
    await reloadInFlight(follower);
    await context.clock.runFor(1000);
    assert.deepEqual(await faces(follower, ".trick"), [led]);
    await act(follower);
    await reloadInFlight(follower);
    await context.clock.runFor(3000);
    assert.deepEqual(await faces(follower, ".trick"), []);
    await sees(follower, ".count", "32");
  });

  const refused = { expected: SERVER_AWAY };
  scenario("the page says that the server is away, and plays on after a restart", refused, async ({ open, server }) => {
    const players = await meet(open);
    for (const [signal, stock] of Object.entries({ SIGTERM: "32", SIGKILL: "30" })) {
      await inTurn(players);
      await server.stop(signal);
      for (const page of players) await sees(page, "#connection", "Connection lost");
      // A card played into the void must not leave the table stuck.
      await act((await inTurn(players))[0]);
      await server.start();
      for (const page of players) await page.locator('#connection[data-state="up"]').waitFor({ state: "attached" });
      for (const page of players) await page.locator(".stage:not(:has(.note:not(:empty)))").waitFor();
      await playTricks(players, 1);
      for (const page of players) await sees(page, ".count", stock);
    }
  });

  scenario("an absent opponent is counted down, and comes back in a new tab", { frozen: true }, async (at) => {
    const [ada, bea] = await meet(at.open);
    await sees(bea, ".count", "34");
    const hand = await faces(bea, ".side:last-child .hand");
    await bea.goto("about:blank");
    await sees(ada, "#toast", "Bea is away");
    const secondsLeft = async () => {
      const [, minutes, seconds] = (await ada.locator(".note:not(:empty)").textContent()).match(/^away (\d):(\d\d)$/);
      return 60 * minutes + Number(seconds);
    };
    const before = await secondsLeft();
    await at.context.clock.runFor(3000);
    assert.equal(await secondsLeft(), before - 3);
    assert.equal(await control(ada, "claim").count(), 0);

    const again = await openTab(at.context, at.url);
    await again.getByRole("button", { name: "Go on as Bea" }).click();
    await sees(ada, "#toast", "Bea is back");
    await sees(again, ".count", "34");
    assert.deepEqual(await faces(again, ".side:last-child .hand"), hand);
  });

  scenario("the win is claimed from an opponent who stays away", { flags: ["--away-seconds", "2"] }, async (at) => {
    const [ada, bea] = await meet(at.open);
    await sees(bea, ".count", "34");
    await bea.close();
    await control(ada, "claim").click();
    await sees(ada, ".placard", "You win!Bea ran out of time.");
  });

  scenario("a resignation in mid-trick leaves the one card led", {}, async ({ open }) => {
    const [leader, follower] = await inTurn(await meet(open));
    const [led] = await faces(leader, ".side:last-child .hand");
    await act(leader);
    await asked(follower);
    await control(follower, "leave").click();
    await control(follower, "resign").click();
    await sees(leader, ".placard", /You win!.* resigned/);
    assert.deepEqual(await faces(leader, ".trick"), [led]);
  });

  scenario("nicknames full of markup stay text on every screen", {}, async ({ open }) => {
    const showsAsText = async (page, selector, name) => {
      await sees(page, selector, name);
      assert.equal(await page.locator('img[src="x"], b').count(), 0);
    };
    const [host, guest] = [await open("?game=cactus&limit=50"), await open()];
    await control(host, "nickname").fill(MARKUP[0]);
    await control(host, "create").click();
    await showsAsText(guest, ".tables", MARKUP[0]);
    await control(guest, "nickname").fill(MARKUP[1]);
    await guest.locator(".tables button").click();
    await showsAsText(host, ".name", MARKUP[1]);
    await control(host, "sheet").click();
    await showsAsText(host, ".sheet", MARKUP[1]);
    await control(host, "close").click();
    await resignAndLeave(guest);
    await showsAsText(host, "#toast", MARKUP[1]);
    await showsAsText(host, ".placard", MARKUP[1]);
    await showsAsText(guest, ".history", MARKUP[0]);
    await guest.locator(".history button").click();
    await showsAsText(guest, ".review .name", MARKUP[0]);
  });

  scenario("a wrong code is explained, and a full table is watched", {}, async ({ open }) => {
    const page = await open("?table=NOSUCHCODE", { nickname: "Cleo" });
    await sees(page, ".parting", "That table no longer exists");
    const host = await open("", { nickname: "Ada" });
    await control(host, "create").click();
    await control(page, "code").fill(await control(host, "invite").inputValue());
    await control(host, "easy").click();
    await sees(host, ".count", "34");
    await control(page, "join-code").click();
    await sees(page, "#toast", "Both seats are taken");
    await sees(page, ".name", "Easy bot");
  });
});

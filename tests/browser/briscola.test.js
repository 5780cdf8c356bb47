import assert from "node:assert/strict";
import { act, asked, control, inTurn, meet, reviewFromStart } from "./support/player.js";
import { scenario, suite } from "./support/scenario.js";
import { cardsInDom, faces, nameOf, sees } from "./support/sight.js";
import { lastScene, messages } from "./support/wire.js";

suite("Briscola", () => {
  scenario(
    "hot-seat shows no hand at the pass screen, through a whole game and its review",
    {},
    async ({ open, url }) => {
      const page = await open("", { nickname: "Ada", guest: "Bea" });
      await control(page, "hot-seat").click();
      let passes = 0;
      do {
        await asked(page);
        if (!(await control(page, "take-over").count())) continue;
        passes++;
        const known = messages(page, "step").flatMap(({ event }) => [event.trump, event.card]);
        assert.deepEqual(
          (await cardsInDom(page)).filter((card) => !known.includes(card)),
          [],
        );
      } while ((await act(page)) !== "review");
      assert.ok(passes >= 20, `${passes} passes`);

      await reviewFromStart(page);
      await sees(page, ".prompt", "Move 0 of 40");
      assert.equal((await faces(page, ".hand")).filter((face) => face !== "?").length, 6);
      // One line has a start, an end, and two points for each of one side's moves.
      const drawn = await page
        .locator(".graph polyline")
        .evaluateAll((lines) => lines.map((line) => line.points.length));
      assert.deepEqual(drawn, [42]);
      // Either player can try each of their mistakes again.
      const { mistakes } = await (await fetch(new URL(`${messages(page, "table").at(-1).record}/verdict`, url))).json();
      for (const { seat, ply } of [0, 1].flatMap((seat) => mistakes.find((it) => it.seat === seat) ?? [])) {
        await control(page, "verdict").click();
        await control(page, `mistake-1-${ply}`).click();
        await sees(page, ".key", `${["Ada", "Bea"][seat]}'s chance of winning`);
        await sees(page, '[data-key="practise"]', "Try this move again");
        await sees(page, ".caption", /A mistake. Played: the .*\((\d+\s% to win|a sure \w+)\). Better: the/);
      }
      await control(page, "step").fill("2");
      await sees(page, ".prompt", "Trick 1 · Move 2 of 40");
      assert.deepEqual(
        (await faces(page, ".trick")).sort(),
        messages(page, "move")
          .slice(0, 2)
          .map(({ move }) => move)
          .sort(),
      );
    },
  );

  scenario("both cards of a trick rest, and can be recalled", { frozen: true }, async ({ open, context }) => {
    const players = await inTurn(await meet((address, settings) => open(address, { ...settings, pace: "normal" })));
    const played = [];
    for (const page of players) {
      played.push((await faces(page, ".side:last-child .hand"))[0]);
      await act(page);
    }
    for (const page of players) await sees(page, ".caption", "takes");
    await context.clock.runFor(1000);
    for (const page of players) assert.deepEqual((await faces(page, ".trick")).sort(), played.toSorted());
    await context.clock.runFor(1000);
    await sees(players[0], ".count", "32");
    assert.deepEqual(await faces(players[0], ".trick"), []);
    await control(players[0], "last-trick").click();
    assert.deepEqual(await faces(players[0], "dialog"), played);
  });

  scenario("a hint is given against a bot, and never against a person", {}, async ({ open }) => {
    const page = await open();
    await control(page, "easy").click();
    await control(page, "hint").click();
    await sees(page, ".caption", "Hint: ");
    const { move, moves } = messages(page, "hint").at(-1);
    assert.ok(lastScene(page).legal.includes(move));
    assert.ok(moves.length <= 3 && moves.every(({ chance }) => chance > moves[0].chance - 0.05));
    for (const { move, chance } of moves)
      await sees(page, ".caption", `${nameOf(move)} (${Math.round(100 * chance)}\u00a0% to win)`);
    assert.deepEqual(await faces(page, ".hand .marked"), [move]);

    const hotSeat = await open();
    await control(hotSeat, "hot-seat").click();
    await control(hotSeat, "take-over").click();
    const [leader] = await inTurn(await meet(open));
    for (const other of [hotSeat, leader]) {
      await sees(other, ".prompt", "Choose a card");
      assert.equal(await other.locator('[data-key="hint"]').count(), 0);
    }
  });
});

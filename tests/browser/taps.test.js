// A second tap makes no move.

import assert from "node:assert/strict";
import { act, calm, control, hotSeat, NEVER_CALLING, playUntil, press, resign } from "./support/player.js";
import { scenario, suite } from "./support/scenario.js";
import { messages, movesSent } from "./support/wire.js";

/** The test runs the page's clock, so that a busy machine does not stretch the time between the taps. */
async function tapThrice(page, key) {
  await control(page, key).waitFor();
  await calm(page);
  const at = await control(page, key).evaluate((control) => {
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return { clientX: x + width / 2, clientY: y + height / 2 };
  });
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  for (const pause of [90, 400, 0]) {
    await page.evaluate((at) => {
      const click = new MouseEvent("click", { ...at, bubbles: true, detail: 1 });
      document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(click);
    }, at);
    // The server answers in real time.
    await page.waitForTimeout(pause);
    await page.clock.runFor(pause);
  }
  await page.clock.resume();
  await calm(page);
}

suite("taps", () => {
  for (const pace of ["fast", "slow"]) {
    scenario(`three taps count as one at the ${pace} pace`, {}, async ({ open, context }) => {
      await context.clock.install();
      const page = await open("?game=cactus&free_discard", { pace });
      await tapThrice(page, "hot-seat");
      await tapThrice(page, "take-over");
      for (const _ of [1, 2]) await act(page, []);
      await tapThrice(page, "continue");
      assert.equal(messages(page, "look").length, 1);
      await playUntil(page, '[data-key="draw"]');
      for (const key of ["draw", "discard", "end"]) await tapThrice(page, key);
      await control(page, "take-over").waitFor();
      assert.deepEqual([movesSent(page).slice(2), messages(page, "look").length], [["draw", "discard", "end"], 3]);

      await resign(page);
      await control(page, "review").click();
      await control(page, "next").waitFor();
      await tapThrice(page, "close-review");
      await tapThrice(page, "rematch");
      await control(page, "take-over").waitFor();
      assert.deepEqual(messages(page, "error"), []);
    });
  }

  scenario("no tapping on one spot, however long, gets past a hand-over", {}, async ({ open }) => {
    const page = await hotSeat(open, "?game=cactus");
    await playUntil(page, '[data-key="continue"]');
    await calm(page);
    const [second, handedOver] = await control(page, "continue").evaluate(async (control) => {
      const { left, right, y, height } = control.getBoundingClientRect();
      const tap = (clientX) => {
        const click = new MouseEvent("click", { clientX, clientY: y + height / 2, bubbles: true, detail: 1 });
        const target = document.elementFromPoint(clientX, click.clientY);
        target.dispatchEvent(click);
        return target.id;
      };
      tap(left + 5);
      const second = tap(right - 5);
      for (let taps = 0; taps < 6; taps++) {
        await new Promise((resolve) => setTimeout(resolve, 700));
        tap(right - 5);
      }
      return [second, Boolean(document.querySelector("button.spot"))];
    });
    assert.deepEqual([second, handedOver], ["shield", false]);
    await control(page, "take-over").click();
    await page.locator("button.spot").first().waitFor();
  });

  scenario("Enter never falls on a card or a discard, however slowly it is repeated", {}, async ({ open }) => {
    for (const query of ["?game=briscola", "?game=cactus&free_discard"]) {
      const page = await hotSeat(open, query);
      if (query.includes("cactus")) await playUntil(page, '[data-key="draw"]', NEVER_CALLING);
      else await control(page, "take-over").waitFor();
      const before = movesSent(page).length;
      for (const _ of [1, 2, 3]) await press(page, "Enter");
      await calm(page);
      assert.deepEqual(movesSent(page).slice(before), query.includes("cactus") ? ["draw"] : []);
    }
  });

  scenario("Enter twice does not skip a hand-over", {}, async ({ open }) => {
    const page = await hotSeat(open, "?game=cactus");
    await playUntil(page, '[data-key="continue"]');
    await calm(page);
    await page.evaluate(async () => {
      for (const _ of [1, 2]) {
        const event = new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true });
        if (document.activeElement.dispatchEvent(event)) document.activeElement.click();
        await new Promise((resolve) => setTimeout(resolve, 200));
      }
    });
    await calm(page);
    assert.deepEqual([await control(page, "take-over").count(), messages(page, "look").length], [1, 1]);
  });

  scenario("a table's row stays where it is while others come and go", {}, async ({ open }) => {
    const [page, ...hosts] = [await open(), await open("", { nickname: "Ada" }), await open(), await open()];
    const host = async (host) => {
      await control(host, "nickname").fill("Ada");
      await control(host, "create").click();
      const row = control(page, `join-${await host.locator("code").textContent()}`);
      await row.waitFor();
      return row;
    };
    await host(hosts[0]);
    const row = await host(hosts[1]);
    const place = await row.boundingBox();
    await host(hosts[2]);
    await hosts[0].close();
    await page.locator('[data-key^="gone-"]').waitFor();
    assert.deepEqual(await row.boundingBox(), place);
  });
});

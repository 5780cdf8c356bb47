// A screen says only what is so, and nothing vanishes without a word.

import assert from "node:assert/strict";
import { act, asked, control, meet, openTab, playTricks, resign, resignAndLeave } from "./support/player.js";
import { scenario, suite } from "./support/scenario.js";
import { sees } from "./support/sight.js";
import { messages } from "./support/wire.js";

suite("truth", () => {
  scenario("without the running score, nothing gives a trick's points", {}, async ({ open }) => {
    const page = await open("", { score: false });
    await control(page, "easy").click();
    for (let trick = 0; trick < 5; trick++) await act(page);
    // The log has what came after the player's last move, which is a whole trick only if the bot answered that.
    const botAnswered = () => messages(page, "step").findLast(({ event }) => event.type === "trick").event.seat === 1;
    for (await asked(page); !botAnswered(); await asked(page)) await act(page);
    for (const [key, trick] of [
      ["last-trick", /Taken by/],
      ["log", /takes the trick/],
    ]) {
      await control(page, key).click();
      await sees(page, "dialog", trick);
      assert.doesNotMatch(await page.locator("#screen, dialog").allTextContents().then(String), /point/);
      await control(page, "close").click();
    }
  });

  scenario("an invitation follows its table, and Home still lists it after Not now", {}, async ({ open }) => {
    const ada = await open("", { nickname: "Ada" });
    await control(ada, "create").click();
    const invite = await control(ada, "invite").inputValue();
    const [bea, cleo] = [await open(invite), await open(invite)];
    await control(bea, "decline").click();
    await control(bea, "nickname").fill("Bea");
    await bea.locator(".tables button").click();
    await sees(cleo, "h1", "Ada and Bea are already playing");
    await playTricks([ada, bea], 1);
    await control(ada, "leave").click();
    await resign(bea);
    await sees(ada, ".placard", "You win!");
    assert.equal(await ada.locator("dialog[open]").count(), 0);
    await sees(cleo, "h1", "Ada and Bea have finished");
  });

  scenario("Back keeps a waiting table, which closes only after a question", {}, async ({ open }) => {
    const page = await open("", { nickname: "Ada" });
    await control(page, "rules").click();
    await page.goBack();
    await page.locator("dialog[open]").waitFor({ state: "detached" });
    await control(page, "create").click();
    const onlooker = await open();
    await onlooker.locator(".tables li").waitFor();
    await page.goBack();
    await sees(page, ".unfinished", "Waiting for a guest");
    await page.locator('[data-key^="resume-"]').click();
    await onlooker.locator('.tables [data-key^="join-"]').waitFor();
    await resign(page, "close-table");
    await sees(onlooker, ".home", "Nobody is here yet");
  });

  scenario("a guest's tab finds the way to its browser's own seat", {}, async ({ open }) => {
    const [ada, bea] = await meet(open);
    await playTricks([ada, bea], 1);
    const onlooker = await open();
    await ada.close();
    await sees(bea, "#toast", "Ada is away");
    await control(onlooker, "own-player").click();
    await sees(bea, "#toast", "Ada is back");
  });

  scenario("Play online is in sight on a phone, however many games are past", {}, async ({ open }) => {
    for (const query of ["?game=briscola", "?game=cactus"]) {
      const page = await open(query);
      await control(page, "easy").click();
      await resignAndLeave(page);
      await page.locator(".history").waitFor();
      const { y, height } = await page.locator(".online h2").boundingBox();
      assert.ok(y + height <= page.viewportSize().height, `${query}: ${y}`);
    }
  });

  scenario("a browser that is too old is told so", {}, async ({ context, url }) => {
    await context.addInitScript(() => delete Array.prototype.toReversed);
    await sees(await openTab(context, url), "#too-old", "too old");
  });

  scenario("a page loads itself again when the server has a newer one", {}, async ({ open, context }) => {
    let [version, current] = ["old"];
    await context.routeWebSocket(/ws$/, (socket) => {
      current = socket;
      socket.connectToServer().onMessage((text) => socket.send(text.replace(/"page":"\w+"/, `"page":"${version}"`)));
    });
    const page = await open();
    const loaded = page.waitForEvent("load");
    version = "new";
    await current.close();
    await loaded;
    await control(page, "easy").waitFor();
  });
});

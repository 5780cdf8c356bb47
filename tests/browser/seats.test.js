// A player has several games, on several devices, and nobody else's.

import assert from "node:assert/strict";
import { PHONE } from "./support/chromium.js";
import { act, asked, control, inTurn, meet, openTab, playOut, resign, resignAndLeave } from "./support/player.js";
import { scenario, suite } from "./support/scenario.js";
import { cardsInDom, faces, sees } from "./support/sight.js";
import { lastScene } from "./support/wire.js";

const GO_ON = '[data-key^="resume-"]';

async function hand(page) {
  await asked(page);
  return (await faces(page, ".side:last-child .hand")).sort();
}

function withoutClock(open) {
  return meet((address, settings) => open(address, { ...settings, private: true, noClock: true }));
}

async function deviceLink(page) {
  await control(page, "settings").click();
  await control(page, "device").click();
  const link = await control(page, "device-link").inputValue();
  await control(page, "close").click();
  return link;
}

/** A tab in a browser of its own. */
async function device({ context, t }, url, settings) {
  const other = await context.browser().newContext({ viewport: PHONE, reducedMotion: "reduce" });
  t.after(() => other.close());
  return openTab(other, url, settings);
}

suite("seats", () => {
  scenario("Home loses no game, and lists first the one that waits", {}, async ({ open }) => {
    const [mover, other] = await inTurn(await withoutClock(open));
    await control(other, "home").click();
    await sees(other, ".unfinished", "Not your turn");
    await control(other, "easy").click();
    const held = await hand(other);
    await act(mover);
    await sees(other, '[data-key="home"] .note', "1");
    await control(other, "home").click();
    await sees(other, ".unfinished li:first-child", /Ada – Bea.*Your turn · move 2/);
    await other.locator(GO_ON).last().click();
    assert.deepEqual(await hand(other), held);
  });

  scenario("stepping away from a clock is asked first", {}, async ({ open }) => {
    const [ada, bea] = await meet(open);
    await sees(bea, ".count", "34");
    await control(bea, "home").click();
    await sees(bea, "dialog", "you count as away");
    await control(bea, "step-away").click();
    await sees(ada, ".note", "away");
    await sees(bea, ".unfinished", "Your clock is running");
    await bea.locator(GO_ON).click();
    await sees(ada, "#toast", "Bea is back");
  });

  scenario("friends who are never there together see the end, and have a rematch", {}, async ({ open }) => {
    const [ada, bea] = await withoutClock(open);
    await sees(bea, ".count", "34");
    await control(bea, "home").click();
    await sees(ada, "#toast", "Bea is away");
    await resign(ada);
    await control(ada, "rematch").click();
    await control(ada, "withdraw").waitFor();
    await ada.close();
    await sees(bea, ".unfinished", "A rematch is offered");
    await bea.locator(GO_ON).click();
    await sees(bea, ".placard", "You win!");
    await control(bea, "rematch").click();
    await bea.locator(".stage:not(:has(.placard)) .count").waitFor();
  });

  scenario("a past game becomes a challenge, and both sides keep the comparison", {}, async (at) => {
    const ada = await at.open();
    await control(ada, "medium").click();
    const dealt = await hand(ada);
    await resignAndLeave(ada);
    await ada.locator('[data-key^="challenge-"]').click();
    await control(ada, "challenger").fill("Ada");
    const link = await control(ada, "challenge-link").inputValue();

    const bea = await device(at, at.url);
    await control(bea, "code").fill(link);
    await control(bea, "join-code").click();
    await sees(bea, ".invited", /Ada challenges you.*Medium bot/);
    assert.doesNotMatch(await bea.locator(".invited").textContent(), /lost|resigned/);
    await control(bea, "nickname").fill("Bea");
    await control(bea, "accept").click();
    assert.deepEqual(await hand(bea), dealt);
    await playOut(bea);
    const totals = lastScene(bea).result.totals.join("–");
    await sees(bea, ".beside", new RegExp(`You.*${totals}Adagave up`));
    await sees(bea, ".stage", /You did better/);
    // Only its table keeps such a game, which practice must not close.
    await control(bea, "review").click();
    await control(bea, "practise").click();
    await sees(bea, ".stage:not(.review)", /Practice/);
    await control(bea, "home").click();
    await sees(bea, ".comparisons", new RegExp(`You did better\\sYou: .*${totals}\\sAda: gave up`));
    await sees(ada, ".comparisons", new RegExp(`Bea did better\\sBea: .*${totals}\\sYou: gave up`));
  });

  scenario("linked devices are one player, with the games of both", {}, async (at) => {
    const desk = await at.open("", { nickname: "Ada" });
    await control(desk, "easy").click();
    await resignAndLeave(desk);
    await control(desk, "hard").click();
    const held = await hand(desk);
    const phone = await device(at, at.url, { nickname: "Adina" });
    await control(phone, "medium").click();
    await asked(phone);

    const link = await deviceLink(desk);
    await phone.goto(link);
    await control(phone, "decline").click();
    // Opening the link was no step back from the table.
    await asked(phone);
    await phone.goto(link);
    await sees(phone, "h1", "Are you Ada?");
    assert.deepEqual([new URL(phone.url()).hash, await cardsInDom(phone)], ["", []]);
    await control(phone, "arrive").click();
    assert.deepEqual(await hand(phone), held);
    await control(phone, "home").click();
    assert.equal(await control(phone, "nickname").inputValue(), "Adina");
    await control(desk, "reclaim").click();
    await sees(desk, ".unfinished", "Medium bot");
    await sees(desk, ".unfinished", "Hard bot");
    await sees(desk, ".history", "Easy bot");
  });

  scenario("a guest's link gives the guest's games alone, and a later visitor is no guest", {}, async (at) => {
    const [ada, bea] = await meet(at.open);
    await sees(bea, ".count", "34");
    const [hers, his] = await Promise.all([ada, bea].map((page) => faces(page, ".side:last-child .hand")));
    const phone = await device(at, await deviceLink(bea));
    await control(phone, "arrive").click();
    await sees(phone, ".count", "34");
    assert.deepEqual((await faces(phone, ".side:last-child .hand")).sort(), his.sort());

    for (const page of [ada, bea]) await page.close();
    await sees(phone, ".note", "away");
    const visitor = await openTab(at.context, at.url);
    await sees(visitor, ".count", "34");
    assert.deepEqual(await faces(visitor, ".side:last-child .hand"), hers);
  });

  scenario("a player outlasts the deletion of the page's storage", {}, async ({ open, context }) => {
    const kept = context.waitForEvent("response", (response) => response.request().headers()["mazzo-token"]);
    const page = await open();
    await control(page, "easy").click();
    const held = await hand(page);
    await kept;
    await page.evaluate(() => [localStorage, sessionStorage].map((storage) => storage.clear()));
    await page.reload();
    assert.deepEqual(await hand(page), held);
  });
});

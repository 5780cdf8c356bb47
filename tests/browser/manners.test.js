// Fair clocks and lobbies, the right words, and a page that behaves as pages do.

import assert from "node:assert/strict";
import { PHONE } from "./support/chromium.js";
import {
  act,
  asked,
  control,
  hotSeat,
  inTurn,
  lookAway,
  meet,
  playUntil,
  resign,
  resignAndLeave,
  reviewFromStart,
} from "./support/player.js";
import { SERVER_AWAY, scenario, suite } from "./support/scenario.js";
import { sees } from "./support/sight.js";
import { messages } from "./support/wire.js";

/** Runs in a page: keeps the texts of its notifications, and counts its sounds. */
function spy() {
  if (!location.host) return;
  Object.assign(window, { notified: [], sounds: 0 });
  window.Notification = { permission: "granted", requestPermission: async () => "granted" };
  ServiceWorkerRegistration.prototype.showNotification = async (_, { body }) => window.notified.push(body);
  OscillatorNode.prototype.start = () => window.sounds++;
  AudioBufferSourceNode.prototype.start = () => window.sounds++;
  AudioScheduledSourceNode.prototype.stop = () => {};
}

/** Runs in a page: the controls that are cut off, covered or too small. */
function misfits() {
  const controls = [...document.querySelectorAll(":is(#header, .stage) :is(button, .button, select)")];
  const notices = [...document.querySelectorAll(".notice:not(:empty)")].map((notice) => notice.getBoundingClientRect());
  const isBad = (control) => {
    const { left, right, top, bottom, height } = control.getBoundingClientRect();
    const isCovered = control.closest(".stage") && notices.some((notice) => notice.bottom > top + 1);
    const isClipped = !control.matches(".spot") && control.scrollWidth > control.clientWidth + 1;
    return left < 0 || right > innerWidth || bottom > innerHeight || height < 43.5 || isCovered || isClipped;
  };
  const scrolls = document.documentElement.scrollHeight > innerHeight ? ["the page"] : [];
  return [...controls.filter(isBad).map((control) => control.textContent), ...scrolls];
}

suite("manners", () => {
  const quick = { flags: ["--idle-seconds", "2", "--away-seconds", "2"] };
  scenario("a host who looks away is called back, and loses no game unseen", quick, async ({ open, context }) => {
    await context.addInitScript(spy);
    const ada = await open("?game=cactus&limit=70", { nickname: "Ada", sound: true });
    await control(ada, "create").click();
    await control(ada, "notify").check();
    const invite = await control(ada, "invite").inputValue();
    await lookAway(ada);
    const bea = await open(`${invite}.`);
    await sees(bea, ".invited", /Ada invites you.*Cactus, match to 70/);
    await control(bea, "nickname").fill("Bea");
    await control(bea, "accept").click();
    await ada.waitForFunction(() => document.title.startsWith("● Bea is at your table") && window.notified[0]);
    assert.deepEqual(await ada.evaluate(() => [window.notified, window.sounds > 0]), [["Bea is at your table"], true]);

    await sees(bea, ".note", "away");
    await resign(bea, "drop");
    await bea.locator(".home").waitFor();
    await lookAway(ada, false);
    await control(ada, "invite").waitFor();
    assert.equal(await ada.title(), "Cactus · mazzo");
    await resign(ada, "close-table");
    await control(ada, "create").waitFor();
    assert.equal(await ada.locator(".history").count(), 0);
  });

  scenario("a host turns a stranger away, and an invitation beats a finished game", {}, async ({ open }) => {
    const [ada, bea] = await meet(open);
    await resign(ada, "turn-away");
    await sees(bea, ".parting", "The host is waiting for someone else");
    await sees(bea, ".home", "Nobody is here yet");
    const invite = await control(ada, "invite").inputValue();

    const cleo = await open();
    await control(cleo, "easy").click();
    await resign(cleo);
    await control(cleo, "review").waitFor();
    await cleo.goto(invite);
    await sees(cleo, "h1", "Ada invites you");
  });

  scenario("an offer of a rematch is seen in a review, and can be withdrawn", {}, async ({ open }) => {
    const [ada, bea] = await meet(open);
    await resign(ada);
    await control(bea, "review").click();
    await control(bea, "verdict").waitFor();
    await control(ada, "rematch").click();
    await sees(bea, "#standing", "Ada offers a rematch");
    await control(ada, "withdraw").click();
    await bea.locator("#standing:empty").waitFor({ state: "attached" });
    await control(ada, "rematch").waitFor();
    await control(bea, "close-review").click();
    await bea.locator(".prompt:empty").waitFor({ state: "attached" });
  });

  const offline = { flags: ["--idle-seconds", "4"], expected: SERVER_AWAY };
  scenario("no win is offered without a connection", offline, async ({ open, server }) => {
    const [, waiting] = await inTurn(await meet(open));
    await server.stop();
    await sees(waiting, "#connection", "Connection lost");
    await waiting.waitForTimeout(4500);
    assert.equal(await control(waiting, "claim").count(), 0);
  });

  scenario("usual names, recaps and waiting buttons follow the language", {}, async ({ open }) => {
    const page = await open("?game=cactus", { nickname: "Ada" });
    await control(page, "nickname").fill("");
    await control(page, "hot-seat").click();
    await playUntil(page, '[data-key="continue"]');
    await control(page, "language").click();
    await sees(page, '[data-key="continue"]', "Fatto");
    await sees(page, ".caption", /^(Giocatore|Ospite) sbircia/);
    await act(page);
    await control(page, "language").click();
    await sees(page, ".placard p", /^(Player|Guest) peeks/);
    await resignAndLeave(page);
    await control(page, "nickname").fill("Guest");
    await control(page, "hot-seat").click();
    await resignAndLeave(page);
    await sees(page, ".history li", /Guest \(\d\) wins\sGuest \(\d\) resigned/);
  });

  scenario("Back goes back a screen, and loses no game", {}, async ({ open, url }) => {
    const page = await open();
    await control(page, "easy").click();
    await asked(page);
    await page.goBack();
    await page.locator('[data-key^="resume-"]').click();
    await resign(page);
    await control(page, "review").click();
    await page.locator(".review .stepper").waitFor();
    await page.goBack();
    await control(page, "rematch").waitFor();
    await page.goBack();
    await page.locator(".history").waitFor();
    assert.equal(page.url(), url);
  });

  scenario(
    "a slow review says so, and gives way to a game",
    { expected: /review\?round/ },
    async ({ open, context }) => {
      const page = await open();
      await control(page, "easy").click();
      await resign(page);
      const held = new Promise((resolve) => context.route(/review\?round/, resolve));
      await control(page, "review").click();
      await sees(page, "h1", "Studying the game");
      await control(page, "close-review").click();
      await control(page, "rematch").click();
      await (await held).continue();
      await act(page);
      assert.equal(await page.locator(".review").count(), 0);
    },
  );

  scenario("the keyboard keeps its place after the settings and in a review", {}, async ({ open }) => {
    const page = await open();
    await control(page, "settings").press("Enter");
    await control(page, "index").uncheck();
    await page.keyboard.press("Escape");
    await page.locator('[data-key="settings"]:focus').waitFor();
    await control(page, "easy").click();
    await act(page);
    await resign(page);
    await control(page, "review").click();
    await page.locator(".arrow:focus, .prompt:focus").waitFor();
    while (await control(page, "previous").count()) await control(page, "previous").press("Enter");
    await page.locator('[data-key="next"]:focus').press("Enter");
    await control(page, "previous").press("Enter");
    await sees(page, ".prompt", "Move 0");
    await page.locator('[data-key="next"]:focus').waitFor();
  });

  scenario("everything fits and can be hit on a phone, either way up", quick, async ({ open }) => {
    const fits = async (page, screen) => {
      for (const viewport of [{ width: 667, height: 375 }, PHONE]) {
        await page.setViewportSize(viewport);
        assert.deepEqual(await page.evaluate(misfits), [], `${screen} at ${viewport.width}`);
      }
    };
    const long = (address, settings) =>
      open(address, { ...settings, lang: "it", nickname: "W".repeat(24), guest: "M".repeat(24) });
    const page = await hotSeat(long, "?game=cactus&limit=1");
    await control(page, "take-over").waitFor();
    await fits(page, "a hand-over");
    await resignAndLeave(page);
    await control(page, "limit").fill("40");
    await control(page, "easy").click();
    await control(page, "hint").click();
    await sees(page, ".caption", "Consiglio");
    await fits(page, "a hint");
    await playUntil(page, '.placard:has-text("Mano 1"), [data-key="review"]');
    await fits(page, "a round's result");
    if (!(await control(page, "review").count())) await resign(page);
    await reviewFromStart(page);
    await control(page, "step").fill("5");
    await fits(page, "a review");

    const [ada, bea] = await meet((address, settings) => open(address || "?game=briscola", settings));
    await bea.locator(".count").waitFor();
    await bea.close();
    await control(ada, "claim").waitFor();
    await fits(ada, "a claim");
  });

  scenario("a decided game is played out, hidden scores stay hidden, and practice does not count", {}, async (at) => {
    await at.context.addInitScript(spy);
    const page = await at.open("", { sound: true });
    await control(page, "hard").click();
    // Hardly any game is decided only by its last trick.
    while (!(await asked(page).then(() => control(page, "play-out").count()))) {
      if ((await act(page)) === "review") await control(page, "rematch").click();
    }
    await sees(page, ".shortcut", "has reached 61");
    const toggle = async () => {
      await control(page, "settings").click();
      await control(page, "score").click();
      await control(page, "close").click();
    };
    await toggle();
    assert.equal(await page.locator(".score, .shortcut *").count(), 0);
    await toggle();
    await control(page, "play-out").click();
    await reviewFromStart(page);
    await sees(page, ".prompt", "Move 0 of 40");

    await control(page, "settings").click();
    await control(page, "sound").uncheck();
    await control(page, "close").click();
    const sounds = await page.evaluate(() => window.sounds);
    // The last trick has no mistake, which would be tried again.
    await control(page, "step").fill("39");
    await control(page, "practise").click();
    await page.locator(".stage:not(.review)").waitFor();
    while ((await act(page)) !== "review");
    await sees(page, ".placard", "It was practice");
    assert.ok(sounds > 10 && (await page.evaluate(() => window.sounds)) === sounds);
    await control(page, "leave").click();
    await page.locator(".history").waitFor();
    const games = await page.locator(".history li").count();
    assert.equal(games, messages(page, "rematch").length + 1);
  });
});

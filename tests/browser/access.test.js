import assert from "node:assert/strict";
import axe from "axe-core";
import { DESKTOP } from "./support/chromium.js";
import { act, asked, control, inTurn, meet, playUntil, press } from "./support/player.js";
import { scenario, suite } from "./support/scenario.js";
import { nameOf, sees } from "./support/sight.js";
import { lastScene, messages, movesSent } from "./support/wire.js";

async function audit(page, screen) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ["violations"] }));
  const findings = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${screen}: ${id} at ${target}: ${failureSummary}`),
    );
  assert.deepEqual(findings, []);
}

async function auditDialog(page, key) {
  await control(page, key).click();
  await audit(page, key);
  await control(page, "close").click();
}

/** Presses a key until the control has the keyboard, and then Enter. */
async function reach(page, key, by = "Tab") {
  await control(page, key).waitFor();
  for (let presses = 0; !(await page.locator(`[data-key="${key}"]:focus`).count()); presses++) {
    assert.ok(presses < 40, `${by} does not reach ${key}`);
    await page.keyboard.press(by);
  }
  await press(page, "Enter");
}

/** Whether the game is over, once the page asks for something. */
async function isOver(page) {
  await asked(page);
  return (await page.locator('[data-key="rematch"]').count()) > 0;
}

/** Runs in a page: keeps what its live regions say. */
function listen() {
  window.heard = [];
  const hear = ({ target, addedNodes }) => {
    if (target.closest?.("[aria-live]")) window.heard.push(...[...addedNodes].map((node) => node.textContent));
  };
  new MutationObserver((changes) => changes.forEach(hear)).observe(document, { childList: true, subtree: true });
}

/** Runs in a page: counts the animations that its scripts and styles start. */
function countAnimations() {
  window.animations = 0;
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...details) {
    window.animations++;
    return animate.apply(this, details);
  };
  addEventListener("transitionrun", () => window.animations++);
  addEventListener("animationstart", ({ target }) => {
    const frames = target.getAnimations().flatMap(({ effect }) => effect.getKeyframes());
    const changed = new Set(frames.flatMap(Object.keys));
    for (const timing of ["offset", "computedOffset", "easing", "composite"]) changed.delete(timing);
    // A notice is delayed by an animation that only hides it, which moves nothing.
    if ([...changed].join() !== "visibility") window.animations++;
  });
}

suite("access", () => {
  scenario("Briscola is played by keyboard alone, and every card is announced", {}, async ({ open, context }) => {
    await context.addInitScript(listen);
    const page = await open();
    await reach(page, "easy");
    await asked(page);
    await page.keyboard.press("ArrowRight");
    while (!(await isOver(page))) {
      if (!(await page.locator("button.spot:focus").count())) await page.keyboard.press("ArrowRight");
      await press(page, "Enter");
    }
    assert.equal(movesSent(page).length, 20);

    await control(page, "review").waitFor();
    const heard = await page.evaluate(() => window.heard.join("\n"));
    const played = messages(page, "step").flatMap(({ event }) => event.card ?? []);
    assert.equal(played.length, 40);
    for (const card of played) assert.match(heard, new RegExp(`(leads|plays) the ${nameOf(card)}`));
    for (const news of [/Trumps are/, /Choose a card/, /You win!|Easy bot wins|A draw/]) assert.match(heard, news);

    await reach(page, "review", "ArrowLeft");
    // No mistake is made in the last trick.
    const opened = Number(await control(page, "step").inputValue());
    await page.keyboard.press("ArrowRight");
    await sees(page, ".prompt", `Move ${opened + 1} of 40`);
  });

  scenario("Cactus is played by keyboard alone", {}, async ({ open }) => {
    const page = await open("?game=cactus");
    await reach(page, "hot-seat");
    const offers = (key) => control(page, key).count();
    while (!(await isOver(page))) {
      if ((await offers("continue")) || (await offers("take-over"))) await press(page, "Enter");
      else if (await offers("draw")) await press(page, "d");
      else if (await offers("cactus")) await press(page, movesSent(page).includes("end") ? "c" : "e");
      else if (await offers("replace")) await reach(page, "replace", "ArrowRight");
      else await press(page, (await page.locator('[aria-pressed="true"]').count()) ? "4" : "2");
    }
    const turn = ["draw", "replace 2"];
    assert.deepEqual(movesSent(page), ["peek 2 4", "peek 2 4", ...turn, "end", ...turn, "cactus", ...turn]);
  });

  scenario("the keyboard returns to the table from a dialog that outlasted a move", {}, async ({ open }) => {
    const [page, other] = await meet(open);
    await inTurn([page, other]);
    await reach(page, "log");
    await control(other, "leave").click();
    await control(other, "resign").click();
    await page.locator(".placard").waitFor();
    await page.keyboard.press("Escape");
    await page.locator('[data-key="rematch"]:focus').waitFor();
  });

  for (const [reducedMotion, moves] of Object.entries({ reduce: false, "no-preference": true })) {
    scenario(
      `cards ${moves ? "move" : "keep still"} with motion set to ${reducedMotion}`,
      { reducedMotion },
      async (at) => {
        await at.context.addInitScript(countAnimations);
        const page = await at.open("?game=cactus", { nickname: "Ada" });
        await control(page, "create").click();
        await control(page, "invite").waitFor();
        await control(page, "easy").click();
        await playUntil(page, '[data-key="end"], [data-key="review"]');
        assert.equal((await page.evaluate(() => window.animations)) > 0, moves);
      },
    );
  }

  scenario("an Italian browser gets Italian, and can change in mid-game", { locale: "it-IT" }, async ({ open }) => {
    const page = await open();
    await sees(page, "h2", "Gioca contro il computer");
    assert.equal(await page.locator("html").getAttribute("lang"), "it");
    await control(page, "rules").click();
    await sees(page, "dialog", "Come si gioca");
    await control(page, "close").click();
    await control(page, "easy").click();
    await sees(page, ".prompt", "Scegli una carta");
    await sees(page, ".name", "Bot facile");
    assert.match(
      await page.locator("button.spot").first().getAttribute("aria-label"),
      / di (coppe|denari|bastoni|spade)$/,
    );

    await control(page, "language").click();
    await sees(page, ".prompt", "Choose a card");
    assert.doesNotMatch(await page.locator(".stage").textContent(), /briscola è|apre/i);
    await page.reload();
    await page.getByRole("button", { name: nameOf(lastScene(page).legal[0]) }).waitFor();
    assert.equal(await page.locator("html").getAttribute("lang"), "en");
  });

  scenario("axe finds nothing serious on the way through Briscola", { viewport: DESKTOP }, async ({ open }) => {
    const ada = await open("", { nickname: "Ada" });
    await control(ada, "create").click();
    const invite = await control(ada, "invite").inputValue();
    await audit(ada, "waiting room");
    const bea = await open();
    await bea.locator(".tables").waitFor();
    await audit(bea, "home");
    for (const key of ["rules", "settings"]) await auditDialog(bea, key);
    await bea.goto(invite);
    await control(bea, "accept").waitFor();
    await audit(bea, "invitation");
    await control(bea, "nickname").fill("Bea");
    await control(bea, "accept").click();
    await Promise.all([ada, bea].map((page) => act(page)));
    await auditDialog(ada, "last-trick");
    await bea.close();
    await sees(ada, ".note", "away");
    await audit(ada, "table");
    await control(ada, "leave").click();
    await audit(ada, "leaving");
    await control(ada, "resign").click();
    await control(ada, "review").waitFor();
    await audit(ada, "result");
    await control(ada, "leave").click();
    await ada.locator(".history").waitFor();
    await audit(ada, "history");
    await ada.locator(".history button").click();
    await control(ada, "step").fill("1");
    await audit(ada, "review");
  });

  scenario("axe finds nothing serious on the way through Cactus on a phone", {}, async ({ open }) => {
    const page = await open("?game=cactus&limit=50");
    await control(page, "hot-seat").waitFor();
    await audit(page, "home");
    await auditDialog(page, "rules");
    await control(page, "hot-seat").click();
    for (const key of ["take-over", "continue", "draw", "cactus", "match"]) {
      await playUntil(page, `[data-key="${key}"]`);
      await audit(page, key);
    }
    await playUntil(page, '.placard:has-text("Round 1")');
    await audit(page, "end of a round");
    await auditDialog(page, "sheet");
  });
});

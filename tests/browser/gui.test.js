// The owner of `gui` finds every game, and nobody else does.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, PHONE } from "./support/chromium.js";
import { control, openTab, resignAndLeave, visit } from "./support/player.js";
import { Server, tellSeedOnFailure } from "./support/server.js";
import { sees } from "./support/sight.js";

test("the printed address brings every game to any browser at any port", { timeout: 600_000 }, async (t) => {
  tellSeedOnFailure(t);
  const [browser, gui] = await Promise.all([launch(), new Server().startGui()]);
  t.after(() => Promise.all([browser.close(), gui.close()]));
  const newBrowser = async (url) => {
    const context = await browser.newContext({ viewport: PHONE, reducedMotion: "reduce" });
    context.setDefaultTimeout(60_000);
    return openTab(context, url);
  };
  const bareAddress = () => new URL("/", gui.url).href;

  const first = await newBrowser(gui.url);
  await control(first, "easy").click();
  await resignAndLeave(first);
  await control(first, "create").waitFor();
  assert.ok(!first.url().includes("key"));
  const second = await visit(first.context(), bareAddress());
  await control(second, "settings").click();
  await control(second, "device").click();
  assert.ok(!(await control(second, "device-link").inputValue()).includes(gui.url.slice(-32)));

  const visitor = await newBrowser(bareAddress());
  await sees(visitor, ".visitor", "briscola gui");
  await control(visitor, "medium").click();
  await resignAndLeave(visitor);
  await sees(visitor, ".history", "Medium bot");
  assert.equal(await visitor.locator(".history li").count(), 1);
  await control(visitor, "hard").click();
  await control(visitor, "leave").waitFor();
  await Promise.all([first.context().close(), visitor.close(), gui.stop()]);

  await gui.startGui();
  const owner = await newBrowser(gui.url);
  await sees(owner, ".unfinished", "Hard bot");
  assert.equal(await owner.locator(".history li").count(), 2);
  await owner.locator(".unfinished button").click();
  await sees(owner, ".name", "Hard bot");

  // This browser needs the key no more.
  await owner.close();
  const again = await openTab(owner.context(), bareAddress());
  await resignAndLeave(again);
  await sees(again, ".history", "Hard bot");
  assert.equal(await again.locator(".history li").count(), 3);
});

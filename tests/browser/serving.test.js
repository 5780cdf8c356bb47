// How the page arrives, and what it keeps in the browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { control, meet, openTab, playTricks, resign, resignAndLeave } from "./support/player.js";
import { SERVER_AWAY, scenario, suite } from "./support/scenario.js";
import { sees } from "./support/sight.js";
import { messages } from "./support/wire.js";

const FIXTURE = readFileSync(new URL("../fixtures/page-v1.json", import.meta.url), "utf8");

/** Makes the tabs opened from now on start with these texts in local storage. */
function store(context, entries) {
  return context.addInitScript((entries) => {
    if (location.host) for (const [key, text] of entries) localStorage.setItem(key, text);
  }, entries);
}

suite("serving", () => {
  for (const proxy of ["http", "https"]) {
    scenario(`the page works under a sub-path over ${proxy}`, { proxy, ignoreHTTPSErrors: true }, async (at) => {
      const players = await meet(at.open);
      const [ada, bea] = players;
      assert.ok(bea.url().startsWith(at.url));
      await playTricks(players, 1);
      await control(ada, "leave").click();
      await control(ada, "resign").click();
      await control(bea, "review").click();
      await control(bea, "verdict").waitFor();
      assert.equal(await control(bea, "step").getAttribute("max"), "2");
      await bea.reload();
      await sees(bea, ".rail:has(~ .dock):not(:has(~ .felt)) .name", "Bea");
      const record = await bea.locator("a[download]").evaluate(async (link) => (await fetch(link.href)).text());
      assert.match(record, /"briscola"/);
    });
  }

  scenario("the first load is under 300 KB", {}, async ({ open, context, t }) => {
    const requests = [];
    context.on("request", (request) => requests.push(request));
    await control(await open(), "create").waitFor();
    const sizes = await Promise.all(requests.map((request) => request.sizes()));
    const bytes = sizes.reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0);
    t.diagnostic(`first load: ${bytes} bytes in ${requests.length} responses, with their headers`);
    assert.ok(requests.some((request) => request.url().endsWith("deck.svg")));
    assert.ok(bytes > 10_000 && bytes < 300_000, `${bytes} bytes`);
  });

  scenario("settings and a token stored in format 1 are honoured", {}, async ({ open, context }) => {
    const first = await open();
    await control(first, "create").waitFor();
    const [{ token }] = messages(first, "welcome");
    await first.close();
    const stored = Object.entries(JSON.parse(FIXTURE.replace("TOKEN", token)));
    await store(
      context,
      stored.map(([key, value]) => [key, JSON.stringify(value)]),
    );

    const page = await open();
    await sees(page, "h2", "Gioca online");
    assert.deepEqual(
      messages(page, "welcome").map((welcome) => [welcome.nickname, welcome.token]),
      [["Ada", token]],
    );
    assert.equal(await control(page, "guest").inputValue(), "Bea");
    await control(page, "settings").click();
    assert.ok(await control(page, "pace-slow").isChecked());
    assert.ok(!(await control(page, "index").isChecked()));
    await control(page, "close").click();
    await control(page, "create").click();
    await sees(page, ".waiting", "Cactus, partita a 75, scarto libero. Può entrare solo chi ha il link");
  });

  const deckFails = { expected: /deck\.svg/ };
  scenario("nothing is played until the cards have loaded", deckFails, async ({ context, url }) => {
    await context.route("**/deck.svg", (route) => route.fulfill({ status: 502, body: "Bad gateway" }), { times: 1 });
    const page = await openTab(context, url);
    await sees(page, "#connection", "The cards did not load");
    assert.equal(await page.locator("button").count(), 0);
    await control(page, "easy").waitFor();
    assert.equal(await page.locator("#card-back").count(), 1);
  });

  scenario("no socket is opened while the server is away", { expected: SERVER_AWAY }, async ({ open, server }) => {
    const page = await open();
    let sockets = 0;
    page.on("websocket", () => sockets++);
    await server.stop();
    for (const _ of [1, 2]) await page.waitForEvent("requestfailed", (request) => request.url().endsWith("healthz"));
    assert.equal(sockets, 0);
    await server.start();
    await page.locator('#connection[data-state="up"]').waitFor({ state: "attached" });
  });

  scenario("a verdict is asked for again when a proxy tires of waiting", { expected: /504/ }, async (at) => {
    await at.context.route("**/verdict", (route) => route.fulfill({ status: 504 }), { times: 1 });
    const page = await at.open();
    await control(page, "easy").click();
    const answered = page.waitForResponse((response) => response.url().endsWith("verdict") && response.ok());
    await resign(page);
    await answered;
  });

  scenario("Home lists earlier games on request, and a decided one with its points", {}, async ({ open, context }) => {
    const result = { winner: 0, totals: [61, 23], capped: false, forfeit: "decided" };
    const game = { game: "briscola", players: ["Ada", "Bea"], seat: 0, bot: null, hot_seat: false, result, ended: 0 };
    const games = Array.from({ length: 103 }, (_, number) => ({ ...game, record: `api/records/${number}` }));
    await context.routeWebSocket(/ws$/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((text) => {
        const { type, before } = JSON.parse(text);
        if (type !== "history") return server.send(text);
        const start = games.findIndex(({ record }) => record === before) + 1;
        socket.send(JSON.stringify({ type, before, games: games.slice(start, start + 100) }));
      });
    });
    const page = await open();
    await sees(page, ".history li", /Ada 61\s–\s23 Bea\. The game was already decided/);
    await control(page, "earlier").click();
    await control(page, "api/records/102").waitFor();
    assert.deepEqual([await page.locator(".history li").count(), await control(page, "earlier").count()], [103, 0]);
  });

  scenario("an unknown game in the address is refused", {}, async ({ open }) => {
    await sees(await open("?game=chess"), "body", "no game called “chess”");
  });

  scenario("damaged storage is passed over", {}, async ({ context, url }) => {
    await store(context, [
      ["mazzo:1:/:settings", JSON.stringify({ nickname: "\u0007", lang: "no such", game: "chess", limit: "many" })],
      ["mazzo:1:/:players:", JSON.stringify({ "not a token": null })],
    ]);
    const page = await context.newPage();
    await page.goto(url);
    await control(page, "nickname").fill("Ada");
    await control(page, "easy").click();
    await resignAndLeave(page);
    await sees(page, ".history", "Briscola");
  });
});

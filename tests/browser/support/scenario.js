// A test with a server and a browser profile of its own, which fails on any fault of the page.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch, PHONE, watchFaults } from "./chromium.js";
import { visit } from "./player.js";
import { startProxy } from "./proxy.js";
import { Server, tellSeedOnFailure } from "./server.js";

/** What Chromium reports while the server is stopped. It fetches a tab's icon whenever it likes. */
export const SERVER_AWAY = /WebSocket connection to .* failed|net::ERR_\w+ .*(icon|manifest)|healthz/;

let browser;

/** Scenarios mostly wait for the table's pauses, so several run at once. */
export function suite(name, scenarios) {
  describe(name, { concurrency: 4, timeout: 600_000 }, () => {
    const launching = launch();
    browser = launching;
    after(async () => (await launching).close());
    scenarios();
  });
}

/** The shield against a second tap would never lift, so it is put out of the way. */
async function freeze(context) {
  await context.clock.pauseAt(Date.now() + 3_600_000);
  await context.addInitScript(() => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync("#shield { display: none }");
  });
}

/**
 * The options are the server's `flags`, the scheme of a `proxy` at /cards/, `frozen` to stop the page's clock until the
 * test runs it, a pattern of `expected` faults, and Playwright's for a context. A phone with reduced motion is the
 * default, as the cheapest to paint.
 */
export function scenario(name, { flags = [], proxy: scheme, frozen, expected, ...options }, body) {
  test(name, async (t) => {
    tellSeedOnFailure(t);
    const proxy = scheme && (await startProxy("/cards/", () => server.url, scheme));
    const server = new Server(proxy ? [...flags, "--public-url", proxy.url] : flags);
    const context = await (await browser).newContext({ viewport: PHONE, reducedMotion: "reduce", ...options });
    t.after(async () => {
      await context.close();
      await server.close();
      proxy?.close();
    });
    context.setDefaultTimeout(60_000);
    await server.start();
    const { url } = proxy || server;
    const faults = await watchFaults(context, url);
    if (frozen) await freeze(context);
    const open = (address = "", settings = {}) => visit(context, new URL(address, url).href, settings);
    try {
      await body({ open, context, server, url, t });
    } finally {
      // A fault explains a failure better than the timeout that follows from it.
      assert.deepEqual(
        faults.filter((fault) => !expected?.test(fault)),
        [],
      );
    }
  });
}

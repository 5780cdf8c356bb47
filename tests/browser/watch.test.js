// The other tests lean on the watch for faults, so it must be seen to catch each kind.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, watchFaults } from "./support/chromium.js";
import { Server } from "./support/server.js";

test("the watch catches errors, exceptions, CSP violations and stray requests", async (t) => {
  const server = await new Server().start();
  t.after(() => server.close());
  const browser = await launch();
  t.after(() => browser.close());
  const context = await browser.newContext();
  const url = `${server.url}faulty/`;
  const faults = await watchFaults(context, url);
  await context.route(url, (route) =>
    route.fulfill({
      headers: { "content-type": "text/html", "content-security-policy": "style-src 'none'" },
      body: "<style>p {}</style><script>console.error('logged'); throw new Error('thrown')</script>",
    }),
  );
  const page = await context.newPage();
  await page.goto(url);
  await page.evaluate(() => fetch("../healthz"));

  for (const fault of [/logged/, /thrown/, /CSP violation: style-src/, /request outside .*healthz/]) {
    assert.match(faults.join("\n"), fault);
  }
});

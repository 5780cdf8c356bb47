// People who act at random find what nobody thought to test. `CARELESS_SECONDS=1800 node careless.test.js` looks for longer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd } from "./careless/crowd.js";
import { launch } from "./support/chromium.js";
import { seed } from "./support/server.js";

const SECONDS = Number(process.env.CARELESS_SECONDS ?? 60);
/** People mostly wait, so several crowds act at once. Each then makes way for one with the next seed. */
const [CROWDS, STEPS] = [3, 250];

test("careless people come to no harm", async (t) => {
  const [browser, deadline] = [await launch(), Date.now() + 1000 * SECONDS];
  t.after(() => browser.close());
  const found = new Map();
  let [crowds, steps] = [0n, 0];
  const bringCrowds = async () => {
    while (Date.now() < deadline) {
      const own = String(BigInt(seed) + crowds++);
      const crowd = new Crowd(own, browser);
      await crowd.run(STEPS, deadline);
      steps += crowd.steps.length;
      for (const [kind, { detail, step }] of crowd.faults) {
        const story = [`${kind}: ${detail}`, `MAZZO_TEST_SEED=${own}`, ...crowd.steps.slice(0, step)];
        if (!found.has(kind)) console.error(story.join("\n  "));
        found.set(kind, own);
      }
    }
  };
  await Promise.all(Array.from({ length: CROWDS }, bringCrowds));
  t.diagnostic(`${crowds} crowds took ${steps} steps`);
  assert.ok(steps > 0);
  assert.deepEqual(Object.fromEntries(found), {});
});

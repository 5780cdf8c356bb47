// Has tsc check the page's types against what the server really sent during the tests.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { SAMPLES } from "./support/samples.js";

const page = resolve(import.meta.dirname, "../../src/web/page/js");
const files = readdirSync(SAMPLES).filter((name) => name.endsWith(".jsonl"));
const samples = files.flatMap((name) => readFileSync(join(SAMPLES, name), "utf8").trim().split("\n").map(JSON.parse));

const declared = readFileSync(join(page, "protocol.js"), "utf8").matchAll(/type: "(\w+)"/g);
for (const [, type] of declared) {
  assert.ok(
    samples.some(([, value]) => value.type === type),
    `no test gets the message ${type}`,
  );
}

// A generic call lets the server send more keys than the page reads.
const call = (module, type, value) =>
  `(<const T extends import("${page}/${module}").${type}>(_: T) => {})(${JSON.stringify(value)});`;
const calls = samples.flatMap(([type, value]) => [
  call("protocol.js", type, value),
  value.type === "step" ? call(`${value.scene.board.hands ? "briscola" : "cactus"}/game.js`, "Step", value) : [],
]);
writeFileSync(join(SAMPLES, "samples.ts"), calls.flat().join("\n"));
const config = { extends: join(import.meta.dirname, "tsconfig.json"), include: ["samples.ts"] };
writeFileSync(join(SAMPLES, "tsconfig.json"), JSON.stringify(config));
assert.equal(spawnSync("npx", ["tsc", "--project", SAMPLES], { stdio: "inherit" }).status, 0);
console.log(`The page's types fit ${samples.length} messages.`);

// Keeps one of each shape of message that the server sends during the tests, for check-protocol.js.

import { appendFileSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";

export const SAMPLES = resolve(import.meta.dirname, "../../../target/samples");
/** The keys whose texts are named in the page's types. */
const TAGS = ["type", "reason", "state"];

const shapes = new Set();

function shapeOf(value, key) {
  if (Array.isArray(value)) return [...new Set(value.map((item) => JSON.stringify(shapeOf(item))))].sort();
  if (value === null || TAGS.includes(key)) return value;
  if (typeof value !== "object") return typeof value;
  return Object.entries(value).map(([key, inner]) => [key, shapeOf(inner, key)]);
}

/** `type` is the name in protocol.js that the value must fit. */
export function keepSample(type, value) {
  const shape = JSON.stringify([type, shapeOf(value)]);
  if (shapes.has(shape)) return;
  shapes.add(shape);
  mkdirSync(SAMPLES, { recursive: true });
  appendFileSync(join(SAMPLES, `${process.pid}.jsonl`), `${JSON.stringify([type, value])}\n`);
}

// Where a practice game came from. It is kept through a reload, and belongs to the first practice table that follows.

/** @import { Retry, Seat } from "../protocol.js" */

import { load, save } from "../lib/storage.js";

/**
 * @typedef {object} Practice
 * @property {string} record A record's path.
 * @property {Seat | null} reader
 * @property {import("../protocol.js").Moment} moment The place in the review.
 * @property {Retry | null} retry What to say, if a mistake is being tried again.
 * @property {string} [move] The first move, once it is made.
 * @property {string} [code] Its table's.
 */

/** @param {Practice} practice */
export function keepPractice(practice) {
  save("sessionStorage", "practice", practice);
}

/**
 * @param {string} code A practice table's.
 * @returns {Practice | undefined}
 */
export function practiceAt(code) {
  const kept = /** @type {Partial<Practice>} */ (load("sessionStorage", "practice"));
  const { record, reader = null, moment, retry = null } = kept;
  if (typeof record !== "string" || !moment || (kept.code ?? code) !== code) return;
  const practice = { ...kept, record, reader, moment, retry, code };
  keepPractice(practice);
  return practice;
}

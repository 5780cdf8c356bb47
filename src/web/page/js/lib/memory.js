// What this tab's player has seen and done at each table, which the server does not keep.

/** @import { Face } from "../protocol.js" */

import { token } from "./identity.js";
import { load, save } from "./storage.js";

/** More than a player has seats. */
const MOST_TABLES = 64;

/**
 * @typedef {object} Memory
 * @property {number} [seen] The ply up to which its steps have been shown.
 * @property {Record<number, (Face | null)[]>} [hands] By seat, the order in which the cards lay.
 * @property {boolean} [isTurnedAway]
 */

/** @type {Record<string, Memory>} For a browser without storage. */
const unstored = {};

/**
 * @param {string} code
 * @returns {Memory}
 */
export function recall(code) {
  return Object(load("localStorage", `tables:${token}`)[`at ${code}`] ?? unstored[token + code]);
}

/**
 * @param {string} code
 * @param {Memory} changes
 */
export function memorise(code, changes) {
  unstored[token + code] = { ...recall(code), ...changes };
  // Each player has a key of its own, since two tabs may write at once.
  const { [`at ${code}`]: _, ...others } = load("localStorage", `tables:${token}`);
  const latest = [...Object.entries(others).slice(-MOST_TABLES), [`at ${code}`, unstored[token + code]]];
  save("localStorage", `tables:${token}`, Object.fromEntries(latest));
}

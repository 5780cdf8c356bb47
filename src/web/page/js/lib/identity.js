// Which player this tab is. A browser is one player, whatever became of its earlier tabs. A tab may choose to be a second
// player, and the browser keeps those too, with their seats and games. Only the server knows which are in use.

import { remember } from "./settings.js";
import { load, save } from "./storage.js";

/** Release 0.1 kept separate players for each `?game=`. */
const POOLS = ["players:", "players:briscola", "players:cactus"];
/** As many as fit in a message. */
const MOST_TOKENS = 100;

/** @typedef {{code: string, ply: number}} Seen The step up to which a player has been shown a table. */
/** @typedef {{at?: number, second?: boolean}} Entry */

const session = load("sessionStorage", "player");
const tab = Math.random().toString(36).slice(2);
let token = typeof session.token === "string" ? session.token : undefined;
export let isSecond = session.second === true;
/** The token of the server's owner, or a pass for it, which `gui` puts in the address. */
let key = new URLSearchParams(location.hash.slice(1)).get("key") ?? load("localStorage", "owner").key;
/** @type {Seen | undefined} For a browser without storage. */
let lastSeen;

/** @returns {Record<string, Entry | undefined>} */
function entries() {
  return Object.assign({}, ...POOLS.toReversed().map((pool) => load("localStorage", pool)));
}

/** @param {unknown} text */
function isToken(text) {
  return typeof text === "string" && /^[0-9a-f]{32}$/i.test(text);
}

/** The tokens that this tab does not have. The browser's own player comes first, and then the latest. */
export function otherTokens() {
  const others = Object.entries(entries()).filter(([other]) => other !== token && isToken(other));
  others.sort(([, a], [, b]) => Number(a?.second ?? 0) - Number(b?.second ?? 0) || (b?.at ?? 0) - (a?.at ?? 0));
  return others.slice(0, MOST_TOKENS).map(([other]) => other);
}

/** This tab's token, and then the others. The owner's is not a second player's to give away. */
export function ownTokens() {
  return [token ?? [], otherTokens().filter((other) => !isSecond || other !== key)].flat();
}

/** @param {{tokens: string[], nickname: string}} player One from another device, who becomes this browser's own. */
export function takeIn({ tokens, nickname }) {
  isSecond = false;
  for (const given of tokens.toReversed()) adopt(given);
  if (nickname) remember({ nickname });
}

/** The keys of `hello` that say who this may be. */
export function credentials() {
  const others = token ? [] : otherTokens();
  if (isSecond) return { tab, token, others };
  return { tab, token: token ?? others.shift(), others, key: isToken(key) ? key : undefined };
}

/** @param {string | undefined} given The server's token for this tab, or nothing to forget one that it refused. */
export function adopt(given) {
  if (given !== token) lastSeen = undefined;
  token = given;
  save("sessionStorage", "player", { token, second: isSecond });
  const entry = { at: Date.now(), second: isSecond };
  if (given) save("localStorage", POOLS[0], { ...load("localStorage", POOLS[0]), [given]: entry });
}

/** The server has greeted this tab as its owner, so the tab's token is the key. */
export function keepKey() {
  key = token;
  save("localStorage", "owner", { key });
}

export function becomeSecond() {
  isSecond = true;
  adopt(undefined);
}

/** @returns {Seen | undefined} */
export function seen() {
  const { code, ply } = load("localStorage", `seen:${token}`);
  return typeof code === "string" && Number.isSafeInteger(ply) ? { code, ply: Math.max(Number(ply), 0) } : lastSeen;
}

/**
 * @param {string} code
 * @param {number} ply
 */
export function markSeen(code, ply) {
  lastSeen = { code, ply };
  // Each player has a key of its own, since two tabs may write at once.
  save("localStorage", `seen:${token}`, lastSeen);
}

/** @param {{code: string, seat: number} | undefined} place Where this player has a game to come back to. */
export function holdSeat(place) {
  save("localStorage", `seat:${token}`, place ?? {});
}

/** @returns {{code: string, seat: number} | undefined} */
export function heldSeat(holder = token) {
  const { code, seat } = load("localStorage", `seat:${holder}`);
  return typeof code === "string" ? { code, seat: Number(seat) } : undefined;
}

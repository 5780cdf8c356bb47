// Which player this tab is. A browser has one player, whatever became of its earlier tabs and whichever devices it was
// linked with. A tab may choose to be a guest instead, and the browser keeps its guests too, for when they are asked for.

import { remember, settings } from "./settings.js";
import { load, save } from "./storage.js";

/** Release 0.1 kept separate players for each `?game=`. */
const POOLS = ["players:", "players:briscola", "players:cactus"];
/** As many as fit in a message. */
const MOST_TOKENS = 100;

/** @typedef {{at?: number, second?: boolean, name?: string, played?: boolean}} Entry A guest is a `second` player. */

const session = load("sessionStorage", "player");
const tab = Math.random().toString(36).slice(2);
export let token = typeof session.token === "string" ? session.token : undefined;
export let isGuest = session.second === true;
/** The token of the server's owner, or a pass for it, which `gui` puts in the address. */
let key = new URLSearchParams(location.hash.slice(1)).get("key") ?? load("localStorage", "owner").key;
/** @type {Record<string, Entry>} For a browser without storage. */
const unstored = {};

takeName();
// Or this tab would put the old name back over one that was typed in another.
addEventListener("storage", takeName);

/** @returns {Record<string, Entry | undefined>} */
function entries() {
  return Object.assign({}, unstored, ...POOLS.toReversed().map((pool) => load("localStorage", pool)));
}

/** @param {Entry} changes To this tab's player. */
function update(changes) {
  if (!token) return;
  const entry = entries()[token];
  unstored[token] = { ...entry, ...changes };
  // A write can undo one that another tab makes in the same moment, as both would when their game begins.
  if (JSON.stringify(entry) === JSON.stringify(unstored[token])) return;
  save("localStorage", POOLS[0], { ...load("localStorage", POOLS[0]), [token]: unstored[token] });
}

/** @param {unknown} text */
function isToken(text) {
  return typeof text === "string" && /^[0-9a-f]{32}$/i.test(text);
}

/** The stored players, the latest first. */
function players() {
  const found = Object.entries(entries()).map(([token, entry]) => ({ ...entry, token }));
  return found.filter(({ token }) => isToken(token)).sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
}

/** The tokens of the browser's own player. The server makes them one. */
export function ownTokens() {
  return players().flatMap(({ token, second }) => (second ? [] : token));
}

/** The guests who have played in this browser, apart from this tab's. */
export function guests() {
  return players().filter((player) => player.second && player.played !== false && player.token !== token);
}

/** The keys of `hello` that say who this is. */
export function credentials() {
  if (isGuest) return { tab, token };
  const [own, ...also] = ownTokens().slice(0, MOST_TOKENS);
  return { tab, token: own, also, key: isToken(key) ? key : undefined };
}

/** @param {string | undefined} given The server's token for this tab, or nothing to get a new one. */
export function adopt(given) {
  token = given;
  save("sessionStorage", "player", { token, second: isGuest });
  update({ played: given && given in entries() ? entries()[given]?.played : false, at: Date.now(), second: isGuest });
}

/** @param {{token: string, nickname: string}} player One from another device, who joins this browser's own. */
export function takeIn(player) {
  become(false, player.token);
  if (!settings.nickname) keepName(player.nickname);
}

/**
 * @param {boolean} guest
 * @param {string} [given] Without one, it is a new guest or the browser's own player.
 */
export function become(guest, given) {
  isGuest = guest;
  adopt(given);
  takeName();
}

/** A guest's name is not the browser's. */
function takeName() {
  const name = isGuest ? entries()[token ?? ""]?.name : load("localStorage", "settings").nickname;
  settings.nickname = typeof name === "string" ? name : "";
}

/** @param {string} nickname */
export function keepName(nickname) {
  settings.nickname = nickname;
  if (isGuest) update({ name: nickname });
  else remember({ nickname });
}

/** The server has greeted this tab as its owner, so the tab's token is the key. */
export function keepKey() {
  key = token;
  save("localStorage", "owner", { key });
}

/** @param {string | undefined} code A table at which this player has a game to come back to. */
export function holdSeat(code) {
  save("localStorage", `seat:${token}`, { code });
  if (code) update({ played: true });
}

export function heldSeat(holder = token) {
  const { code } = load("localStorage", `seat:${holder}`);
  return typeof code === "string" ? code : undefined;
}

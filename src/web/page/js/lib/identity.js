// Which player this tab is. A reload is the same player and a second tab is another, but the player of a tab that was
// closed passes to the next one opened, with its seat and its past games.

import { load, save } from "./storage.js";

/** A tab that crashed cannot let go of its token, so a hold lapses. Hidden tabs get a timer only once a minute. */
const HOLD_MS = 90_000;
const RENEW_MS = 20_000;

/** `cactus gui` and `briscola gui` each return to a game of their own kind. */
const POOL = `players:${new URLSearchParams(location.search).get("game") ?? ""}`;

/** @type {string | undefined} */
export let token = ownToken() ?? freeToken();

function ownToken() {
  const { token } = load("sessionStorage", "player");
  return typeof token === "string" ? token : undefined;
}

/** The token that was in use last, of those that no tab holds. */
function freeToken() {
  const holds = /** @type {[string, {at: number, held: boolean}][]} */ (Object.entries(load("localStorage", POOL)));
  const free = holds.filter(([, hold]) => !hold?.held || Date.now() - hold.at > HOLD_MS);
  return free.sort(([, a], [, b]) => b?.at - a?.at)[0]?.[0];
}

/** @param {boolean} held */
function mark(held) {
  if (token) save("localStorage", POOL, { ...load("localStorage", POOL), [token]: { at: Date.now(), held } });
}

/** @param {string | undefined} given The server's token for this tab, or nothing to forget one that it refused. */
export function adopt(given) {
  if (!given) save("localStorage", POOL, { ...load("localStorage", POOL), [String(token)]: undefined });
  token = given;
  save("sessionStorage", "player", { token });
  mark(true);
}

mark(true);
setInterval(() => mark(true), RENEW_MS);
addEventListener("pageshow", () => mark(true));
addEventListener("pagehide", () => mark(false));

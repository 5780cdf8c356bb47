// The server's HTTP interface.

import { sleep } from "./dom.js";

export const RECORDS = "api/records/";
/** What a proxy answers when it has tired of waiting. The server works on, so asking again loses nothing. */
const GATEWAY_TIMEOUTS = [504, 524];
const RETRY_MS = 2000;

/**
 * The JSON at a path, or nothing if it is missing or the server cannot be reached.
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function request(path, signal) {
  try {
    const response = await fetch(path, { signal });
    if (GATEWAY_TIMEOUTS.includes(response.status)) return sleep(RETRY_MS).then(() => request(path, signal));
    return response.ok ? await response.json() : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The same, but it asks again after any failure, ever more slowly, unless there is no such thing.
 * @param {string} path
 * @param {AbortSignal} signal
 */
export async function insist(path, signal) {
  for (let wait = RETRY_MS / 2; !signal.aborted; wait = Math.min(2 * wait, 15 * RETRY_MS)) {
    const response = await fetch(path, { signal }).catch(() => undefined);
    const answer = response?.ok ? await response.json().catch(() => undefined) : undefined;
    if (answer || response?.status === 404) return answer;
    await sleep(wait);
  }
}

/**
 * Whether a socket could be opened now. A server whose storage fails says so in JSON, and still takes sockets.
 * @param {AbortSignal} signal
 */
export function isServerUp(signal) {
  return fetch("healthz", { signal }).then(
    ({ status, headers }) => (status < 500 && status !== 429) || headers.get("content-type") === "application/json",
    () => false,
  );
}

/**
 * Has the server keep a copy of a token in a cookie, or without one gives that copy.
 * @param {string} [token]
 * @returns {Promise<string | undefined>}
 */
export function exchangeToken(token) {
  const asked = fetch("api/mazzo-player/token", { headers: token ? { "Mazzo-Token": token } : {} });
  return asked.then(async (response) => (await response.json()).token ?? undefined).catch(() => undefined);
}

// The server's HTTP interface.

export const RECORDS = "api/records/";

/**
 * The JSON at a path, or nothing if it is missing or the server cannot be reached.
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function request(path, signal) {
  return fetch(path, { signal })
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
}

// The browser's storage, which may be switched off, full or edited by hand.

/** @typedef {"localStorage" | "sessionStorage"} Store */

const FORMAT = 1;

/**
 * Servers under different paths of one host keep apart.
 * @param {string} name
 */
function keyOf(name) {
  return `mazzo:${FORMAT}:${new URL(".", location.href).pathname}:${name}`;
}

/**
 * @param {Store} store
 * @param {string} name
 * @returns {Record<string, unknown>}
 */
export function load(store, name) {
  try {
    return { ...JSON.parse(window[store].getItem(keyOf(name)) ?? "{}") };
  } catch {
    return {};
  }
}

/**
 * @param {Store} store
 * @param {string} name
 * @param {object} value
 */
export function save(store, name, value) {
  try {
    window[store].setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // The page works without storage; it only forgets.
  }
}

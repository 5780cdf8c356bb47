// The page's address, which says what a reload returns to, and its history, in which Back closes the top screen.

const wanted = new URL(location.href);
/** How many screens lie under the present one. Each has an entry in the history. */
let depth = entry();
let travelling = false;

/** @returns {number} */
function entry() {
  return history.state?.depth ?? 0;
}

/** @param {string} name A key of the address. */
export function address(name) {
  return wanted.searchParams.get(name) ?? "";
}

/** @param {Record<string, string>} keys An empty value removes its key. */
export function setAddress(keys) {
  for (const [name, value] of Object.entries(keys)) {
    if (value) wanted.searchParams.set(name, value);
    else wanted.searchParams.delete(name);
  }
  follow();
}

/** @param {number} screens How many lie under the one that is shown. */
export function setDepth(screens) {
  depth = screens;
  follow();
}

/** @param {() => void} back Called when the visitor goes back within the page. */
export function onBack(back) {
  addEventListener("popstate", () => {
    const byVisitor = !travelling && entry() < depth;
    travelling = false;
    if (byVisitor) back();
    follow();
  });
}

/** Brings the history into line. */
function follow() {
  if (travelling) return;
  travelling = entry() > depth;
  if (travelling) return history.go(depth - entry());
  while (entry() < depth) history.pushState({ depth: entry() + 1 }, "", wanted);
  if (location.href !== wanted.href) history.replaceState(history.state, "", wanted);
}

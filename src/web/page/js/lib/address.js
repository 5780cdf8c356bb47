// The page's address, which says what a reload returns to, and its history, in which Back closes the top screen.

const wanted = Object.assign(new URL(location.href), { hash: "" });
/** How many screens lie under the present one. Each has an entry in the history. */
let screens = entry();
let hasDialog = false;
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

/** @param {number} count How many screens lie under the one that is shown. */
export function setDepth(count) {
  screens = count;
  follow();
}

/** @param {boolean} isOpen Even on the first screen, Back must close a dialog and not leave the site. */
export function noteDialog(isOpen) {
  hasDialog = isOpen;
  follow();
}

function depth() {
  return Math.max(screens, Number(hasDialog));
}

/** @param {() => void} back Called when the visitor goes back within the page. */
export function onBack(back) {
  addEventListener("popstate", () => {
    // A link that differs only after the # does not load the page again. Until it has, the address must stay as it is.
    if (location.hash) {
      travelling = true;
      return location.reload();
    }
    const byVisitor = !travelling && entry() < depth();
    travelling = false;
    if (byVisitor) back();
    follow();
  });
}

/** Brings the history into line. */
function follow() {
  if (travelling) return;
  travelling = entry() > depth();
  if (travelling) return history.go(depth() - entry());
  while (entry() < depth()) history.pushState({ depth: entry() + 1 }, "", wanted);
  if (location.href !== wanted.href) history.replaceState(history.state, "", wanted);
}

// The address bar and the browser's history: an entry for each page, and a link to what is on it.

/** Milliseconds. Browsers refuse an address that changes with every key or frame. */
const DELAY = 350;

/**
 * Turns to a page, by a `command` that leads there if one is given.
 * @typedef {(page: string, command?: import("./types.js").Command) => void} TurnTo
 */

/**
 * Returns a function that turns to a page, and makes an entry for it.
 * @param {import("./store.js").Store} store
 * @returns {TurnTo}
 */
export function bindAddress(store) {
  let timer = 0;
  /** @param {"replaceState" | "pushState"} how */
  const write = (how) => {
    clearTimeout(timer);
    try {
      const link = store.engine.address(location.href);
      const { page, visit } = store.state;
      const isThere = link === location.href && history.state?.page === page && history.state.visit === visit;
      if (!isThere) history[how]({ page, visit }, "", link);
    } catch {
      // A sandboxed frame has no address to keep.
    }
  };
  store.listen(() => {
    clearTimeout(timer);
    timer = setTimeout(() => write("replaceState"), DELAY);
  });
  addEventListener("popstate", ({ state }) => {
    // Another link, if it differs only in its list, does not load the page afresh by itself.
    if (state?.visit !== store.state.visit) return location.reload();
    store.send({ turnTo: state.page });
    write("replaceState");
  });
  // At once, since a link that was typed shows its words.
  write("replaceState");

  return (page, command = { turnTo: page }) => {
    const isOther = page !== store.state.page;
    write("replaceState");
    store.send(command);
    write(isOther ? "pushState" : "replaceState");
  };
}

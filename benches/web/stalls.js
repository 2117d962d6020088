// The longest that the page's own thread goes without running a timer.

/** Milliseconds. */
export let longest = 0;

export function watch() {
  let last = performance.now();
  setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 5);
}

// The engine's second module, which makes downloads, reads characters, spreadsheets and older encodings, and keeps the
// gradebook. It is fetched on first use.

/** @typedef {typeof import("../exports/fingerspell.js")} Exports */

/** @type {Promise<Exports> | null} */
let loading = null;

/**
 * A failure is not remembered, so the next use tries again.
 * @param {string} use What it is wanted for, as a noun.
 */
export function loadExports(use) {
  loading ??= load();
  return loading.catch(() => {
    loading = null;
    throw new Error(`the first ${use} needs the network. Check the connection, and try again`);
  });
}

async function load() {
  // The large file first: a fetch that failed can be tried again, where a failed import stays failed.
  const response = await fetch(new URL("../exports/fingerspell_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  const [bytes, module] = await Promise.all([response.arrayBuffer(), import("../exports/fingerspell.js")]);
  await module.default({ module_or_path: bytes });
  return module;
}

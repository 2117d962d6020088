// The alphabets' tables and word lists. Only the usual one's are in the engine, and the rest are fetched when wanted.

/** @typedef {{supplyFile: (path: string, text: string) => void, missedFiles: () => string[]}} Module */

/** @type {Record<string, string>} */
export const fetched = {};

/** @type {Map<string, Promise<string>>} */
const asked = new Map();

const LISTS = ["words", "names", "places", "surnames", "topics"];

/**
 * Does `action`, and again whenever it has wanted a table that could then be fetched. Without one, it must fail or
 * be harmless.
 * @template T
 * @param {Module} module The one that it calls.
 * @param {() => T} action
 * @returns {Promise<T>}
 */
export async function withTables(module, action) {
  for (const tried = new Set(); ; ) {
    supply(module, fetched);
    module.missedFiles();
    let outcome;
    try {
      outcome = { value: action() };
    } catch (error) {
      outcome = { error };
    }
    const missed = module.missedFiles().filter((path) => !tried.has(path));
    if (missed.length === 0) {
      if ("error" in outcome) throw outcome.error;
      return outcome.value;
    }
    for (const path of missed) tried.add(path);
    await Promise.all(missed.map((path) => fetchAlphabet(path.replace(/^poses\/|\.json$/g, ""))));
  }
}

/** @type {WeakMap<Module, Set<string>>} */
const supplied = new WeakMap();

/**
 * @param {Module} module
 * @param {Record<string, string>} files By their paths.
 */
export function supply(module, files) {
  const has = supplied.get(module) ?? new Set();
  supplied.set(module, has);
  for (const [path, text] of Object.entries(files)) {
    if (!has.has(path)) module.supplyFile(path, text);
    has.add(path);
  }
}

/**
 * All of its files or none, since a lesson without its words would not be the one that others get.
 * @param {string} id An id that is not built in fetches only what all tables share.
 */
export async function fetchAlphabet(id) {
  let name = "alphabet";
  try {
    const shared = fetchText("poses/handshapes.json");
    shared.catch(Boolean);
    /** @type {{id: string, name: string, language: string}[]} */
    const index = JSON.parse(await fetchText("poses/index.json"));
    const listing = index.find((listing) => listing.id === id);
    name = listing?.name ?? name;
    const words = LISTS.map((list) => `words/${listing?.language.toLowerCase()}-${list}.txt`);
    const paths = ["poses/handshapes.json", ...(listing ? [`poses/${id}.json`, ...words] : [])];
    const files = await Promise.all(paths.map(async (path) => [path, await fetchText(path)]));
    Object.assign(fetched, Object.fromEntries(files));
  } catch {
    throw new Error(`the ${name} could not be fetched. Its first use needs the network`);
  }
}

/** Asks again for all that has been fetched, so that a service worker that has only now taken over keeps it too. */
export function fetchAgain() {
  for (const path of asked.keys()) request(path).catch(Boolean);
}

/**
 * A failure is not remembered, so the next use tries again.
 * @param {string} path
 */
function fetchText(path) {
  const text = asked.get(path) ?? request(path);
  asked.set(path, text);
  text.catch(() => asked.delete(path));
  return text;
}

/** @param {string} path */
async function request(path) {
  const response = await fetch(new URL(`../${path}`, import.meta.url));
  // A host or a school's gateway may answer anything with a page of its own.
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  if (!response.ok || isPage) throw new Error(`the host has no ${path}`);
  return response.text();
}

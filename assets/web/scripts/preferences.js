// What the browser remembers of a person between visits, besides their progress.

const KEY = "fingerspell/preferences";
const FORMAT = "fingerspell-preferences";
const VERSION = 1;

/** The settings that belong to a person and not to a lesson. */
export const PERSONAL = ["hand", "look", "tone"];

/**
 * Null if they are damaged, newer than this page, or out of reach.
 * @returns {Record<string, unknown> | null}
 */
function load() {
  try {
    const text = localStorage.getItem(KEY);
    const stored = text === null ? { format: FORMAT, version: VERSION } : JSON.parse(text);
    return stored.format === FORMAT && stored.version === VERSION ? stored : null;
  } catch {
    return null;
  }
}

/**
 * Passes a remembered value to `use`, which may throw if it is bad.
 * @param {string} name
 * @param {(value: string) => void} use
 */
export function recall(name, use) {
  const value = load()?.[name];
  try {
    if (typeof value === "string") use(value);
  } catch {
    // The default stands.
  }
}

/**
 * Preferences that could not be loaded are left as they are.
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  const stored = load();
  try {
    if (stored) localStorage.setItem(KEY, JSON.stringify({ ...stored, [name]: value }));
  } catch {
    // The choice holds for this visit.
  }
}

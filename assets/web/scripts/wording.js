// Small pieces of English.

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * The engine's messages are clauses.
 * @param {string} clause
 */
export function sentence(clause) {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?]$/.test(clause) ? "" : ".");
}

/**
 * @param {number | string} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

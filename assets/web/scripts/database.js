// SQLite, in which Anki keeps a deck. It is fetched on first use.

/**
 * The file of a new database, once `script` has run in it.
 * @param {string} script
 */
export async function database(script) {
  const sqlite = await (await import("../sqlite/index.js")).default();
  const opened = new sqlite.oo1.DB();
  try {
    return sqlite.capi.sqlite3_js_db_export(opened.exec(script));
  } finally {
    opened.close();
  }
}

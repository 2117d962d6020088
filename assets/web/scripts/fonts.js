// Gives the second module the fonts that a download needs.

/**
 * @param {string} name A script and a weight, such as `arabic-700`.
 * @returns {Promise<ArrayBuffer>}
 */
export async function fetchFont(name) {
  const response = await fetch(new URL(`../fonts/${name}/font.woff2`, import.meta.url));
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return response.arrayBuffer();
}

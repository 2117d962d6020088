// Reads the page's state from a link, and writes it into one.

import { ALL_NAMES, NAMES } from "./settings.js";
import { causeOf } from "./wording.js";

/** @import { Settings } from "./settings.js" */

/** @typedef {{words: string[], title: string}} Words */

/**
 * What a link carries besides the settings.
 * @typedef {object} Place
 * @property {import("./settings.js").Page} page
 * @property {string} sign The label that the alphabet shows.
 * @property {Words | null} list
 */

/** @typedef {Place & {given: Set<string>, faults: string[]}} Link The names that it set, and what was wrong. */

const MAX_LINK = 32_000;
const MAX_TITLE = 60;
const MAX_QUOTED = 24;

/**
 * Sets what the link's query and fragment name. Other names belong to whatever passed the link on.
 * @param {URL} link
 * @param {Settings} settings
 * @returns {Link}
 */
export function readLink(link, settings) {
  const faults = [];
  const isTooLong = link.href.length > MAX_LINK;
  if (isTooLong) faults.push(`The link is longer than ${MAX_LINK} characters, and was not read.`);
  const values = new URLSearchParams(isTooLong ? "" : `${link.search}&${link.hash.slice(1)}`);

  let list = null;
  try {
    list = readList(values);
  } catch {
    faults.push("The link's word list is damaged, perhaps cut short. Ask for the link again.");
  }
  const implied = ["list", "words", "drill", "seed"].some((name) => values.has(name)) ? "practise" : "spell";
  const asked = values.get("page") ?? (values.has("sign") ? "alphabet" : implied);
  const page = /** @type {Place["page"]} */ (Object.hasOwn(NAMES, asked) ? asked : implied);
  if (page !== asked) faults.push(refusal("page", asked, `expected one of ${Object.keys(NAMES).join(", ")}`));

  /** @type {Set<string>} */
  const given = new Set();
  for (const [key, value] of values) {
    const name = key === "speed" && page === "practise" ? "drill-speed" : key;
    if (!ALL_NAMES.includes(name) || given.has(name)) continue;
    try {
      settings.set(name, value);
      given.add(name);
    } catch (error) {
      faults.push(refusal(key, value, causeOf(error)));
    }
  }
  return { page, sign: values.get("sign") ?? "", list, given, faults: faults.slice(0, ALL_NAMES.length) };
}

/**
 * A link to this site.
 * @param {Place} place
 * @param {[string, string][]} values Settings by name.
 */
export function writeLink({ page, sign, list }, values) {
  const link = new URL(location.href.replace(/[?#].*/, ""));
  if (page !== "spell") link.searchParams.set("page", page);
  if (page === "alphabet") link.searchParams.set("sign", sign);
  for (const [name, value] of values) link.searchParams.set(name === "drill-speed" ? "speed" : name, value);
  // A fragment never reaches the host, so no host limits its length.
  if (list) link.hash = `list=${veil(list)}`;
  return link;
}

/** @param {URL} link */
export function withoutEmbed(link) {
  const whole = new URL(link);
  whole.searchParams.delete("embed");
  return whole;
}

/**
 * Whether a link has room for a list, besides everything else.
 * @param {Words} list
 */
export function fitsInLink(list) {
  return veil(list).length < MAX_LINK - 2000;
}

/**
 * @param {URLSearchParams} values
 * @returns {Words | null}
 */
function readList(values) {
  const [veiled, plain] = [values.get("list"), values.get("words")];
  if (veiled === null && plain === null) return null;
  const [title = "", ...words] =
    veiled === null ? [values.get("title") ?? "", ...(plain ?? "").split(/[,\n]/)] : unveil(veiled).split("\n");
  return { title: title.replace(/\s+/g, " ").slice(0, MAX_TITLE), words: words.filter((word) => word.trim()) };
}

/**
 * Keeps the answers out of the address bar; it is no secret. The number before it is the version, and the dot and
 * the length after it show that nothing was cut off.
 * @param {Words} list
 */
function veil({ title, words }) {
  const text = [title, ...words].join("\n");
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return `1.${btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}.${bytes.length}`;
}

/** @param {string} veiled */
function unveil(veiled) {
  const [version, base64 = "", length] = veiled.split(".");
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  if (version !== "1" || bytes.length !== Number(length)) throw new Error("damaged");
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} cause
 */
export function refusal(name, value, cause) {
  const quoted = value.length > MAX_QUOTED ? `${value.slice(0, MAX_QUOTED)}…` : value;
  return `The link's ${name} “${quoted}” was not used: ${cause}.`;
}

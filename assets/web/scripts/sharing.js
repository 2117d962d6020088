// The buttons that copy a link or an iframe.

import { byId, make, onClick, say } from "./dom.js";
import { sentence } from "./wording.js";

/** @param {import("./store.js").Store} store */
export function bindSharing(store) {
  const link = (/** @type {boolean} */ isEmbedded) => store.engine.link(location.href, isEmbedded);
  onClick("copy-link", () => isShareable(store) && copy(link(false), "shared"));
  onClick("copy-embed", () => {
    const frame = make("iframe", { title: "Fingerspelling hand", width: "360", height: "360" });
    frame.setAttribute("src", link(true));
    frame.setAttribute("loading", "lazy");
    if (isShareable(store)) copy(frame.outerHTML, "shared");
  });
  // What was copied no longer matches the page.
  store.watch(
    ({ linkRefusal }) => [link(false), linkRefusal],
    () => {
      byId("shared").hidden = true;
      say("not-shared", "");
    },
  );
}

/**
 * Names a number on the page in view that is not in use, if there is one.
 * @param {import("./store.js").Store} store
 */
export function refusedNumber(store) {
  const refused = document.querySelector(`[data-for~="${store.state.page}"] label:not([hidden]) [type=number]:invalid`);
  if (!(refused instanceof HTMLInputElement)) return null;
  const label = refused.labels?.[0]?.firstChild?.textContent?.split(":")[0]?.trim();
  return `“${label}” must be a whole number from ${refused.min} to ${refused.max}`;
}

/**
 * Whether a link would open what is on the screen. If not, it says why.
 * @param {import("./store.js").Store} store
 */
function isShareable(store) {
  const cause = refusedNumber(store) ?? store.state.linkRefusal;
  say("not-shared", cause ? sentence(`no link was copied: ${cause}`) : "");
  if (cause) byId("shared").hidden = true;
  return !cause;
}

/**
 * The text is shown too, since plain HTTP and some frames have no clipboard.
 * @param {string} text
 * @param {string} row The id of a row with a `-text` field and a `-status`.
 */
export async function copy(text, row) {
  const field = byId(`${row}-text`, HTMLInputElement);
  field.value = text.trim().replaceAll("\n", " ");
  byId(row).hidden = false;
  say(`${row}-status`, "");
  try {
    await navigator.clipboard.writeText(text);
    say(`${row}-status`, "Copied");
  } catch {
    say(`${row}-status`, "Copy this");
    field.focus();
    field.select();
  }
}

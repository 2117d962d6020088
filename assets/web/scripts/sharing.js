// The buttons that copy a link or an iframe.

import { byId, make, onClick, say } from "./dom.js";
import { sentence } from "./wording.js";

/** @param {import("./store.js").Store} store */
export function bindSharing(store) {
  const link = (/** @type {boolean} */ isEmbedded) => store.engine.link(location.href, isEmbedded);
  onClick("copy-link", () => isShareable(store) && copy(link(false)));
  onClick("copy-embed", () => {
    const frame = make("iframe", { title: "Fingerspelling hand", width: "360", height: "360" });
    frame.setAttribute("src", link(true));
    frame.setAttribute("loading", "lazy");
    if (isShareable(store)) copy(frame.outerHTML);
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
 * Whether a link would open what is on the screen. If not, it says why.
 * @param {import("./store.js").Store} store
 */
function isShareable(store) {
  const refused = document.querySelector(`[data-for~="${store.state.page}"] label:not([hidden]) input[name]:invalid`);
  let cause = store.state.linkRefusal;
  if (refused instanceof HTMLInputElement) {
    const label = refused.labels?.[0]?.firstChild?.textContent?.split(":")[0]?.trim();
    cause = `“${label}” must be a whole number from ${refused.min} to ${refused.max}`;
  }
  say("not-shared", cause ? sentence(`no link was copied: ${cause}`) : "");
  if (cause) byId("shared").hidden = true;
  return !cause;
}

/**
 * The text is shown too, since plain HTTP and some frames have no clipboard.
 * @param {string} text
 */
async function copy(text) {
  const field = byId("shared-text", HTMLInputElement);
  field.value = text;
  byId("shared").hidden = false;
  say("shared-status", "");
  try {
    await navigator.clipboard.writeText(text);
    say("shared-status", "Copied");
  } catch {
    say("shared-status", "Copy this");
    field.focus();
    field.select();
  }
}

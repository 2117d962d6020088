// The buttons that copy a link or an iframe.

import { byId, make, onClick, say } from "./dom.js";

/** @param {(isEmbed: boolean) => URL} currentLink */
export function bindSharing(currentLink) {
  onClick("copy-link", () => copy(currentLink(false).href));
  onClick("copy-embed", () => {
    const frame = make("iframe", { title: "Fingerspelling hand", width: "360", height: "360" });
    frame.setAttribute("src", currentLink(true).href);
    frame.setAttribute("loading", "lazy");
    copy(frame.outerHTML);
  });
}

/** What was copied no longer matches the page. */
export function forgetShared() {
  byId("shared").hidden = true;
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

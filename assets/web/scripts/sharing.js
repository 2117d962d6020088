// The buttons that copy a link or an iframe.

import { byId, make, onClick, say } from "./dom.js";

/** @param {import("./store.js").Store} store */
export function bindSharing(store) {
  const link = (/** @type {boolean} */ isEmbedded) => store.engine.link(location.href, isEmbedded);
  onClick("copy-link", () => copy(link(false)));
  onClick("copy-embed", () => {
    const frame = make("iframe", { title: "Fingerspelling hand", width: "360", height: "360" });
    frame.setAttribute("src", link(true));
    frame.setAttribute("loading", "lazy");
    copy(frame.outerHTML);
  });
  // What was copied no longer matches the page.
  store.watch(
    () => link(false),
    () => byId("shared").toggleAttribute("hidden", true),
  );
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

// The buttons that make a file of the text.

import { fileStem } from "../engine/fingerspell.js";
import { byId, onClick, save, say } from "./dom.js";
import { causeOf } from "./wording.js";

/** @type {Record<string, string>} */
const TYPES = { gif: "image/gif", glb: "model/gltf-binary", json: "application/json" };

/**
 * @param {import("./store.js").Store} store
 * @param {import("./job-queue.js").JobQueue} jobs
 */
export function bindDownloads(store, jobs) {
  const progress = byId("made", HTMLProgressElement);
  let making = new AbortController();

  /** @param {HTMLButtonElement} button */
  async function download(button) {
    const extension = button.value;
    const name = `${fileStem(store.state.settings.text)}.${extension}`;
    making = new AbortController();
    progress.removeAttribute("value");
    showBusy(true);
    byId("cancel").focus();
    say("download-status", "Making the file…");
    const follow = (/** @type {import("./types.js").Report} */ report) => {
      if ("share" in report && report.share > 0) progress.value = report.share;
    };
    try {
      const bytes = await jobs.run({ kind: "file", extension }, follow, making.signal);
      if (bytes) save(bytes, name, TYPES[extension] ?? "");
      say("download-status", `Made ${name}.`);
    } catch (error) {
      say("download-status", making.signal.aborted ? "Canceled." : `No file was made: ${causeOf(error)}.`);
    }
    const hadFocus = document.activeElement === byId("cancel");
    showBusy(false);
    if (hadFocus) button.focus({ preventScroll: true });
  }

  for (const button of byId("formats").querySelectorAll("button")) {
    button.addEventListener("click", () => download(button));
  }
  onClick("cancel", () => making.abort());
}

/** @param {boolean} isBusy */
function showBusy(isBusy) {
  byId("making").hidden = !isBusy;
  byId("formats").hidden = isBusy;
}

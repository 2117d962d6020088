// Makes a file with a progress bar and a way to cancel, for a group of buttons.

import { byId, onClick, save, say } from "./dom.js";
import { causeOf } from "./wording.js";

/**
 * @typedef {(follow: (report: import("./types.js").Report) => void, signal: AbortSignal) =>
 *   Promise<[bytes: Uint8Array | null, name: string]>} Make
 */

/**
 * Each button in the element `group` makes a file. That element's siblings `-making`, `-made`, `-cancel` and
 * `-status` show how it goes.
 * @param {string} group
 * @param {(value: string) => Make} makerOf
 */
export function bindMaking(group, makerOf) {
  const [progress, cancel] = [byId(`${group}-made`, HTMLProgressElement), byId(`${group}-cancel`)];
  let making = new AbortController();

  /** @param {boolean} isBusy */
  function showBusy(isBusy) {
    byId(`${group}-making`).hidden = !isBusy;
    byId(group).inert = isBusy;
  }

  /** @param {HTMLButtonElement} button */
  async function make(button) {
    making = new AbortController();
    progress.removeAttribute("value");
    showBusy(true);
    cancel.focus();
    say(`${group}-status`, "Making the file…");
    try {
      const [bytes, name] = await makerOf(button.value)((report) => {
        if ("share" in report && report.share > 0) progress.value = report.share;
      }, making.signal);
      making.signal.throwIfAborted();
      if (bytes) save(bytes, name);
      say(`${group}-status`, `Made ${name}.`);
    } catch (error) {
      say(`${group}-status`, making.signal.aborted ? "Canceled." : `No file was made: ${causeOf(error)}.`);
    }
    const hadFocus = document.activeElement === cancel;
    showBusy(false);
    if (hadFocus) button.focus({ preventScroll: true });
    byId(`${group}-status`).scrollIntoView({ block: "nearest" });
  }

  for (const button of byId(group).querySelectorAll("button")) button.addEventListener("click", () => make(button));
  onClick(`${group}-cancel`, () => making.abort());
}

// The buttons that make a file of the text.

import { fileStem } from "../engine/fingerspell.js";
import { bindMaking } from "./making.js";

/**
 * @param {import("./store.js").Store} store
 * @param {import("./job-queue.js").JobQueue} jobs
 */
export function bindDownloads(store, jobs) {
  bindMaking("download", (extension) => async (follow, signal) => {
    const name = `${fileStem(store.state.settings.text)}.${extension}`;
    // WebKitGTK crashes on asking for an encoder unless something has first woken its media library.
    if (extension === "mp4") document.createElement("video").canPlayType("video/mp4");
    return [await jobs.run({ kind: "file", extension }, follow, signal), name];
  });
}

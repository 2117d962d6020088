// What a visitor downloads.

import { gzipSync } from "node:zlib";

/** Bytes of all that a host has `served`, each file gzipped on its own at the usual level, as a host would. */
export function gzippedSize(served) {
  return [...served.values()].reduce((sum, body) => sum + gzipSync(body).length, 0);
}

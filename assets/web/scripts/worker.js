// Does slow jobs on another thread. Its first message is the compiled engine.

import init from "../engine/fingerspell.js";
import { run } from "./jobs.js";
import { causeOf } from "./wording.js";

/** @type {Map<number, AbortController>} */
const running = new Map();

/** @param {MessageEvent<{engine: WebAssembly.Module} | {id: number, job?: import("./types.js").Job}>} message */
self.onmessage = async ({ data }) => {
  if ("engine" in data) {
    const starts = await init({ module_or_path: data.engine }).then(Boolean, () => false);
    const draws = starts && typeof OffscreenCanvas !== "undefined" && !!new OffscreenCanvas(1, 1).getContext("webgl2");
    return postMessage({ starts, draws });
  }
  const { id, job } = data;
  if (!job) return running.get(id)?.abort();
  const controller = new AbortController();
  running.set(id, controller);
  try {
    postMessage({ id, product: await run(job, (report) => postMessage({ id, report }), controller.signal) });
  } catch (error) {
    postMessage({ id, fault: causeOf(error) });
  }
  running.delete(id);
};

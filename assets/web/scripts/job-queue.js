// Sends slow jobs to the worker, so that the page keeps answering.

import { afterNextFrame } from "./dom.js";
import { draws, run } from "./jobs.js";
import { fetched } from "./tables.js";

/** @import { Job, Order, Product, Report } from "./types.js" */

/** @param {WebAssembly.Module} engine */
function startWorker(engine) {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => resolve({ worker, ...data }), { once: true });
    worker.addEventListener("error", reject);
    worker.postMessage({ engine });
  });
}

export class JobQueue {
  #store;
  #lastId = 0;
  /** @type {Promise<{worker: Worker, starts: boolean, draws: boolean} | null>} */
  #started;

  /**
   * The worker starts with the first frame, while there is still a network to fetch it from.
   * @param {WebAssembly.Module} engine
   * @param {import("./store.js").Store} store
   */
  constructor(engine, store) {
    this.#store = store;
    this.#started = afterNextFrame()
      .then(() => startWorker(engine))
      .catch(() => null);
  }

  /**
   * Does a job with the settings as they are now. Once `signal` aborts, it rejects and reports no more.
   * @param {Order} order
   * @param {(report: Report) => void} onReport
   * @param {AbortSignal} signal
   * @returns {Promise<Product>}
   */
  async run(order, onReport, signal) {
    const { settings, signs } = this.#store.state;
    const instead = order.kind === "portraits" ? order.instead : {};
    /** @type {Job} */
    const job = {
      ...order,
      settings: JSON.stringify({ ...settings, compare: "", signs, ...instead }),
      files: fetched,
      character: this.#store.character,
    };
    const report = (/** @type {Report} */ news) => signal.aborted || onReport(news);
    const started = await this.#started;
    signal.throwIfAborted();
    // Safari before 17 has no WebGL in workers. The page then draws, a frame a turn.
    if (!started?.starts || (draws(job) && !started.draws)) return run(job, report, signal);

    const [{ worker }, id, settled] = [started, ++this.#lastId, new AbortController()];
    return new Promise((resolve, reject) => {
      const hear = (/** @type {MessageEvent} */ { data }) => {
        if (data.id !== id) return;
        if ("report" in data) report(data.report);
        else if ("fault" in data) reject(new Error(data.fault));
        else resolve(data.product);
      };
      const stop = () => {
        worker.postMessage({ id });
        reject(signal.reason);
      };
      worker.addEventListener("message", hear, { signal: settled.signal });
      signal.addEventListener("abort", stop, { signal: settled.signal });
      worker.postMessage({ id, job });
    }).finally(() => settled.abort());
  }
}

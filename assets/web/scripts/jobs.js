// Does a slow job. It runs in the worker, or in the page where a worker cannot draw.

import { Choices, exportData, Workshop } from "../engine/fingerspell.js";

/** @import { Job, Product, Report } from "./types.js" */

/** @typedef {{workshop: Workshop, context: WebGL2RenderingContext}} Bench */

/**
 * Benches that no job is using. Each holds a mesh and shaders, which are slow to make.
 * @type {Bench[]}
 */
const idle = [];

/**
 * The last job of each kind. The next waits for it, and so takes over its bench.
 * @type {Map<Job["kind"], Promise<unknown>>}
 */
const queues = new Map();

/** @param {Job} job */
export function draws(job) {
  return job.kind === "portraits" || job.extension === "gif";
}

/**
 * @param {Job} job
 * @param {(report: Report) => void} report
 * @param {AbortSignal} signal
 * @returns {Promise<Product>}
 */
export function run(job, report, signal) {
  const product = Promise.resolve(queues.get(job.kind)).then(() => runNow(job, report, signal));
  queues.set(job.kind, product.then(Boolean, Boolean));
  return product;
}

/** @type {typeof run} */
async function runNow(job, report, signal) {
  signal.throwIfAborted();
  const choices = new Choices();
  for (const [name, value] of job.settings) choices.set(name, value);
  if (job.kind === "file" && !draws(job)) return /** @type {Product} */ (exportData(choices, job.extension));

  // A lost context reads back as blank pictures, so the job is done once more on a new one.
  for (let tries = 0; tries < 2; tries++) {
    const bench = takeBench(choices);
    try {
      const product = await draw(job, choices, bench, report, signal);
      if (!bench.context.isContextLost()) return product;
    } catch (error) {
      if (!bench.context.isContextLost()) throw error;
    } finally {
      idle.push(bench);
    }
    signal.throwIfAborted();
  }
  throw new Error("the browser keeps taking the graphics away");
}

/**
 * @param {Choices} choices
 * @returns {Bench}
 */
function takeBench(choices) {
  for (let bench = idle.pop(); bench; bench = idle.pop()) {
    if (!bench.context.isContextLost()) return bench;
  }
  const canvas = typeof document === "undefined" ? new OffscreenCanvas(1, 1) : document.createElement("canvas");
  const context = /** @type {WebGL2RenderingContext | null} */ (canvas.getContext("webgl2"));
  if (!context) throw new Error("pictures need WebGL2");
  return { workshop: new Workshop(canvas, choices), context };
}

/**
 * @param {Job} job
 * @param {Choices} choices
 * @param {Bench} bench
 * @param {(report: Report) => void} report
 * @param {AbortSignal} signal
 * @returns {Promise<Product>}
 */
async function draw(job, choices, { workshop, context }, report, signal) {
  let reported = -1;
  const pause = async (/** @type {number} */ share) => {
    if (share !== reported) report({ share });
    reported = share;
    await new Promise((resume) => setTimeout(resume));
    if (signal.aborted || context.isContextLost()) throw new Error("stopped");
  };
  if (job.kind === "file") return /** @type {Product} */ (await workshop.gif(choices, pause));
  /** @type {(index: number, pixels: Uint8Array<ArrayBuffer>) => void} */
  const drawn = (index, pixels) => report({ index, pixels });
  await workshop.portraits(choices, Uint32Array.from(job.signs), job.side, drawn, pause);
  return null;
}

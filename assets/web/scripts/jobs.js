// Does a slow job. It runs in the worker, or in the page where a worker cannot draw.

import * as engine from "../engine/fingerspell.js";
import { database } from "./database.js";
import { loadExports } from "./exports-module.js";
import { supply } from "./tables.js";
import { video } from "./video.js";

/** @import { Job, Product, Report } from "./types.js" */

/** @typedef {(share: number) => Promise<void>} Pause */

/**
 * A renderer and its canvas, kept from job to job, since its mesh and shaders are slow to make.
 * @template Renderer
 */
class KeptRenderer {
  /** @type {{renderer: Renderer, context: WebGL2RenderingContext} | null} */
  #kept = null;

  /**
   * A lost context reads back as blank pictures, so the drawing is then done once more on a new one.
   * @template T
   * @param {(canvas: HTMLCanvasElement | OffscreenCanvas) => Renderer} create
   * @param {(renderer: Renderer, pause: Pause) => Promise<T>} draw
   * @param {(report: Report) => void} report
   * @param {AbortSignal} signal
   */
  async use(create, draw, report, signal) {
    for (let tries = 0; tries < 2; tries++) {
      const { renderer, context } = this.#take(create);
      let reported = -1;
      /** @type {Pause} */
      const pause = async (share) => {
        if (share !== reported) report({ share });
        reported = share;
        await new Promise((resume) => setTimeout(resume));
        if (signal.aborted || context.isContextLost()) throw new Error("stopped");
      };
      try {
        const product = await draw(renderer, pause);
        if (!context.isContextLost()) return product;
      } catch (error) {
        if (!context.isContextLost()) throw error;
      }
      signal.throwIfAborted();
    }
    throw new Error("the browser keeps taking the graphics away");
  }

  /** @param {(canvas: HTMLCanvasElement | OffscreenCanvas) => Renderer} create */
  #take(create) {
    if (this.#kept && !this.#kept.context.isContextLost()) return this.#kept;
    const canvas = typeof document === "undefined" ? new OffscreenCanvas(1, 1) : document.createElement("canvas");
    const context = /** @type {WebGL2RenderingContext | null} */ (canvas.getContext("webgl2"));
    if (!context) throw new Error("pictures need WebGL2");
    this.#kept = { renderer: create(canvas), context };
    return this.#kept;
  }
}

/** @type {KeptRenderer<engine.OffscreenRenderer>} */
const forPortraits = new KeptRenderer();
/** @type {KeptRenderer<import("../exports/fingerspell.js").OffscreenRenderer>} */
const forFiles = new KeptRenderer();
/** @type {KeptRenderer<import("../exports/fingerspell.js").OffscreenRenderer>} */
const forCharacters = new KeptRenderer();
/** @type {number | undefined} The character that the second module has read. */
let characterInUse;

/**
 * The second module, with all that a job needs.
 * @param {Job} job
 */
async function secondModule({ files, character }) {
  const module = await loadExports("download");
  supply(module, files);
  if (character?.id !== characterInUse) module.useCharacter(character?.name ?? "", character?.bytes);
  characterInUse = character?.id;
  return module;
}

/**
 * The last job of portraits, and that of a file. The next waits for it, and so takes over its renderer.
 * @type {Map<boolean, Promise<unknown>>}
 */
const queues = new Map();

/** @param {Job} job */
export function draws(job) {
  return job.kind !== "file" || ["gif", "mp4"].includes(job.extension);
}

/**
 * @param {Job} job
 * @param {(report: Report) => void} report
 * @param {AbortSignal} signal
 * @returns {Promise<Product>}
 */
export function run(job, report, signal) {
  const product = Promise.resolve(queues.get(job.kind === "portraits")).then(() => runNow(job, report, signal));
  queues.set(job.kind === "portraits", product.then(Boolean, Boolean));
  return product;
}

/** @type {typeof run} */
async function runNow(job, report, signal) {
  signal.throwIfAborted();
  const { settings } = job;
  if (job.kind === "portraits") {
    /** @type {(index: number, pixels: Uint8Array<ArrayBuffer>, arrow: string) => void} */
    const drawn = (index, pixels, arrow) => report({ index, pixels, arrow: JSON.parse(arrow) });
    /** @type {(renderer: engine.OffscreenRenderer, pause: Pause) => Promise<void>} */
    const draw = (renderer, pause) => renderer.portraits(settings, job.signs, job.side, drawn, pause);
    if (job.character) {
      const module = await secondModule(job);
      await forCharacters.use((canvas) => new module.OffscreenRenderer(canvas, settings), draw, report, signal);
    } else {
      supply(engine, job.files);
      await forPortraits.use((canvas) => new engine.OffscreenRenderer(canvas, settings), draw, report, signal);
    }
    return null;
  }
  const module = await secondModule(job);
  signal.throwIfAborted();
  if (job.kind === "file" && !draws(job)) return /** @type {Product} */ (module.exportData(settings, job.extension));
  const file = await forFiles.use(
    (canvas) => new module.OffscreenRenderer(canvas, settings),
    (renderer, pause) => {
      if (job.kind === "handout") return renderer.handout(settings, JSON.stringify(job.order), database, pause);
      return job.extension === "gif" ? renderer.gif(settings, pause) : video(module, renderer, settings, pause);
    },
    report,
    signal,
  );
  return /** @type {Product} */ (file);
}

// Fills canvases with still pictures of signs.

import { notify } from "./notices.js";
import { paintArrow } from "./overlay.js";
import { causeOf } from "./wording.js";

/** CSS pixels to draw for, while the settings cover a canvas. */
const HIDDEN_WIDTH = 120;

/**
 * The settings that change a portrait.
 * @param {import("./types.js").State} state
 */
export function lookOf({ settings: { alphabet, numbers, hand, view, look, tone }, signs, character }) {
  return [alphabet, numbers, hand, view, look, tone, signs, character];
}

/** Paints one set at a time: a new set stops the last. */
export class Portraits {
  #jobs;
  #painting = new AbortController();

  /** @param {import("./job-queue.js").JobQueue} jobs */
  constructor(jobs) {
    this.#jobs = jobs;
  }

  stop() {
    this.#painting.abort();
  }

  /**
   * @param {{sign: {name: string}, canvas: HTMLCanvasElement}[]} frames They must be laid out already.
   * @param {import("./types.js").Instead} [instead]
   * @returns {Promise<boolean>} Whether all were painted.
   */
  async paint(frames, instead = {}) {
    this.stop();
    this.#painting = new AbortController();
    const { signal } = this.#painting;
    const side = Math.max(
      64,
      Math.round((frames[0]?.canvas.clientWidth || HIDDEN_WIDTH) * Math.max(2, devicePixelRatio)),
    );
    // Until its new picture comes, an old one would show the wrong hand or view.
    for (const { canvas } of frames) Object.assign(canvas, { width: side, height: side });
    const show = (/** @type {import("./types.js").Report} */ report) => {
      if (!("pixels" in report)) return;
      const image = new ImageData(new Uint8ClampedArray(report.pixels.buffer), side, side);
      const context = frames[report.index]?.canvas.getContext("2d");
      context?.putImageData(image, 0, 0);
      if (context) paintArrow(context, report.arrow);
    };
    try {
      await this.#jobs.run(
        { kind: "portraits", signs: frames.map(({ sign }) => sign.name), side, instead },
        show,
        signal,
      );
      notify("portraits", []);
      return true;
    } catch (error) {
      if (!signal.aborted) notify("portraits", [`The signs cannot be pictured: ${causeOf(error)}.`]);
      return false;
    }
  }
}

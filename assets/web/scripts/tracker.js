// The hand tracker, in a worker of its own, or in a frame where a worker cannot draw. Nothing of it is fetched until a
// picture is sent.

import { make } from "./dom.js";

/** @import { Sighting } from "./types.js" */

/** Milliseconds to wait for the first answer, which has ten megabytes to fetch, and for any other. */
const [FIRST_WAIT, WAIT] = [180_000, 20_000];

export class Tracker {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {HTMLIFrameElement | null} */
  #frame = null;
  #hasAnswered = false;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * Takes the picture, and closes it. It rejects if the tracker cannot run.
   * @param {ImageBitmap} picture
   * @returns {Promise<Sighting>}
   */
  find(picture) {
    // The camera may have been turned off and on again while the last picture was being looked at.
    const found = this.#last.then(() => this.#ask(picture));
    this.#last = found.catch(() => this.#close());
    return found;
  }

  /**
   * @param {ImageBitmap} picture
   * @returns {Promise<Sighting>}
   */
  async #ask(picture) {
    const settled = new AbortController();
    let timer = 0;
    try {
      return await new Promise((resolve, reject) => {
        this.#look(picture, settled.signal).then(resolve, reject);
        timer = setTimeout(
          () => reject(new Error("the tracker gave no answer")),
          this.#hasAnswered ? WAIT : FIRST_WAIT,
        );
      });
    } finally {
      this.#hasAnswered = true;
      clearTimeout(timer);
      settled.abort();
    }
  }

  /**
   * @param {ImageBitmap} picture
   * @param {AbortSignal} signal
   * @returns {Promise<Sighting>}
   */
  async #look(picture, signal) {
    if (this.#frame) {
      return /** @type {Window & {findHand: Tracker["find"]}} */ (this.#frame.contentWindow).findHand(picture);
    }
    this.#worker ??= new Worker("tracker/worker.js");
    const answer = await askWorker(this.#worker, picture, signal);
    if (!(answer instanceof ImageBitmap)) return answer;
    this.#worker.terminate();
    // The page's own policy forbids the code that the tracker writes as it runs.
    const frame = make("iframe", { src: "tracker/frame.html", hidden: true });
    this.#frame = document.body.appendChild(frame);
    await new Promise((resume) => frame.addEventListener("load", resume));
    return this.#look(answer, signal);
  }

  #close() {
    this.#worker?.terminate();
    this.#frame?.remove();
    [this.#worker, this.#frame, this.#hasAnswered] = [null, null, false];
  }
}

/**
 * @param {Worker} worker
 * @param {ImageBitmap} picture
 * @param {AbortSignal} signal
 * @returns {Promise<Sighting | ImageBitmap>} The picture itself, if the worker cannot look at it.
 */
function askWorker(worker, picture, signal) {
  return new Promise((resolve, reject) => {
    const fail = (/** @type {Event} */ event) => {
      event.preventDefault();
      reject(new Error("the tracker failed"));
    };
    worker.addEventListener("message", ({ data }) => resolve(data), { signal });
    worker.addEventListener("error", fail, { signal });
    worker.postMessage(picture, [picture]);
  });
}

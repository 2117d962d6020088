// The hand tracker, in a worker of its own. Nothing of it is fetched until a picture is sent.

/** Milliseconds to wait for the first answer, which has ten megabytes to fetch, and for any other. */
const [FIRST_WAIT, WAIT] = [180_000, 20_000];

export class Tracker {
  /** @type {Worker | null} */
  #worker = null;
  #hasAnswered = false;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * Takes the picture, and closes it. It rejects if the tracker cannot run.
   * @param {ImageBitmap} picture
   * @returns {Promise<import("./types.js").Sighting>}
   */
  find(picture) {
    // The camera may have been turned off and on again while the last picture was being looked at.
    const found = this.#last.then(() => this.#ask(picture));
    this.#last = found.catch(() => this.#close());
    return found;
  }

  /**
   * @param {ImageBitmap} picture
   * @returns {Promise<import("./types.js").Sighting>}
   */
  async #ask(picture) {
    this.#worker ??= new Worker("tracker/worker.js");
    const [worker, settled] = [this.#worker, new AbortController()];
    let timer = 0;
    try {
      return await new Promise((resolve, reject) => {
        worker.addEventListener("message", ({ data }) => resolve(data), { signal: settled.signal });
        const fail = (/** @type {Event} */ event) => {
          event.preventDefault();
          reject(new Error("the tracker failed"));
        };
        worker.addEventListener("error", fail, { signal: settled.signal });
        timer = setTimeout(
          () => reject(new Error("the tracker gave no answer")),
          this.#hasAnswered ? WAIT : FIRST_WAIT,
        );
        worker.postMessage(picture, [picture]);
      });
    } finally {
      this.#hasAnswered = true;
      clearTimeout(timer);
      settled.abort();
    }
  }

  #close() {
    this.#worker?.terminate();
    [this.#worker, this.#hasAnswered] = [null, false];
  }
}

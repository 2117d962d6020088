// The camera, shown as a mirror, with the landmarks that are found in it. No picture is kept, or leaves the device.

import { make } from "./dom.js";

/** @import { Sighting } from "./types.js" */

const BUSY = "The camera is busy. Close any other program or tab that uses it, and try again.";
/** @type {Record<string, string>} By the name of the browser's error. */
const TROUBLES = {
  NotAllowedError:
    "The camera was refused. To use it, allow it in the browser's settings for this site, and try again.",
  NotFoundError: "No camera was found. Plug one in, and try again.",
  NotReadableError: BUSY,
  AbortError: BUSY,
};
const NO_CAMERA = "This browser offers no camera here. It needs a page whose address begins with https.";
const UNPLUGGED = "The camera stopped, or was unplugged. Check it, and turn it on again.";
const NO_TRACKER =
  "The hand tracker could not run, so nothing is marked. Check the connection, or use an up-to-date browser with WebGL.";
/** Milliseconds with no hand in sight and nothing pressed, after which nobody is taken to be there. */
const IDLE = 120_000;
const SVG = "http://www.w3.org/2000/svg";

export class Camera {
  /** @type {"off" | "asking" | "loading" | "on"} */
  stage = "off";
  /** Why it is off, or marks nothing. */
  trouble = "";
  #video = make("video", { muted: true, playsInline: true, ariaLabel: "You, as in a mirror" });
  #sketch = document.createElementNS(SVG, "svg");
  #digits = [0, 1, 2, 3, 4].map(() => document.createElementNS(SVG, "polyline"));
  #use = new AbortController();
  #idle = 0;
  #tracker;
  #onChange;

  /**
   * @param {HTMLElement} frame To show it in.
   * @param {import("./tracker.js").Tracker} tracker
   * @param {() => void} onChange Of its stage.
   */
  constructor(frame, tracker, onChange) {
    this.#tracker = tracker;
    this.#onChange = onChange;
    this.#sketch.ariaHidden = "true";
    this.#sketch.append(...this.#digits);
    frame.prepend(this.#video, this.#sketch);
    const pause = () => this.stage !== "off" && this.stop("The camera went off while the page was out of sight.");
    document.addEventListener("visibilitychange", () => document.hidden && pause());
    addEventListener("pagehide", pause);
    for (const press of ["pointerdown", "keydown"]) addEventListener(press, () => this.#keepAwake());
  }

  /**
   * Without `see`, it is only a mirror, and the tracker is not loaded.
   * @param {((seconds: number, width: number, height: number, hand: Sighting) => void) | null} see
   */
  async start(see) {
    this.stop();
    this.#use = new AbortController();
    const { signal } = this.#use;
    if (!navigator.mediaDevices) return this.stop(NO_CAMERA);
    this.#enter("asking");
    try {
      const stream = await navigator.mediaDevices.getUserMedia({
        video: { facingMode: "user", width: 640, height: 480 },
      });
      const release = () => {
        for (const track of stream.getTracks()) track.stop();
      };
      // The page may have been left while the browser was asking.
      if (signal.aborted) return release();
      signal.addEventListener("abort", release);
      for (const track of stream.getTracks()) track.addEventListener("ended", () => this.stop(UNPLUGGED), { signal });
      this.#video.srcObject = stream;
      await this.#video.play();
      signal.throwIfAborted();
    } catch (error) {
      const { name, message } = /** @type {Error} */ (error);
      if (!signal.aborted) this.stop(TROUBLES[name] ?? `The camera could not be started (${message}).`);
      return;
    }
    this.#enter(see ? "loading" : "on");
    this.#keepAwake();
    if (see) this.#track(see, signal).catch(() => signal.aborted || this.#enter("on", NO_TRACKER));
  }

  stop(trouble = "") {
    this.#use.abort();
    clearTimeout(this.#idle);
    this.#video.srcObject = null;
    this.#draw(new Float32Array(), 0, 0);
    this.#enter("off", trouble);
  }

  /** @param {number[]} digits From the thumb, which is 0. */
  light(digits) {
    for (const [digit, line] of this.#digits.entries()) line.classList.toggle("lit", digits.includes(digit));
  }

  /**
   * @param {Camera["stage"]} stage
   * @param {string} trouble
   */
  #enter(stage, trouble = "") {
    if (stage === this.stage && trouble === this.trouble) return;
    [this.stage, this.trouble] = [stage, trouble];
    this.#onChange();
  }

  #keepAwake() {
    clearTimeout(this.#idle);
    if (this.stage !== "off")
      this.#idle = setTimeout(() => this.stop("The camera went off, since it saw no hand."), IDLE);
  }

  /**
   * One picture at a time, so that a slow machine skips frames and never falls behind.
   * @param {NonNullable<Parameters<Camera["start"]>[0]>} see
   * @param {AbortSignal} signal
   */
  async #track(see, signal) {
    let isFirst = true;
    while (!signal.aborted) {
      await new Promise((resume) => this.#video.requestVideoFrameCallback(resume));
      signal.throwIfAborted();
      const [seconds, picture] = [performance.now() / 1000, await createImageBitmap(this.#video)];
      const { width, height } = picture;
      const hand = await this.#tracker.find(picture);
      signal.throwIfAborted();
      this.#enter("on");
      if (hand.points.length) this.#keepAwake();
      // The first picture is as old as the tracker took to load.
      if (!isFirst) {
        this.#draw(hand.points, width, height);
        see(seconds, width, height, hand);
      }
      isFirst = false;
    }
  }

  /**
   * @param {Float32Array} points
   * @param {number} width
   * @param {number} height
   */
  #draw(points, width, height) {
    this.#sketch.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const at = (/** @type {number} */ landmark) =>
      [width, height].map((side, axis) => side * (points[3 * landmark + axis] ?? 0));
    for (const [digit, line] of this.#digits.entries()) {
      line.setAttribute(
        "points",
        points.length ? [1, 2, 3, 4].flatMap((joint) => at(4 * digit + joint)).join(" ") : "",
      );
    }
  }
}

/** What to say while it is not yet at work. */
export const WAITING = {
  off: "",
  asking: "Allow the camera when the browser asks.",
  loading: "Loading the hand tracker…",
  on: "",
};

// Keeps a working canvas under the hand, through lost contexts.

import { byId, make, say } from "./dom.js";

const NO_WEBGL =
  "The hand needs WebGL2, which this browser lacks or has switched off. " +
  "Try an up-to-date Chrome, Edge, Firefox or Safari, with graphics acceleration on. " +
  "Descriptions of the signs and 3D downloads work without it.";
const LOST = "The browser took the graphics away. The hand will be back in a moment; if it is not, reload the page.";
/** Milliseconds. Each failure doubles the wait, and a canvas that outlasts the longest wait starts it afresh. */
const [SHORTEST_WAIT, LONGEST_WAIT] = [250, 16_000];
/** Finer pixels than this cannot be seen, and cost a phone its battery. */
const MAX_DENSITY = 2;

/** It is made at its size, since a browser takes a while to change that. */
function newCanvas() {
  const [{ clientWidth, clientHeight }, density] = [byId("hand"), Math.min(devicePixelRatio, MAX_DENSITY)];
  const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(1, Math.floor(side * density)));
  const canvas = make("canvas", { width, height });
  // The engine brings its own depth and anti-aliasing.
  return canvas.getContext("webgl2", { antialias: false, depth: false }) && canvas;
}

export class Display {
  /** @type {import("../engine/fingerspell.js").Screen | null} */
  #screen = null;
  #wait = SHORTEST_WAIT;
  #openedAt = 0;
  #mayRetry = false;
  #store;
  #module;
  #onDue;

  /**
   * @param {import("./store.js").Store} store
   * @param {() => void} onDue Called when it is time to recover.
   */
  constructor(store, onDue) {
    this.#store = store;
    this.#module = store.module;
    this.#onDue = onDue;
    this.#tell(this.#open() ? "" : NO_WEBGL);
  }

  get works() {
    return this.#screen !== null;
  }

  /** Call it only while the hand is in sight: where contexts are short, a new one is taken from another hand. */
  recover() {
    if (!this.#mayRetry) return;
    this.#mayRetry = false;
    if (this.#open()) this.#tell("");
    else this.#retryLater();
  }

  /**
   * @param {number} width In CSS pixels.
   * @param {number} height
   * @param {(width: number, height: number) => import("../engine/fingerspell.js").CanvasFrame} frame
   */
  draw(width, height, frame) {
    if (this.#module !== this.#store.module) this.#changeModule();
    if (!this.#screen) return;
    const density = Math.min(devicePixelRatio, MAX_DENSITY, this.#screen.longestSide() / Math.max(width, height));
    const drawn = frame(Math.floor(width * density), Math.floor(height * density));
    try {
      this.#screen.draw(drawn);
    } catch (error) {
      console.warn(error);
      this.#lose();
    }
  }

  /** A screen draws only the frames of its own module. */
  #changeModule() {
    this.#module = this.#store.module;
    if (!this.#screen) return;
    this.#screen.free();
    this.#screen = null;
    if (!this.#open()) this.#lose();
  }

  /** A browser may never restore a lost context, so each try has a new canvas. */
  #open() {
    const canvas = newCanvas();
    if (!canvas) return false;
    try {
      const screen = new this.#module.Screen(canvas, this.#store.engine);
      canvas.addEventListener("webglcontextlost", () => this.#screen === screen && this.#lose());
      this.#screen = screen;
    } catch (error) {
      console.warn(error);
      return false;
    }
    this.#openedAt = performance.now();
    byId("hand").replaceChildren(canvas);
    return true;
  }

  #lose() {
    try {
      this.#screen?.free();
    } catch {
      // One that failed in mid-frame cannot be freed.
    }
    this.#screen = null;
    if (performance.now() - this.#openedAt > LONGEST_WAIT) this.#wait = SHORTEST_WAIT;
    this.#tell(LOST);
    this.#retryLater();
  }

  #retryLater() {
    setTimeout(() => {
      this.#mayRetry = true;
      this.#onDue();
    }, this.#wait);
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
  }

  /** @param {string} trouble */
  #tell(trouble) {
    say("trouble", trouble);
    byId("trouble").hidden = !trouble;
  }
}

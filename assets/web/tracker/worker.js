// Finds a hand in each picture that it is sent. It is a classic worker, since the tracker loads itself with scripts.

const scope = /** @type {DedicatedWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The tracker's own way of running in a worker fails, so it is given the little of a page that it uses.
Object.assign(scope, {
  window: scope,
  document: {
    /** @param {string} tag */
    createElement(tag) {
      const script = new EventTarget();
      /** @type {(name: string, value: string) => void} */
      const setAttribute = (name, value) => Object.assign(script, { [name]: value });
      return tag === "canvas" ? new OffscreenCanvas(1, 1) : Object.assign(script, { setAttribute });
    },
    body: {
      /** @param {EventTarget & {src: string}} script */
      appendChild(script) {
        importScripts(script.src);
        script.dispatchEvent(new Event("load"));
      },
    },
  },
});
importScripts("hands.js", "find.js");

// Before version 17, Safari has no WebGL in a worker. The picture then goes back, for a frame to look at.
const canDraw = typeof OffscreenCanvas !== "undefined" && !!new OffscreenCanvas(1, 1).getContext("webgl");

scope.addEventListener("message", async ({ data: picture }) => {
  // biome-ignore lint/correctness/noUndeclaredVariables: find.js declares it
  scope.postMessage(canDraw ? await findHand(picture) : picture, canDraw ? [] : [picture]);
});

// A file that cannot be fetched fails inside the tracker, where nothing would hear of it.
scope.addEventListener("unhandledrejection", ({ reason }) => reportError(reason));

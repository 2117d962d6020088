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
importScripts("hands.js");

const { Hands } = /** @type {typeof import("@mediapipe/hands")} */ (/** @type {unknown} */ (scope));
const tracker = new Hands({ locateFile: (file) => file });
// The full model tells crossed fingers apart. On a machine with no graphics card, the processor is six times as quick.
const options = { maxNumHands: 1, modelComplexity: /** @type {const} */ (1), useCpuInference: true };
tracker.setOptions(options);

tracker.onResults(({ image, multiHandLandmarks, multiHandedness }) => {
  if (image instanceof ImageBitmap) image.close();
  const points = Float32Array.from((multiHandLandmarks?.[0] ?? []).flatMap(({ x, y, z }) => [x, y, z]));
  // It expects a mirrored picture, so its names for the hands are swapped.
  scope.postMessage({ points, isLeft: multiHandedness?.[0]?.label === "Right" });
});

scope.addEventListener("message", async ({ data: picture }) => {
  await tracker.send({ image: picture });
  picture.close();
});

// A file that cannot be fetched fails inside the tracker, where nothing would hear of it.
scope.addEventListener("unhandledrejection", ({ reason }) => reportError(reason));

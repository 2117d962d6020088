// Gives its worker or its frame `findHand`, which takes a picture and closes it. The tracker must be loaded first.

const { Hands } = /** @type {typeof import("@mediapipe/hands")} */ (/** @type {unknown} */ (self));
const tracker = new Hands({ locateFile: (file) => file });
// The full model tells crossed fingers apart. On a machine with no graphics card, the processor is six times as quick.
const options = { maxNumHands: 1, modelComplexity: /** @type {const} */ (1), useCpuInference: true };
tracker.setOptions(options);

/**
 * @param {ImageBitmap} picture
 * @returns {Promise<{points: Float32Array, isLeft: boolean}>}
 */
// biome-ignore lint/correctness/noUnusedVariables: the worker and the page call it
function findHand(picture) {
  return new Promise((resolve, reject) => {
    tracker.onResults(({ image, multiHandLandmarks, multiHandedness }) => {
      if (image instanceof ImageBitmap) image.close();
      const points = Float32Array.from((multiHandLandmarks?.[0] ?? []).flatMap(({ x, y, z }) => [x, y, z]));
      // It expects a mirrored picture, so its names for the hands are swapped.
      resolve({ points, isLeft: multiHandedness?.[0]?.label === "Right" });
    });
    tracker.send({ image: picture }).then(() => picture.close(), reject);
  });
}

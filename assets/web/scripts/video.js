// Encodes video with the browser's own encoder.

const SIDE = 720;
const FPS = 25;
/** H.264 plays in the most programs. Its baseline profile keeps frames in order, which the file's writer needs. */
const CODECS = ["avc1.42001f", "vp09.00.31.08"];
/** Frames that may wait for the encoder, which bounds memory. */
const WAITING = 8;

/** @param {string} codec */
function configuration(codec) {
  const avc = { format: /** @type {const} */ ("annexb") };
  return { codec, width: SIDE, height: SIDE, framerate: FPS, bitrate: 3_000_000, avc };
}

async function findCodec() {
  if (typeof VideoEncoder === "undefined") {
    throw new Error(isSecureContext ? "this browser has no video encoder; try a GIF" : "video needs the page on HTTPS");
  }
  for (const codec of CODECS) {
    if ((await VideoEncoder.isConfigSupported(configuration(codec))).supported) return codec;
  }
  throw new Error("this browser encodes neither H.264 nor VP9; try a GIF");
}

/**
 * The chosen text as an MP4 file.
 * @param {import("./exports-module.js").Exports} module
 * @param {import("../exports/fingerspell.js").OffscreenRenderer} renderer
 * @param {string} settings
 * @param {import("./jobs.js").Pause} pause
 */
export async function video(module, renderer, settings, pause) {
  const codec = await findCodec();
  /** @type {EncodedVideoChunk[]} */
  const chunks = [];
  const encoder = new VideoEncoder({ output: (chunk) => chunks.push(chunk), error: console.warn });
  encoder.configure(configuration(codec));
  let count = 0;
  /** @type {(pixels: Uint8Array, frames: number) => void} */
  const encode = (pixels, frames) => {
    for (const last = count + frames; count < last; count++) {
      const timing = { timestamp: (1e6 * count) / FPS, duration: 1e6 / FPS };
      const frame = new VideoFrame(pixels, { format: "RGBX", codedWidth: SIDE, codedHeight: SIDE, ...timing });
      encoder.encode(frame, { keyFrame: count % (2 * FPS) === 0 });
      frame.close();
    }
  };
  try {
    await renderer.frames(settings, SIDE, FPS, encode, async (/** @type {number} */ share) => {
      do await pause(share);
      while (encoder.encodeQueueSize > WAITING);
    });
    await encoder.flush();
  } finally {
    if (encoder.state !== "closed") encoder.close();
  }
  const file = new module.Mp4(codec, SIDE, FPS);
  for (const chunk of chunks) {
    const bytes = new Uint8Array(chunk.byteLength);
    chunk.copyTo(bytes);
    file.add(chunk.timestamp / 1e6, bytes, chunk.type === "key");
  }
  return file.finish();
}

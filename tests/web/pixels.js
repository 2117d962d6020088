// Looks at pictures, with Chromium's own decoders.

import assert from "node:assert/strict";
import { eventually } from "./visitor.js";

/** A PNG's or a GIF's frame at `seconds`, as RGBA, with the file's count of frames and its length. */
export async function decode(page, bytes, type = "image/png", seconds = 0) {
  const read = async ([base64, type, seconds]) => {
    const decoder = new ImageDecoder({ data: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)), type });
    await decoder.tracks.ready;
    const found = { frames: decoder.tracks.selectedTrack.frameCount, length: 0 };
    for (let frameIndex = 0; frameIndex < found.frames; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      if (found.length <= seconds) {
        const [width, height] = [image.displayWidth, image.displayHeight];
        const pen = new OffscreenCanvas(width, height).getContext("2d");
        pen.drawImage(image, 0, 0);
        Object.assign(found, { width, height, rgba: new Uint8Array(pen.getImageData(0, 0, width, height).data) });
      }
      found.length += (image.duration ?? 0) / 1e6;
      image.close();
    }
    const rows = Array.from({ length: found.height }, (_, row) => 4 * row * found.width);
    const text = rows.map((start) => String.fromCharCode(...found.rgba.subarray(start, start + 4 * found.width)));
    return { ...found, rgba: btoa(text.join("")) };
  };
  const picture = await page.evaluate(read, [bytes.toString("base64"), type, seconds]);
  return { ...picture, rgba: Buffer.from(picture.rgba, "base64") };
}

/** The canvas as it shows, with nothing that lies over it. */
export async function hand(page) {
  const show = (visibility) =>
    page.locator("#stage > :not(#hand)").evaluateAll((parts, visibility) => {
      for (const part of parts) part.style.visibility = visibility;
    }, visibility);
  await show("hidden");
  const screenshot = await page.locator("#hand").screenshot();
  await show("");
  return decode(page, screenshot);
}

/** The hand's picture, once it has stopped changing and is one of which `isWanted` holds. */
export function stillHand(page, isWanted = () => true) {
  return eventually(async () => {
    const [before, now] = [await hand(page), await hand(page)];
    assert.ok(difference(before, now) === 0 && isWanted(now));
    return now;
  });
}

/** The share of pixels that plainly differ. */
export function difference(a, b) {
  if (a.width !== b.width || a.height !== b.height) throw new Error(`${a.width}x${a.height}, ${b.width}x${b.height}`);
  return share(a, (at) => [0, 1, 2].some((channel) => Math.abs(a.rgba[at + channel] - b.rgba[at + channel]) > 32));
}

/** The share of pixels that are the colour of skin. */
export function skin(picture) {
  return share(picture, (at) => picture.rgba[at] > picture.rgba[at + 2] + 25);
}

function share({ rgba }, counts) {
  let count = 0;
  for (let at = 0; at < rgba.length; at += 4) count += counts(at);
  return count / (rgba.length / 4);
}

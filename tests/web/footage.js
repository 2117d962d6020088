// Our own rendered hand, as a video that Chromium takes for its camera.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { launch, native } from "./harness.js";

/** A Chromium whose camera shows `text` spelled at `speed` letters a second, over and over. Its files go into `folder`. */
export function withCamera(folder, text, speed, ...flags) {
  const [clip, video] = ["mp4", "y4m"].map((extension) => join(folder, `${text}.${extension}`));
  const picture = ["--size", "640x480", "--fps", "10", "--no-caption", "--quality", "medium"];
  native("export", text, "-o", clip, "--speed", String(speed), ...picture, ...flags);
  execFileSync("ffmpeg", ["-loglevel", "error", "-y", "-i", clip, "-pix_fmt", "yuv420p", video]);
  return launch(...FAKE_CAMERA, `--use-file-for-fake-video-capture=${video}`);
}

export const FAKE_CAMERA = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"];

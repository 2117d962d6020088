// The page while it tracks and marks a video of our own hand.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withCamera } from "../../tests/web/footage.js";
import { ROOT, SITE, serve } from "../../tests/web/harness.js";

const SECONDS = 40;
/** The second has the most signs. */
const WORDS = { asl: "jumpinglazyfoxes", jsl: "ありがとうございます" };

const host = await serve({ "/site/": SITE, "/bench/": join(ROOT, "benches/web") });
const folder = mkdtempSync(join(tmpdir(), "fingerspell-camera-"));
for (const [alphabet, word] of Object.entries(WORDS)) {
  const browser = await withCamera(folder, word, 0.35, "--alphabet", alphabet);
  const page = await browser.newPage();
  await page.goto(`${host.origin}/site/?page=make&alphabet=${alphabet}&words=${word.repeat(2)}`);
  await page.locator("#caption .lit").waitFor();
  await page.evaluate(async () => {
    const { prototype } = (await import("/site/engine/fingerspell.js")).Engine;
    const { see } = prototype;
    window.times = [];
    prototype.see = function (...given) {
      const [start, answer] = [performance.now(), see.apply(this, given)];
      window.times.push(performance.now() - start);
      return answer;
    };
  });
  const start = performance.now();
  await page.getByRole("button", { name: "Turn on the camera" }).click();
  await page.waitForFunction(() => window.times.length, null, { timeout: 120_000 });
  const wait = (performance.now() - start) / 1000;
  await page.evaluate(async () => (await import("/bench/stalls.js")).watch());
  await page.waitForTimeout(1000 * SECONDS);
  const [times, stall] = await page.evaluate(async () => [window.times, (await import("/bench/stalls.js")).longest]);
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  console.log(
    `${alphabet}: first frame marked after ${wait.toFixed(1)} s; ${(times.length / SECONDS).toFixed(1)} frames a second;`,
    `marking ${mean.toFixed(2)} ms a frame, at most ${Math.max(...times).toFixed(1)};`,
    `longest stall ${stall.toFixed(0)} ms`,
  );
  await browser.close();
}
rmSync(folder, { recursive: true });
host.close();

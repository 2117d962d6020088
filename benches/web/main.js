// The page's frames against three.js playing the exported .glb, in one Chromium; then its size and its waits.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, ROOT, SITE, serve } from "../../tests/web/harness.js";
import { gzippedSize } from "../../tests/web/size.js";

const SIZES = [
  [512, 512],
  [1280, 720],
];
const ROUNDS = 5;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const host = await serve({
  "/site/": SITE,
  "/bare/scripts/boot.js": () => readFileSync(join(ROOT, "benches/web/bare.js")),
  "/bare/": SITE,
  "/three/": join(ROOT, "tests/web/node_modules/three"),
  "/bench/": join(ROOT, "benches/web"),
});
const browser = await launch();
console.log(`Chromium ${browser.version()}, medians of ${ROUNDS} rounds`);

for (const size of SIZES) {
  const page = await browser.newPage();
  await page.goto(`${host.origin}/bench/`);
  const results = await page.evaluate(async (given) => (await import("./frames.js")).race(...given), [size, ROUNDS]);
  console.log(`\nMilliseconds a frame while the hand moves, at ${size.join("x")}`);
  for (const { name, times, coverage, triangles } of results) {
    const ratio = median(times.map((time, round) => results[0].times[round] / time));
    const figures = `${median(times).toFixed(1)} ms, the page takes ${ratio.toFixed(2)} of it`;
    console.log(`  ${name}: ${figures} (${triangles} triangles cover ${(100 * coverage).toFixed(1)}%)`);
  }
  await page.close();
}

const waits = { "From asking for the page to its first frame": [], "A GIF of “fingerspelling”": [], "Its .glb": [] };
const [stalls, floors] = [[], []];
let firstBytes;
for (let round = 0; round < ROUNDS; round++) {
  const bare = await browser.newPage();
  const began = performance.now();
  await bare.goto(`${host.origin}/bare/`);
  await bare.locator("#caption .lit").waitFor();
  floors.push(performance.now() - began);
  await bare.close();

  const page = await browser.newPage({ reducedMotion: "reduce" });
  const download = (name) => Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  const load = async () => {
    await page.goto(`${host.origin}/site/?text=fingerspelling&speed=1.7`);
    await page.locator("#caption .lit").waitFor();
  };
  for (const [index, step] of [load, () => download("GIF"), () => download("3D")].entries()) {
    host.served.clear();
    const start = performance.now();
    await step();
    Object.values(waits)[index].push(performance.now() - start);
    firstBytes ??= gzippedSize(host.served);
    if (index === 0) await page.evaluate(async () => (await import("/bench/stalls.js")).watch());
  }
  stalls.push(await page.evaluate(async () => (await import("/bench/stalls.js")).longest));
  await page.close();
}
console.log();
for (const [name, times] of Object.entries(waits)) console.log(`${name}: ${(median(times) / 1000).toFixed(2)} s`);
console.log(`The same page with no engine, to a cleared canvas: ${(median(floors) / 1000).toFixed(2)} s`);
console.log(`The page's longest stall while it makes them: ${median(stalls).toFixed(0)} ms`);
console.log(`Fetched before the first frame, gzipped: ${(firstBytes / 1e6).toFixed(2)} MB`);

await browser.close();
host.close();

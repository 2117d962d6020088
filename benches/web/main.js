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
    console.log(`  ${name}: ${figures} (${triangles} triangles are sent, and cover ${(100 * coverage).toFixed(1)}%)`);
  }
  const [own, peer] = [/quality=high/, /three.js, anti/].map((name) => results.find((it) => name.test(it.name)).times);
  const ratio = median(own.map((time, round) => time / peer[round]));
  console.log(`  On the same mesh, both anti-aliased, the page takes ${ratio.toFixed(2)} of three.js's time`);
  await page.close();
}

/** Milliseconds until the browser shows the caption, which comes in one frame with the hand. */
async function firstFrame(page, link) {
  await page.addInitScript(() => {
    const mark = () => {
      for (const part of document.querySelectorAll("#caption, #caption *"))
        part.setAttribute("elementtiming", "caption");
    };
    new MutationObserver(mark).observe(document, { subtree: true, childList: true });
    window.shown = new Promise((resolve) => {
      new PerformanceObserver((list) => resolve(list.getEntries()[0].renderTime)).observe({ type: "element" });
    });
  });
  await page.goto(`${host.origin}/${link}`, { waitUntil: "commit" });
  return page.evaluate(() => window.shown);
}

const waits = { "A GIF of “fingerspelling”": [], "Its .glb": [] };
const [stalls, firsts, floors] = [[], [], []];
let firstBytes;
for (let round = 0; round < ROUNDS; round++) {
  const bare = await browser.newPage();
  floors.push(await firstFrame(bare, "bare/"));
  await bare.close();

  host.served.clear();
  const page = await browser.newPage({ reducedMotion: "reduce" });
  firsts.push(await firstFrame(page, "site/?text=fingerspelling&speed=1.7"));
  firstBytes ??= gzippedSize(host.served);
  await page.evaluate(async () => (await import("/bench/stalls.js")).watch());
  for (const [index, name] of ["GIF", "3D"].entries()) {
    const start = performance.now();
    await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
    Object.values(waits)[index].push(performance.now() - start);
  }
  stalls.push(await page.evaluate(async () => (await import("/bench/stalls.js")).longest));
  await page.close();
}
console.log();
const all = { "From asking for the page to its first frame": firsts, "The same with no engine": floors, ...waits };
for (const [name, times] of Object.entries(all)) console.log(`${name}: ${(median(times) / 1000).toFixed(2)} s`);
console.log(`The page's longest stall while it makes them: ${median(stalls).toFixed(0)} ms`);
console.log(`Fetched before the first frame, gzipped: ${(firstBytes / 1e6).toFixed(2)} MB`);

await browser.close();
host.close();

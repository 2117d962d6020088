// Practice before the camera, and a teacher showing a sign, with a video of our own hand as the camera.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { FAKE_CAMERA, withCamera } from "./footage.js";
import { launch } from "./harness.js";
import { hand } from "./pixels.js";
import { arrive, download, eventually, fixture, HOME, host, open, press, scratched, shows, visit } from "./visitor.js";

const folder = mkdtempSync(join(tmpdir(), "fingerspell-camera-"));
const browsers = [];
after(async () => {
  await Promise.all(browsers.map((browser) => browser.close()));
  rmSync(folder, { recursive: true });
});

/** Keeps every track that the camera has given, to see that each is stopped. */
function keepTracks() {
  // A new tab is blank at first, and has no camera.
  if (!navigator.mediaDevices) return;
  const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.tracks = [];
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    if (window.refusal) throw new DOMException("", window.refusal);
    const stream = await ask(wanted);
    window.tracks.push(...stream.getTracks());
    return stream;
  };
}

const liveTracks = (page) => page.evaluate(() => window.tracks.filter((track) => track.readyState === "live").length);
const isOff = (page) => eventually(async () => assert.equal(await liveTracks(page), 0));

async function sitBefore(t, browser, link) {
  browsers.push(browser);
  const context = await arrive(t, { using: browser, prepare: keepTracks, viewport: { width: 900, height: 600 } });
  // The tracker is slow on a busy machine, and the video must come round again.
  context.setDefaultTimeout(150_000);
  const requests = [];
  context.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  return [await open(context, link), requests];
}

async function ask(page, word) {
  await page.getByRole("textbox", { name: "A word of your own" }).fill(word);
  await press(page, "Spell it");
}

test("a right letter is accepted, a wrong one is told what to change, and nothing leaves the site", async (t) => {
  const [page, requests] = await sitBefore(t, await withCamera(folder, "A", 0.25, "--no-neutral"), "?page=practise");
  await press(page, /^Make the signs yourself/);
  await ask(page, "asa");
  await shows(page, "#camera-notice", "No picture leaves this device");
  assert.deepEqual(
    [await liveTracks(page), [...host.served.keys()].filter((path) => /\/tracker\//.test(path))],
    [0, []],
  );

  await press(page, "Turn on the camera");
  await shows(page, "#make-last", "A is right.");
  await shows(page, "#make-message", "Put your thumb across the front of your fingers; this looks like A.");
  assert.equal(await page.locator("#mirror polyline.lit[points*=' ']").count(), 1);
  await eventually(async () => assert.ok(bluePixels(await hand(page)) > 100));
  await press(page, "Skip");
  await shows(page, "#make-headline", "You made 2 of 3");
  await isOff(page);

  assert.ok(requests.some((request) => request.endsWith("tracker/hand_landmark_full.tflite")));
  assert.deepEqual(
    requests.filter((request) => !request.startsWith(`GET ${HOME}`)),
    [],
  );
  assert.match(await (await page.request.get(`${HOME}tracker/LICENSE.txt`)).text(), /MediaPipe[\s\S]*Apache License/);
  const stored = await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  assert.ok(stored.length < 4000 && stored.includes("made"), stored);

  await press(page, "Progress");
  await shows(page, "#made", "2 of 3 signs made right");
  await press(page, "Make these");
  await shows(page, "#make-headline", "Make S");
});

function bluePixels({ rgba }) {
  return rgba.filter((red, at) => at % 4 === 0 && rgba[at + 2] > red + 40).length;
}

test("a left hand spells a word through, with its double letter", async (t) => {
  const [page] = await sitBefore(t, await withCamera(folder, "will", 0.25, "--hand", "left"), "?page=make");
  await ask(page, "will");
  await press(page, "Turn on the camera");
  await shows(page, "#make-headline", "You made 4 of 4");
  await shows(page, "#view-name", "Left hand");
});

test("a camera that is refused, missing, busy or unplugged is told plainly, and is off when it is not in use", async (t) => {
  const [page, requests] = await sitBefore(t, await launch(...FAKE_CAMERA), "?page=make&alphabet=bsl&words=bat");
  await shows(page, "#make-message", "takes two hands, so it is not marked");
  for (const [refusal, message] of [
    ["NotAllowedError", "The camera was refused"],
    ["NotFoundError", "No camera was found"],
    ["NotReadableError", "The camera is busy"],
  ]) {
    await page.evaluate((name) => Object.assign(window, { refusal: name }) && 0, refusal);
    await press(page, "Turn on the camera");
    await shows(page, "#camera-trouble", message);
  }
  await press(page, "Next");
  await shows(page, "#make-headline", "Spell “bat”: A");
  await page.evaluate(() => delete window.refusal);

  const hide = () => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;
  };
  for (const [stop, message] of [
    [() => page.evaluate(() => window.tracks.at(-1).dispatchEvent(new Event("ended"))), "was unplugged"],
    [() => page.evaluate(hide), "out of sight"],
    [() => press(page, "Camera off")],
    [() => press(page, "Spell")],
  ]) {
    await press(page, "Turn on the camera");
    await page.waitForFunction(() => document.querySelector("#mirror video").currentTime > 0);
    assert.equal(await liveTracks(page), 1);
    await stop();
    await isOff(page);
    if (message) await shows(page, "#camera-trouble", message);
  }
  assert.deepEqual(
    requests.filter((request) => request.includes("/tracker/")),
    [],
    "a mirror alone needs no tracker",
  );
});

test("a tracker that cannot be fetched leaves the mirror, and says so", async (t) => {
  const browser = await launch(...FAKE_CAMERA);
  browsers.push(browser);
  const context = await arrive(t, { using: browser, serviceWorkers: "block" });
  await context.route("**/tracker/worker.js", (route) => route.abort());
  const page = await open(context, "?page=make");
  await press(page, "Turn on the camera");
  await shows(page, "#make-message", "The hand tracker could not run");
  await press(page, "Skip");
  await shows(page, "#make-place", "2 of 10");
});

test("a teacher shows a sign to the camera, sees the draft and keeps it", async (t) => {
  const [page] = await sitBefore(t, await withCamera(folder, "Y", 0.25, "--no-neutral"), "?page=teach");
  await page.getByRole("radio", { name: "Your signs" }).click();
  await page.getByRole("textbox", { name: "Its letter", exact: true }).fill("e");
  await press(page, "Show it to the camera");
  await shows(page, "#drafts", "E, from the side");
  await isOff(page);
  await press(page, "Use it");
  await shows(page, "#signs-in-use", "E");
  const { joints } = JSON.parse((await download(page, "Download my signs for the desktop program")).bytes).signs.E;
  assert.ok(joints.middle_mcp.flex > 65 && (joints.little_pip?.flex ?? 0) < 25, JSON.stringify(joints));

  page.once("dialog", (dialog) => dialog.dismiss());
  await press(page, "Go back to the built-in signs");
  await shows(page, "#signs-in-use", "way: E");
});

test("a teacher begins a new alphabet from a file of landmarks", async (t) => {
  const page = await visit(t, "?page=teach");
  await page.getByRole("radio", { name: "Your signs" }).click();
  await page.locator("#shown-file").setInputFiles(scratched("tries.json", fixture("attempts-v1.json")));
  await shows(page, "#shown-status", "attempt 4: shows no clear hand");
  await page.getByRole("textbox", { name: "To begin a new alphabet" }).fill("<b>Ours</b>");
  await page.locator("#shown-file").setInputFiles(scratched("shown.json", null, "export", "BL", "-o"));
  await shows(page, "#drafts", "L, from the front");
  await press(page, "Use it");
  await shows(page, "#open-picker", "<b>Ours</b>");
});

// The page's main jobs in WebKit, the engine of Safari. The slow suite runs it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { native, ROOT, SITE, serve } from "../harness.js";
import { browse, eventually } from "./driver.js";

const scratch = mkdtempSync(join(tmpdir(), "fingerspell-webkit-"));
const host = await serve({ "/scratch/": scratch, "/": SITE });
after(() => {
  host.close();
  rmSync(scratch, { recursive: true });
});

const ENTER = "\ue007";
const isSkin = (red, _, blue) => red > blue + 25;

async function visit(t, link) {
  const page = await browse(t);
  await page.open(`${host.origin}/${link}`);
  return page;
}

/** What a program prints of these `bytes`. `FILE` among its `args` stands for them. */
function read(bytes, program, ...args) {
  const file = join(scratch, "download");
  writeFileSync(file, bytes);
  const given = args.map((arg) => (arg === "FILE" ? file : arg));
  return execFileSync(program, given, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
}

function framesOf(bytes) {
  const entries = ["-count_frames", "-show_entries", "stream=nb_read_frames", "-of", "csv=p=0"];
  return Number.parseInt(read(bytes, "ffprobe", ...entries, "FILE"), 10);
}

test("it spells what is typed, and its downloads are the program's", async (t) => {
  const page = await visit(t, "?text=l&speed=4&manner=careful");
  await page.type("#text", "y");
  await page.shows("#caption", /^ly$/);
  assert.ok((await page.share("#hand", isSkin)) > 0.03);
  const program = (name, ...args) => {
    native("export", "ly", "--speed", "4", ...args, "-o", join(scratch, name));
    return readFileSync(join(scratch, name));
  };
  assert.equal(framesOf(await page.download("[value=gif]")), framesOf(program("a.gif")));
  assert.equal((await page.download("[value=glb]")).toString("latin1", 0, 4), "glTF");
  const [own, wanted] = [await page.download("[value=json]"), program("a.json")].map((bytes) =>
    JSON.parse(bytes).frames.flat(2),
  );
  assert.ok(own.length === wanted.length && own.every((metres, at) => Math.abs(metres - wanted[at]) < 0.001));
  assert.equal(framesOf(await page.download("[value=mp4]")), framesOf(program("a.mp4", "--size", "64")));
});

test("another alphabet is fetched and pictured, with its arrows, and two hands show", async (t) => {
  const page = await visit(t, "?page=alphabet&alphabet=dgs");
  const counts = () => {
    const canvas = document.querySelectorAll("#signs canvas")[9];
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const redder = Array.from({ length: data.length / 4 }, (_, at) => data[4 * at] - data[4 * at + 2]);
    return [redder.filter((by) => by > 25).length, redder.filter((by) => by < -120).length];
  };
  await eventually(async () => {
    const [skin, arrow] = await page.run(counts);
    assert.ok(skin > 1000 && arrow > 20, `J has ${skin} pixels of skin and ${arrow} of its arrow`);
  });
  await page.open(`${host.origin}/?alphabet=bsl&text=a`);
  await eventually(async () => assert.ok((await page.share("#hand", isSkin)) > 0.05));
});

test("a drill is marked, and its progress outlasts the page", async (t) => {
  const page = await visit(t, "?words=elk&speed=4");
  await page.click("#go-on");
  await page.type("#answer", `elk${ENTER}`);
  await page.shows("#verdict", /Right: elk/);
  await page.open(`${host.origin}/?page=progress`);
  await page.shows("#totals", /1 of 1/);
});

test("a spreadsheet becomes handouts and homework, which reaches the gradebook", async (t) => {
  const page = await visit(t, "?page=teach");
  await page.type("#list-file", join(ROOT, "tests/fixtures/lists/year.xlsx"));
  await page.click('[aria-label="Ask FALSE"]');
  assert.match(read(await page.download("[value=worksheet]"), "pdftotext", "FILE", "-"), /ice cream/);
  await page.type("[name=class-speed]", "\ue010");
  assert.match(read(await page.download("[value=deck]"), "unzip", "-p", "FILE", "collection.anki2"), /^SQLite/);
  await page.type("#list-title", "Week 3");
  await page.press("Assignment");
  await page.press("Copy the assignment's link");
  await page.open(await page.value("#set-link-text"));
  await page.type("#assignment-start input", `Ana${ENTER}`);
  for (const word of [1, 2, 3]) {
    await page.shows("#drill-place", new RegExp(`Word ${word} of 3`));
    await page.type("#answer", `elk${ENTER}`);
    await page.shows("#verdict", /: /);
    await page.click("#go-on");
  }
  await page.click("#copy-code");
  const code = await page.value("#code-text");
  await page.open(`${host.origin}/?page=teach`);
  await page.press("Gradebook");
  await page.type("#codes", code);
  await page.press("Add the codes");
  await page.shows("#book-status", /1 learner, 3 answers/);
});

test("the tracker finds a hand, and its letter is marked", async (t) => {
  const picture = ["--size", "640x480", "--fps", "5", "--no-caption", "--no-neutral"];
  native("export", "l", "--speed", "0.25", ...picture, "-o", join(scratch, "l.webm"));
  const page = await visit(t, "?page=make");
  // This WebKit has no made-up camera, so a video plays in its place.
  await page.run(() => {
    const getUserMedia = async () => ({ getTracks: () => [] });
    Object.defineProperty(navigator, "mediaDevices", { value: { getUserMedia } });
    Object.defineProperty(HTMLMediaElement.prototype, "srcObject", {
      set(stream) {
        if (stream) Object.assign(this, { loop: true, src: "/scratch/l.webm" });
      },
    });
  });
  await page.type("#own-word", `la${ENTER}`);
  await page.click("#camera-on");
  await page.shows("#make-last", /L is right/);
});

// The files that the page makes, against the native program's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import { decode, difference, skin } from "./pixels.js";
import { download, exported, inSettings, press, shows, visit } from "./visitor.js";

/** Every sign after every other. */
function everyPair(signs) {
  return signs.flatMap((first, at) => [first, ...signs.slice(at + 1).flatMap((second) => [first, second])]).join("");
}

async function assertLikeNative(page, bytes, ...args) {
  const files = [bytes, exported("native.gif", ...args)];
  for (const seconds of [0.15, 0.45, 0.9]) {
    const [ours, theirs] = [
      await decode(page, files[0], "image/gif", seconds),
      await decode(page, files[1], "image/gif", seconds),
    ];
    assert.deepEqual([ours.width, ours.height, ours.frames, ours.length], [512, 512, theirs.frames, theirs.length]);
    assert.ok(skin(ours) > 0.05 && difference(ours, theirs) < 0.003, `at ${seconds} s`);
  }
}

test("a GIF decodes and shows what the native one does", async (t) => {
  const page = await visit(t, "?text=Hi!&hand=left&tone=tan", { colorScheme: "dark" });
  const { name, bytes } = await download(page, "GIF");
  assert.equal(name, "hi.gif");
  await assertLikeNative(page, bytes, "Hi!", "--hand=left", "--tone=tan");
});

test("a GIF has the page's manner, signer and motion blur", async (t) => {
  const page = await visit(t, "?text=Hi&speed=4&signer=3&manner=auto");
  await inSettings(page, () => page.getByLabel("Motion blur in a GIF").check());
  const { bytes } = await download(page, "GIF");
  await assertLikeNative(page, bytes, "Hi", "--speed=4", "--manner=fluent", "--signer=3", "--motion-blur");
});

test("a GIF is drawn off the page's thread, which types on and can cancel it", async (t) => {
  const prepare = () => {
    WebGL2RenderingContext.prototype.getBufferSubData = () => {
      throw new Error("the page read a frame back itself");
    };
  };
  const page = await visit(t, `?text=${"long ".repeat(90)}`, { prepare, reducedMotion: "reduce" });
  await press(page, "GIF");
  await page.waitForFunction(() => document.getElementById("download-made").value > 0);
  await page.getByLabel("Text to spell").fill("a");
  await shows(page, "#caption", /^a$/);
  await press(page, "Cancel");
  await shows(page, "#download-status", "Canceled");
  assert.equal((await download(page, "GIF")).name, "a.gif");
});

test("where no worker starts, the page draws the GIF itself", async (t) => {
  const page = await visit(t, "?text=hi", { prepare: () => delete window.Worker });
  await assertLikeNative(page, (await download(page, "GIF")).bytes, "hi");
});

test("a glTF file loads in three.js, with a skin and the whole clip", async (t) => {
  const page = await visit(t, "?text=jazz");
  const { name, bytes } = await download(page, "3D (glTF)");
  const load = (bytes) => new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, "");
  const [ours, theirs] = [await load(bytes), await load(exported("jazz.glb", "jazz"))];
  const outline = ({ scene, animations: [clip] }) => [
    scene.getObjectByProperty("type", "SkinnedMesh").skeleton.bones.map((bone) => bone.name),
    clip.name,
    clip.duration,
  ];
  assert.equal(name, "jazz.glb");
  assert.deepEqual(outline(ours), outline(theirs));
});

test("with nothing to spell, there is no file and a reason", async (t) => {
  const page = await visit(t, "?text=...");
  await press(page, "GIF");
  await shows(page, "#download-status", "nothing to spell");
});

test("the landmarks are the native program's within 0.1 mm, and another signer's within 2", async (t) => {
  const page = await visit(t, "", { reducedMotion: "reduce" });
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const cases = [
    ...everyPair([...letters, ..."0123456789"])
      .match(/.{1,450}/g)
      .map((text) => [text, { speed: 2 }]),
    ["The quick brown fox jumps over 12 lazy dogs. Pizza, 2000!", { speed: 6, hand: "left" }],
    ["Martin Olivia Kimberly Dean Jazz", { speed: 5, manner: "fluent" }],
    ["Martin Olivia Kimberly Dean Jazz", { speed: 3, manner: "auto", signer: 4 }],
    ["10 11 12 13 14 15 16 17 18 19 20", { speed: 0.75, numbers: "count" }],
    [`Schöne Grüße, Bär ${letters.join("")}`, { alphabet: "dgs" }],
  ];
  for (const [text, options] of cases) {
    let furthest = 0;
    await page.goto(new URL(`?${new URLSearchParams({ text, ...options })}`, page.url()).href);
    const ours = JSON.parse((await download(page, "Landmarks")).bytes);
    const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
    const theirs = JSON.parse(exported("native.json", text, ...flags));
    assert.deepEqual({ ...ours, frames: ours.frames.length }, { ...theirs, frames: theirs.frames.length });
    const others = theirs.frames.flat();
    for (const [index, point] of ours.frames.flat().entries()) {
      furthest = Math.max(furthest, Math.hypot(...point.map((value, axis) => value - others[index][axis])));
    }
    // Signs are solved again for a signer's hand, and where the solver stops depends on the last bits of a sine.
    assert.ok(furthest < (options.signer ? 2e-3 : 1e-4), `${1000 * furthest} mm away with ${flags}`);
  }
});

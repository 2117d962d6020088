// A visitor's own character, on the page.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./harness.js";
import { decode, hand } from "./pixels.js";
import { download, eventually, inSettings, press, scratched, shows, visit } from "./visitor.js";

const AVATAR = join(ROOT, "tests/fixtures/scenes/avatar.vrm");

/** The shares of a picture that have the avatar's green skin, and its pink shirt. */
function shares({ rgba }) {
  const share = (test) => (4 * rgba.filter((red, at) => at % 4 === 0 && test(red, rgba[at + 1])).length) / rgba.length;
  return [share((red, green) => green > red + 40), share((red, green) => red > green + 70)];
}

function pick(page, file, status = "avatar.vrm is spelling") {
  return inSettings(page, async () => {
    await page.getByLabel("Your own character").setInputFiles(file);
    await shows(page, "#character-status", status);
  });
}

test("a character spells in its own texture, whole and close, is downloaded whole, and can be put away", async (t) => {
  const page = await visit(t, "?text=b&speed=3&hand=left", { reducedMotion: "reduce" });
  await pick(page, scratched("notes.glb", "not a figure"), "is not X3D, VRML97 or glTF 2");
  await pick(page, AVATAR);
  await eventually(async () => assert.ok(shares(await hand(page)).every((share) => share > 0.02)));
  await shows(page, "#caption", /^b$/);
  await shows(page, "#view-name", "Left hand");
  const [whole] = shares(await hand(page));
  await inSettings(page, () => page.getByLabel("Close on the hand").check());
  await eventually(async () => assert.ok(shares(await hand(page))[0] > 1.5 * whole));

  assert.ok(shares(await decode(page, (await download(page, "GIF")).bytes, "image/gif", 0.3))[0] > 0.05);
  const { bytes } = await download(page, "3D (glTF)");
  const { extensions, animations } = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
  assert.deepEqual([Object.keys(extensions), animations.map(({ name }) => name)], [["VRMC_vrm"], ["Nod", "B"]]);
  assert.ok((await download(page, "VRM animation")).bytes.includes("VRMC_vrm_animation"));

  await inSettings(page, () => press(page, "The usual hand"));
  await eventually(async () => assert.equal(shares(await hand(page))[0], 0));
});

test("its letters are pictured too, in an alphabet that had to be fetched", async (t) => {
  const page = await visit(t, "?text=a&alphabet=lsf", { reducedMotion: "reduce" });
  await pick(page, AVATAR);
  await page.locator("#pages").getByRole("button", { name: "Alphabet" }).click();
  await page.waitForFunction(() => {
    const canvas = document.querySelector("#signs canvas");
    const rgba = canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    return rgba.filter((red, at) => at % 4 === 0 && rgba[at + 1] > red + 40).length > 200;
  });
});

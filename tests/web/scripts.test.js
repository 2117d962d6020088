// Scripts other than Latin, on the screen and in downloads, in fonts that are fetched only when they are needed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { SITE } from "./harness.js";
import { decode, difference } from "./pixels.js";
import { teach } from "./teacher.js";
import { arrive, download, eventually, exported, open, press, scratched, shows, tool } from "./visitor.js";

/** A visitor with no service worker between it and the host, and the fonts that it has asked for. */
async function watched(t) {
  const [context, fonts] = [await arrive(t, { serviceWorkers: "block", reducedMotion: "reduce" }), new Set()];
  context.on("request", (request) => {
    const name = /\/fonts\/(.*)\/font.woff2/.exec(request.url())?.[1];
    if (name) fonts.add(name);
  });
  return { context, fonts };
}

/** Where the middle of what is lit lies, from 0 at the caption's left to 1 at its right. */
async function litAt(page) {
  const [whole, lit] = [
    await page.locator("#caption").boundingBox(),
    await page.locator("#caption .lit").boundingBox(),
  ];
  return (lit.x + lit.width / 2 - whole.x) / whole.width;
}

test("Latin needs no font, and its caption is as it was typed", async (t) => {
  const { context, fonts } = await watched(t);
  const page = await open(context, `?text=${encodeURIComponent("Zoe\u0308, Straße!")}`);
  await shows(page, "#caption", /^Zoë, Straße!$/);
  await page.evaluate(() => document.fonts.ready);
  assert.deepEqual([...fonts], []);
  assert.doesNotMatch(readFileSync(join(SITE, "contents.txt"), "utf8"), /woff2/);
});

test("a caption runs its script's way in that script's font, and tells a syllable's letters apart", async (t) => {
  for (const [alphabet, word, script, first, letter] of [
    ["arsl", "مدرسة", "arabic", "م", ""],
    ["jsl", "ガラス", "japanese", "ガ", ""],
    ["ksl", "학교", "korean", "학", "ㅎ"],
  ]) {
    const { context, fonts } = await watched(t);
    const page = await open(context, `?alphabet=${alphabet}&text=${encodeURIComponent(word.normalize("NFD"))}`);
    await shows(page, "#caption .lit", first);
    assert.equal(await page.locator("#caption").textContent(), word);
    assert.equal(await page.locator("#caption").getAttribute("data-letter"), letter);
    assert.equal((await litAt(page)) > 0.5, script === "arabic");
    assert.equal(
      await page.getByLabel("Text to spell").evaluate((field) => field.matches(":dir(rtl)")),
      script === "arabic",
    );
    await eventually(() => assert.ok(fonts.size > 0));
    assert.ok(
      [...fonts].every((name) => name.startsWith(script)),
      [...fonts].join(),
    );
    // Kana need only a slice of their font.
    assert.ok(!fonts.has("japanese-400") && !fonts.has("japanese-700"));
  }
});

test("a GIF has its caption in a font that is fetched for it, and says so if that fails", async (t) => {
  const { context } = await watched(t);
  await context.route("**/*.woff2", (route) => route.abort());
  const page = await open(context, `?alphabet=ksl&text=${encodeURIComponent("이")}`);
  await press(page, "GIF");
  await shows(page, "#download-status", "Noto Sans KR needs the network");
  await context.unrouteAll();
  const files = [(await download(page, "GIF")).bytes, exported("native.gif", "이", "--alphabet=ksl")];
  const [ours, theirs] = [
    await decode(page, files[0], "image/gif", 0.5),
    await decode(page, files[1], "image/gif", 0.5),
  ];
  assert.ok(difference(ours, theirs) < 0.003);
});

test("a PDF can be searched in each script, and one with no font is refused", async (t) => {
  const { context } = await watched(t);
  const page = await teach(context, "cab");
  const words = ["Lớp", "שלום", "الأولاد", "日本語のがっこう", "한국어"];
  await page.getByLabel("Title").fill(words.join(" ").normalize("NFD"));
  const sheet = page.getByRole("button", { name: /^Quiz answer sheet/ });
  const [file] = await Promise.all([page.waitForEvent("download"), sheet.click()]);
  const text = tool("pdftotext", scratched("scripts.pdf", readFileSync(await file.path())), "-");
  for (const word of words) assert.ok(text.includes(word), `${word} is not in ${text}`);

  await page.getByLabel("Title").fill("ไทย");
  await sheet.click();
  await shows(page, "[role=status]", "no font here has “ไ” (U+0E44)");
});

// Choosing an alphabet, fetching it, comparing two, and typing their letters.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SITE, serve } from "./harness.js";
import { difference, skin, stillHand } from "./pixels.js";
import { assignmentLink, part, rows, teach } from "./teacher.js";
import {
  arrive,
  chooseAlphabet,
  download,
  eventually,
  isInSight,
  open,
  PHONE,
  press,
  shows,
  started,
  visit,
} from "./visitor.js";

const inUse = (page) => page.locator("#alphabet-in-use").textContent();

test("an alphabet is fetched when it is chosen, says what it rests on, and is remembered, offline too", async (t) => {
  const mounts = { "/words/de-names": "nowhere", "/": SITE };
  const host = await serve(mounts);
  t.after(host.close);
  const context = await arrive(t, PHONE);
  const page = await open(context, host.origin);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const ofAlphabets = () => [...host.served.keys()].filter((path) => /^\/(poses|words)\//.test(path));
  assert.deepEqual(ofAlphabets(), []);

  assert.ok(await isInSight(page.locator("#open-picker")));
  await press(page, "Alphabet: American (ASL)");
  assert.equal(await page.getByText("Français (LSF)").getAttribute("lang"), "fr");
  await press(page, /^Deutsch \(DGS/);
  await shows(page, "#picker-status", "The German manual alphabet (DGS) could not be fetched");
  assert.equal(await inUse(page), "American (ASL)");
  delete mounts["/words/de-names"];
  await press(page, /^Deutsch \(DGS/);
  await shows(page, "#standing", "fakoo.de");
  assert.ok(await isInSight(page.locator("#standing-review")));
  assert.equal(ofAlphabets().length, 8);

  host.close();
  assert.equal(await inUse(await open(context, host.origin)), "Deutsch (DGS)");
  assert.equal(await inUse(await open(context, `${host.origin}/?text=hi`)), "American (ASL)");
  await page.goto(`${host.origin}/?alphabet=lsf`);
  await shows(page, "#trouble", "French manual alphabet (LSF) could not be fetched");
});

test("a link's alphabet is kept for offline use from the first visit", async (t) => {
  const host = await serve({ "/": SITE });
  t.after(host.close);
  const [context, link] = [await arrive(t), `${host.origin}/?alphabet=dgs&text=%C3%A4`];
  const page = await open(context, link);
  const kept = async () => {
    // To open a cache before there is one would make an empty one.
    const [name] = await caches.keys();
    return name ? (await (await caches.open(name)).keys()).map(({ url }) => url) : [];
  };
  await eventually(async () =>
    assert.equal((await page.evaluate(kept)).filter((url) => /\/(poses|words)\//.test(url)).length, 8),
  );
  host.close();
  await shows(await open(context, link), "#caption", "Ä");
});

test("a link compares two alphabets, with each one's own pictures", async (t) => {
  const page = await visit(t, "?compare=dgs&only-different");
  await shows(page, "#versus-summary", /^\d+ different, \d+ the same/);
  assert.equal(await page.locator("#pairs .same").count(), 0);
  const row = page.locator("#pairs .different").first();
  await eventually(async () => {
    const pictures = await row.locator("canvas").evaluateAll((all) => all.map((one) => one.toDataURL()));
    assert.equal(new Set(pictures.filter((url) => url.length > 5000)).size, 2);
  });
  await page.getByLabel("Only those that differ").uncheck();
  await shows(page, "#pairs .same", "Same");
  await chooseAlphabet(page, "Deutsch (DGS)");
  await page.waitForURL(/compare=asl&alphabet=dgs/);
});

test("an assignment in kana is tapped on a phone, and its letters are counted in the gradebook", async (t) => {
  const teacher = await teach(await arrive(t), "がっこう");
  await chooseAlphabet(teacher, "日本語");
  const page = await visit(t, await assignmentLink(teacher, "Week 1"), PHONE);
  await shows(page, "#assignment-alphabet", "Japanese");
  await page.keyboard.type("Al\n");
  for (const part of ["#hand", "#answer", "#answer-keys"]) assert.ok(await isInSight(page.locator(part)), part);
  assert.equal(await page.locator("#answer").getAttribute("inputmode"), "none");
  for (const key of ["か", /^Voice/, "つ", /small$/, "こ", "あ", "Backspace", "う", "Check"]) await press(page, key);
  await shows(page, "#verdict", "Right: がっこう");
  await page.keyboard.press("Enter");
  const { name, bytes } = await download(page, "Download my work");

  const other = await teach(await arrive(t));
  await part(other, "Gradebook");
  await other.locator("#handed-in").setInputFiles({ name, mimeType: "", buffer: bytes });
  await shows(other, "#letters", "が");
  assert.equal((await rows(other, "letters")).length, 5);
});

test("an input method's half-made letters are not spelled, and its Enter submits nothing", async (t) => {
  const page = await visit(t, "?alphabet=jsl&text=%E3%81%AD");
  const keyboard = await page.context().newCDPSession(page);
  const compose = (text) =>
    keyboard.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  await page.keyboard.press("End");
  await compose("k");
  assert.equal(await page.locator("#text-notice").textContent(), "");
  await compose("こ");
  await page.keyboard.insertText("こ");
  await shows(page, "#caption", "ねこ");

  await press(page, "Alphabet");
  await page.getByLabel("Type a letter").focus();
  await compose("ヌ");
  await page.keyboard.insertText("ヌ");
  await shows(page, "#sign-label", "ぬ");

  await page.goto(new URL("?alphabet=ksl&words=%ED%95%9C", page.url()).href);
  await started(page);
  await press(page, "Start");
  await compose("하");
  await page.keyboard.press("Enter");
  assert.equal(await page.locator("#verdict").textContent(), "");
  await compose("한");
  await press(page, "Check");
  await shows(page, "#verdict", "Right: 한");
});

test("Auslan and NZSL fetch the letters that they share, and are shown and drilled with two hands", async (t) => {
  const page = await visit(t, "?alphabet=auslan&page=alphabet&sign=O");
  await shows(page, "#sign-description", "ring finger");
  const ring = await stillHand(page, (picture) => skin(picture) > 0.03);
  await page.getByLabel("See it as the signer does").check();
  await page.waitForURL(/view=signer/);
  await stillHand(page, (picture) => difference(picture, ring) > 0.03);

  await page.goto(new URL("?alphabet=nzsl&words=kea", page.url()).href);
  await started(page);
  await press(page, "Start");
  await page.keyboard.type("kea\n");
  await shows(page, "#verdict", "Right: kea");
});

// Links, good and bad, and the hand alone in someone else's page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./harness.js";
import { hand, skin } from "./pixels.js";
import { arrive, choose, eventually, fixture, HOME, open, press, shows, started, visit } from "./visitor.js";

const chosen = (page) =>
  page.locator("#settings fieldset :checked").evaluateAll((radios) => radios.map((radio) => radio.value).join(" "));

test("a link that is copied opens the same for someone else", async (t) => {
  const page = await visit(t, "?text=hello&speed=3&hand=left&utm_source=mail", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await shows(page, "#caption", "HELLO");
  await page.getByLabel("Text to spell").fill("Zoë & 42 #1+");
  await choose(page, "Side", "Brown");
  await press(page, "Copy link");
  await shows(page, "#shared-status", "Copied");

  const other = await visit(t, await page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(await other.getByLabel("Text to spell").inputValue(), "Zoë & 42 #1+");
  assert.equal(await chosen(other), "left side skin brown careful");
  await shows(other, "#speed-value", "3 letters a second");
  assert.equal(await other.locator("#notices").textContent(), "");
});

test("markup in a link stays text", async (t) => {
  const markup = '"><img src=x onerror=alert(1)>';
  const value = encodeURIComponent(markup);
  const page = await visit(
    t,
    `?text=${value}&hand=${value}&sign=${value}&page=${value}&words=${value},cat&title=${value}`,
  );
  await shows(page, "#notices", `hand “${markup.slice(0, 20)}`);
  await shows(page, "#list-name", markup);
  assert.equal(await page.locator("#text").inputValue(), markup);
  assert.equal(await page.locator("img").count(), 0);
});

test("each bad value falls back with a notice, and the good ones stand", async (t) => {
  const bad = {
    speed: "NaN",
    view: "top",
    tone: "7",
    alphabet: "../x",
    camera: "1,2",
    background: "url(x)",
    loop: "2",
  };
  const page = await visit(t, `?text=ok&hand=LEFT&${new URLSearchParams(bad)}&page=constructor`);
  for (const [name, value] of Object.entries(bad)) await shows(page, "#notices", `${name} “${value}” was not used`);
  await shows(page, "#notices", "expected one of front, signer, mirror, side");
  assert.equal(await chosen(page), "left front skin medium careful");
  await shows(page, "#caption", "OK");
  await press(page, "Dismiss");
  assert.equal(await page.locator("#notices").textContent(), "");
});

test("links that are too long or cut short say so", async (t) => {
  const context = await arrive(t);
  for (const [link, notice] of [
    [`?text=${"a".repeat(501)}`, "at most 500 characters"],
    [`#words=${"a,".repeat(20_000)}`, "longer than 32000 characters"],
    ["#list=1.V2VlayAzCmNhdApk", "word list is damaged"],
    ["?words=%F0%9F%99%82,,", "no word that this alphabet can spell"],
  ]) {
    const page = await open(context, link);
    await shows(page, "#notices", notice);
    await page.close();
  }
});

test("a person's own hand and tone are remembered, and a link overrides them for its visit only", async (t) => {
  const context = await arrive(t);
  const page = await open(context, "");
  await page.evaluate(
    (stored) => localStorage.setItem("fingerspell/preferences", stored),
    fixture("preferences-v1.json"),
  );
  const linked = await open(context, "?hand=right");
  await linked.reload();
  await started(linked);
  assert.equal(await chosen(linked), "right front contrast deep careful");
  assert.equal(await linked.locator("#learner").inputValue(), "Ana");
  await choose(linked, "Skin");
  assert.equal(await chosen(await open(context, "")), "left front skin deep auto");
});

test("the embed code shows the hand alone in another site, and it can be paused", async (t) => {
  const context = await arrive(t);
  const page = await open(context, "?text=hi&speed=4");
  await press(page, "Copy embed code");
  const code = await page.getByLabel("To share").inputValue();
  const course = await serve({ "/index.html": () => `<!doctype html><h1>Week 1</h1>${code}` });
  t.after(course.close);
  await page.goto(course.origin);
  const frame = await (await page.locator("iframe").elementHandle()).contentFrame();
  for (const letter of "HIH") await shows(frame, "#caption .lit", letter);
  await press(frame, "Pause");
  await shows(frame, "#embed-play", "Play");
  assert.deepEqual(await frame.locator(":is(button, input, select):visible").allTextContents(), ["Play"]);
  await shows(frame, "footer p:visible", /not translation\. No Deaf signer has reviewed it/);
  assert.ok((await frame.locator("#hand").boundingBox()).height > 320);
  await eventually(async () => assert.ok(skin(await hand(frame)) > 0.05));
  assert.equal(await frame.getByRole("link").getAttribute("href"), `${HOME}?text=hi&speed=4`);
});

test("an embedded sign is shown, and an embedded text with no signs says so", async (t) => {
  const page = await visit(t, "?sign=M&embed");
  await eventually(async () => assert.match(await page.getByRole("img").getAttribute("aria-label"), / M\b/));
  await page.goto(new URL("?text=%F0%9F%99%82&embed", page.url()).href);
  await shows(page, "#notices", "There is nothing to spell");
});

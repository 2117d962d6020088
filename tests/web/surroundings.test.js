// Small screens, the system's preferences, no network, and browsers that lack or take things away.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, SITE, serve } from "./harness.js";
import { difference, hand, skin, stillHand } from "./pixels.js";
import { gzippedSize } from "./size.js";
import { arrive, download, eventually, inSettings, open, PHONE, press, shows, visit } from "./visitor.js";

test("at most 2 MB gzipped is fetched before the first frame, and downloads' code only when it is used", async (t) => {
  const host = await serve({ "/": SITE });
  t.after(host.close);
  const page = await visit(t, `${host.origin}/?text=hi`);
  await shows(page, "#caption", "HI");
  assert.ok(skin(await hand(page)) > 0.05);
  // What the service worker fetches may come before that frame too.
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const ofExports = () => [...host.served.keys()].filter((path) => path.startsWith("/exports/"));
  t.diagnostic(`${gzippedSize(host.served)} bytes`);
  assert.ok(gzippedSize(host.served) <= 2_000_000);
  assert.deepEqual(ofExports(), []);
  await download(page, "Landmarks");
  assert.equal(ofExports().length, 2);
});

test("a first download with no network says so, and works once there is one", async (t) => {
  const mounts = { "/exports/": "nowhere", "/": SITE };
  const host = await serve(mounts);
  t.after(host.close);
  const page = await visit(t, `${host.origin}/?text=hi`);
  await press(page, "Landmarks");
  await shows(page, "#download-status", "the first download needs the network");
  delete mounts["/exports/"];
  assert.equal((await download(page, "Landmarks")).name, "hi.json");
});

test("a list in UTF-8 needs no second module, and one in Windows-1251 is read by it", async (t) => {
  const mounts = { "/exports/": "nowhere", "/": SITE };
  const host = await serve(mounts);
  t.after(host.close);
  const page = await visit(t, `${host.origin}/?page=practise`);
  await press(page, "Teach");
  const open = (buffer) =>
    page.getByLabel("open a spreadsheet").setInputFiles({ name: "week.txt", mimeType: "", buffer });
  await open(Buffer.from("\ufeffZoë\r\ncat"));
  await shows(page, "#list-notes", "2 words in use");
  const russian = Buffer.from("cat\n\xea\xee\xf2\n\xf1\xee\xe1\xe0\xea\xe0\n\xe4\xee\xec", "latin1");
  await open(russian);
  await shows(page, "#list-notes", "the first file of this kind needs the network");
  delete mounts["/exports/"];
  await open(russian);
  await shows(page, "#list-items", "there is no sign for с");
});

test("every page fits 360 pixels, names each control, and says what it is not", async (t) => {
  const page = await visit(t, `?text=${"w".repeat(200)}&words=${"m".repeat(60)}&title=${"x".repeat(60)}`, PHONE);
  await press(page, "Start");
  await press(page, "Show me");
  for (const tab of ["Practice", "Teach", "Alphabet", "Spell"]) {
    await press(page, tab);
    const overhanging = await page
      .locator("body *:visible:not(#signs *)")
      .evaluateAll((all) =>
        all.filter((one) => one.getBoundingClientRect().right > 360.5).map((one) => one.outerHTML.slice(0, 80)),
      );
    assert.deepEqual(overhanging, []);
    const unnamed = /- (button|textbox|slider|radio|checkbox|combobox|spinbutton|img)(?! ")\b.*/;
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), unnamed);
    await shows(page, "footer p:visible", "Fingerspelling, not translation. No Deaf signer has reviewed it.");
  }
});

test("above a phone's keyboard, the hand and the field both show", async (t) => {
  const page = await visit(t, "?page=practise", PHONE);
  await press(page, "Start");
  await page.setViewportSize({ width: 360, height: 340 });
  await eventually(async () => {
    const [stage, field] = [await page.locator("#hand").boundingBox(), await page.locator("#answer").boundingBox()];
    assert.ok(stage.y > -1 && stage.height > 200 && field.y + field.height < 340);
  });
});

test("the tabs keep to one line on a tablet, and in half a laptop's screen", async (t) => {
  const page = await visit(t, "?alphabet=bsl", { reducedMotion: "reduce" });
  for (const width of [800, 900, 960, 1024]) {
    await page.setViewportSize({ width, height: 700 });
    assert.ok((await page.locator("header").boundingBox()).height < 70, `at ${width}`);
  }
});

test("the hand's background follows dark mode as it changes", async (t) => {
  const page = await visit(t, "", { colorScheme: "dark" });
  assert.deepEqual([...(await hand(page)).rgba.subarray(0, 3)], [28, 31, 38]);
  await page.emulateMedia({ colorScheme: "light" });
  await eventually(async () => assert.deepEqual([...(await hand(page)).rgba.subarray(0, 3)], [238, 239, 241]));
});

test("with reduced motion a link waits for Play, and then cuts from letter to letter", async (t) => {
  const prepare = () => {
    const { blitFramebuffer } = WebGL2RenderingContext.prototype;
    window.presented = 0;
    WebGL2RenderingContext.prototype.blitFramebuffer = function (...args) {
      window.presented += this.getParameter(this.DRAW_FRAMEBUFFER_BINDING) === null;
      blitFramebuffer.apply(this, args);
    };
  };
  const page = await visit(t, "?text=abc&speed=1", { reducedMotion: "reduce", prepare });
  const framesOfAPlay = async () => {
    // A page that has just been turned to draws once more, when its canvas has its new size.
    await stillHand(page);
    const before = await page.evaluate(() => window.presented);
    await press(page, "Play");
    await shows(page, "#caption .lit", "C");
    await shows(page, "#play", "Play");
    return (await page.evaluate(() => window.presented)) - before;
  };
  await shows(page, "#held", /^A\. /);
  await press(page, "Alphabet");
  await press(page, "Spell");
  await shows(page, "#held", /^A\. /);
  assert.equal(await page.locator("#play").textContent(), "Play");
  assert.equal(await framesOfAPlay(), 3, "B, C and the rest");
  await inSettings(page, () => page.getByLabel("Move between letters").check());
  assert.ok((await framesOfAPlay()) > 12);
});

test("once used it opens again, at any link, with its host gone", async (t) => {
  const host = await serve({ "/": SITE });
  const context = await arrive(t);
  const first = await open(context, host.origin);
  await first.waitForFunction(() => navigator.serviceWorker.controller);
  await first.getByLabel("Text to spell").fill("a");
  await download(first, "Landmarks");
  await first.close();
  host.close();
  const page = await open(context, `${host.origin}/index.html?text=no`);
  await shows(page, "#caption", "NO");
  assert.ok(skin(await hand(page)) > 0.05);
  assert.equal((await download(page, "Landmarks")).name, "no.json");
});

test("a new edition replaces the kept one once the old one's tabs are closed", async (t) => {
  let edition = "first";
  const edited = (file, from) => () => readFileSync(join(SITE, file), "utf8").replace(from, `$& ${edition}`);
  const mounts = {
    "/index.html": edited("index.html", "<title>"),
    "/service": edited("service-worker.js", 'EDITION = "'),
  };
  const host = await serve({ ...mounts, "/": SITE });
  t.after(host.close);
  const context = await arrive(t);
  const page = await open(context, host.origin);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  edition = "second";
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await eventually(async () =>
    assert.ok(await page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting)),
  );
  await page.reload();
  assert.match(await page.title(), /first/);
  await eventually(async () => {
    await page.goto("about:blank");
    await page.goto(host.origin);
    assert.match(await page.title(), /second/);
  });
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
});

test("it runs from a host that mislabels wasm, with no service worker, and then with no host", async (t) => {
  const host = await serve({ "/": SITE }, { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" });
  const page = await visit(t, `${host.origin}/?text=a`, { prepare: () => delete Navigator.prototype.serviceWorker });
  await download(page, "Landmarks");
  host.close();
  assert.equal((await download(page, "GIF")).name, "a.gif");
});

test("a lost context comes back with the same sign, again and again", async (t) => {
  const page = await visit(t, "?text=ly", { reducedMotion: "reduce" });
  await shows(page, "#caption .lit", "L");
  const before = await hand(page);
  for (let losses = 0; losses < 3; losses++) {
    const canvas = await page.locator("#hand canvas").elementHandle();
    await canvas.evaluate((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
    await page.waitForFunction((canvas) => !canvas.isConnected, canvas);
    await eventually(async () => assert.equal(difference(before, await hand(page)), 0));
  }
  await press(page, "Next letter");
  await eventually(async () => assert.ok(difference(before, await hand(page)) > 0.02));
});

test("a context that is lost in the middle of a GIF spoils no frame of it", async (t) => {
  const page = await visit(t, "?text=hi", { reducedMotion: "reduce" });
  const whole = await download(page, "GIF");
  await page.workers()[0].evaluate(() => {
    const { readPixels } = WebGL2RenderingContext.prototype;
    self.reads = 0;
    WebGL2RenderingContext.prototype.readPixels = function (...args) {
      if (++self.reads === 9) this.getExtension("WEBGL_lose_context").loseContext();
      readPixels.apply(this, args);
    };
  });
  assert.ok((await download(page, "GIF")).bytes.equals(whole.bytes));
  assert.ok((await page.workers()[0].evaluate(() => self.reads)) > 9);
});

test("without WebGL2 it explains itself, and does what needs no drawing", async (t) => {
  const using = await launch("--disable-3d-apis");
  const page = await visit(t, "?text=hi", { using });
  t.after(() => using.close());
  await shows(page, "#trouble", "needs WebGL2");
  assert.equal((await download(page, "Landmarks")).name, "hi.json");
  await press(page, "Alphabet");
  await page.getByRole("radio", { name: "M", exact: true }).check();
  await shows(page, "#sign-description", "Three fingers");
  await press(page, "Practice");
  await press(page, "Start");
  await shows(page, "#drill-status", "cannot start without the hand");
});

test("opened as a file, or with its engine missing, it says what is wrong", async (t) => {
  const host = await serve({ "/engine/fingerspell_bg.wasm": "nowhere", "/": SITE });
  t.after(host.close);
  const page = await (await arrive(t)).newPage();
  await page.goto(pathToFileURL(join(SITE, "index.html")).href);
  await shows(page, "#trouble", "must come from a web server");
  await page.goto(host.origin);
  await shows(page, "#trouble", "could not be loaded (the host answered 404)");
});

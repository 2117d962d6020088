// What the page packs for other programs: slides, a deck, SCORM, and itself for a phone's home screen.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, serve } from "./harness.js";
import { part, teach } from "./teacher.js";
import { arrive, download, scratched, shows, started, tool, visit } from "./visitor.js";

test("slides, a deck and a sheet from the page have what the program's have", async (t) => {
  const page = await teach(await arrive(t), "ox");
  await page.locator("[name=class-speed]").press("End");
  await page.getByLabel("Paper").selectOption("a4");
  const list = ["--words", scratched("list.txt", "ox")];
  const motion = ["--speed", "12", "--manner", "auto"];
  const inZip = (name) => (file) => tool("unzip", "-Z1", file) + tool("unzip", "-p", file, name);
  for (const [button, command, read] of [
    ["Slides", ["export", ...motion], inZip("ppt/slides/slide4.xml")],
    ["Anki deck", ["deck", ...motion], inZip("media")],
    [
      "Flash cards",
      ["worksheet", "--kind", "flash-cards", "--paper", "a4"],
      (file) => tool("pdftotext", "-bbox", file, "-"),
    ],
  ]) {
    const { name, bytes } = await download(page, new RegExp(`^${button}`));
    const file = scratched(name, bytes);
    assert.equal(read(file), read(scratched(`program-${name}`, null, ...command, ...list, "-o")));
    if (button === "Anki deck")
      assert.match(tool("unzip", "-p", file, "collection.anki2"), /^SQLite format 3.*<img src=/s);
  }
  await page.getByRole("button", { name: /^Bingo/ }).click();
  await shows(page, "#handouts-status", "bingo needs at least 8 words");
});

test("a SCORM package runs under scorm-again with the site gone, which receives the name's first score", async (t) => {
  const teacher = await teach(await arrive(t), "ox\nhen\nyak");
  await teacher.getByLabel("Title").fill('Week "3" <b>');
  await part(teacher, "Assignment");
  await teacher.getByRole("radio", { name: "Test" }).check();
  const { name, bytes } = await download(teacher, /SCORM/);
  const zip = scratched(name, bytes);
  tool("unzip", "-q", zip, "-d", `${zip}.d`);
  const manifest = readFileSync(`${zip}.d/imsmanifest.xml`, "utf8");
  const [title, launch] = await teacher.evaluate((text) => {
    const read = new DOMParser().parseFromString(text, "text/xml");
    return [read.querySelector("item title").textContent, read.querySelector("resource").getAttribute("href")];
  }, manifest);
  assert.equal(title, 'Week "3" <b>');

  const runtime = join(ROOT, "tests/web/node_modules/scorm-again/dist/scorm12.js");
  const system = await serve({
    "/course/": `${zip}.d`,
    "/runtime.js": () => readFileSync(runtime),
    "/index.html": () => `<script src="runtime.js"></script>
      <script>
        window.API = new Scorm12API({ logLevel: 5 });
        API.cmi.core.student_name = "O'Brien, Ana";
      </script>
      <iframe src="course/${launch}" width="700" height="560"></iframe>`,
  });
  t.after(system.close);
  const page = await (await arrive(t)).newPage();
  await page.goto(system.origin);
  const frame = page.frames()[1];
  const received = () => page.evaluate(() => [window.API.cmi.core.lesson_status, window.API.cmi.core.score.raw]);
  await started(frame);
  await frame.getByRole("button", { name: "Start", exact: true }).click();
  await shows(frame, "#assignment-kind", "O'Brien, Ana");
  assert.deepEqual(await received(), ["incomplete", ""]);
  await page.keyboard.type("ox\nhem\nyak\n");
  await shows(frame, "#reported", "has gone to your school's system");
  assert.deepEqual(await received(), ["completed", "67"]);
  assert.match(await page.evaluate(() => window.API.cmi.comments), /FSPELL1\./);
  await frame.getByRole("button", { name: "Start attempt 2" }).press("Enter");
  await page.keyboard.type("ox\nhen\nyak\n");
  await shows(frame, "#reported", "keeps your first score");
  await frame.goto("about:blank");
  assert.deepEqual(
    [await received(), await page.evaluate(() => window.API.isTerminated())],
    [["completed", "67"], true],
  );
});

test("Chromium finds nothing in the way of installing it", async (t) => {
  const page = await visit(t, "");
  const { installabilityErrors } = await (await page.context().newCDPSession(page)).send(
    "Page.getInstallabilityErrors",
  );
  // The tests' profiles are private ones, which install nothing.
  assert.deepEqual(
    installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito"),
    [],
  );
  const { icons, display } = await page.evaluate(async () =>
    (await fetch(document.querySelector("[rel=manifest]").href)).json(),
  );
  const sizeOf = async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width;
  assert.deepEqual(
    [display, ...(await Promise.all(icons.map(({ src }) => page.evaluate(sizeOf, src))))],
    ["standalone", 192, 512],
  );
});

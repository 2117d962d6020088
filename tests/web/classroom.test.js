// A teacher's week on the page: a quiz, handouts, an assignment and its gradebook. The slow suite runs it in Firefox too.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { IS_FIREFOX, ROOT } from "./harness.js";
import { difference, skin, stillHand } from "./pixels.js";
import { assignmentLink, give, part, rows, teach } from "./teacher.js";
import { arrive, download, isInSight, PHONE, press, reload, scratched, shows, tool, visit } from "./visitor.js";

const WORDS = ["elk", "ice cream", "Zoë"];

test("a spreadsheet becomes a test, three learners sit it, and the gradebook holds exactly their answers", async (t) => {
  const teacher = await teach(await arrive(t));
  await give(teacher, "year.xlsx", readFileSync(join(ROOT, "tests/fixtures/lists/year.xlsx")));
  await teacher.getByLabel("Ask FALSE").uncheck();
  await part(teacher, "Assignment");
  await teacher.getByRole("radio", { name: "Test" }).check();
  await teacher.getByLabel("Replays of each word").selectOption("1");
  await teacher.locator("[name=class-speed]").press("End");
  await press(teacher, "Copy the assignment's link");
  await shows(teacher, "#set-status", "give the list a title");
  const link = await assignmentLink(teacher, "<i>Week 3");

  // On a phone, by touch, with a file.
  const phone = await visit(t, link, IS_FIREFOX ? { viewport: PHONE.viewport } : PHONE);
  const tap = (name) => phone.getByRole("button", { name, exact: true })[IS_FIREFOX ? "click" : "tap"]();
  await shows(phone, "#assignment-start", "3 words, 12 letters a second, 1 replay of each. This is a test.");
  await phone.getByLabel("as your teacher knows you").fill("=1+1");
  await tap("Start");
  for (const [index, typed] of ["elf", "ice cream", ""].entries()) {
    await shows(phone, "#drill-place", `Word ${index + 1} of 3`);
    assert.ok((await isInSight(phone.locator("#hand"))) && (await isInSight(phone.locator("#go-on"))));
    assert.doesNotMatch(await phone.content(), /elk|Zoë/);
    await phone.getByLabel("Your answer").fill(typed);
    await tap(typed ? "Next" : "Skip");
  }
  await shows(phone, "#assignment-score", "1 of 3 right");
  assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 360);
  const file = await download(phone, "Download my work");

  // By keyboard alone, with a code, on a computer that the next learner shares.
  const shared = await visit(t, link);
  const tabTo = async (id) => {
    for (let presses = 0; (await shared.evaluate(() => document.activeElement.id)) !== id; presses++) {
      assert.ok(presses < 12, `Tab never reaches #${id}`);
      await shared.keyboard.press("Tab");
    }
    await shared.keyboard.press("Enter");
  };
  const sit = async (...lines) => {
    for (const line of lines) await shared.keyboard.type(`${line}\n`);
    await shows(shared, "#assignment-score", "right");
    await tabTo("copy-code");
    return shared.locator("#code-text").inputValue();
  };
  const codes = [await sit("<b>", "elk", "=ice", "zoe")];
  assert.doesNotMatch(await shared.content(), /elk/);
  await tabTo("show-answers");
  await shows(shared, "#own-answers", "ice cream (you typed =ice)");
  await tabTo("next-learner");
  assert.doesNotMatch(await shared.content(), /elk|=ice|&lt;b&gt;/);
  await sit("O'Brien", "ilk", "ice cream", "Zoë");
  await reload(shared);
  assert.ok(await shared.locator("#show-answers").isHidden());
  await tabTo("try-again");
  await shows(shared, "#assignment-kind", "Test · O'Brien, attempt 2");
  codes.push(await sit(...WORDS));
  assert.ok(codes.every((code) => code.length < 450));

  await part(teacher, "Gradebook");
  const files = [
    file,
    { name: "again.txt", bytes: file.bytes },
    { name: "cut.txt", bytes: file.bytes.subarray(0, 80) },
  ];
  await teacher
    .getByLabel("Drop their files")
    .setInputFiles(files.map(({ name, bytes }) => ({ name, mimeType: "text/plain", buffer: bytes })));
  await shows(teacher, "#book-faults", "cut.txt:2: the code is damaged");
  await teacher.getByLabel("Or paste their codes").fill(`Here!\n${codes.join("\nSent from my phone\n")}`);
  await press(teacher, "Add the codes");
  await shows(teacher, "#book-status", "3 learners, 12 answers");
  assert.deepEqual(await rows(teacher, "scores"), [
    "Learner|<i>Week 3, test (of 3)|<i>Week 3, test: notes",
    "<b>|2|",
    "=1+1|1|",
    "O'Brien|2|attempt 2: 3 right; after 1 other name in the same browser",
  ]);
  const typed = { "=1+1": "elf/ice cream/", "<b>": "elk/=ice/zoe", "O'Brien": "ilk/ice cream/Zoë/elk/ice cream/Zoë" };
  for (const [learner, expected] of Object.entries(typed)) {
    await press(teacher, learner);
    const answers = (await rows(teacher, "answers")).slice(1).map((row) => row.split("|"));
    assert.equal(answers.map((row) => row[3]).join("/"), expected);
    assert.ok(answers.every((row, at) => row[2] === WORDS[at % 3]));
  }
  assert.equal(await teacher.locator("#teach :is(b, i)").count(), 0);
  assert.match((await download(teacher, "Save as CSV")).bytes.toString(), /\n<b>,2,.*\n'=1\+1,1,/);
  const { name, bytes } = await download(teacher, "Save for Excel (.xlsx)");
  assert.match(tool("unzip", "-p", scratched(name, bytes), "xl/sharedStrings.xml"), /<t>=1\+1<\/t>/);
  teacher.once("dialog", (question) => question.accept());
  await press(teacher, "Make next week's list");
  assert.equal(await teacher.getByLabel("Type or paste").inputValue(), "elk\nZoë\nice cream");
});

test("a clicker runs the quiz in the order of its answer sheet, and no word shows before the end", async (t) => {
  const page = await teach(await arrive(t), "ox\nhen\nyak\nemu");
  await page.getByLabel("Shuffle number").fill("7");
  await page.getByLabel("How many words").fill("3");
  await page.keyboard.press("Tab");
  const { name, bytes } = await download(page, /^Quiz answer sheet/);
  const key = [...tool("pdftotext", "-layout", "-f", "2", scratched(name, bytes), "-").matchAll(/\d\. +(\w+)/g)].map(
    (found) => found[1],
  );
  await press(page, "Start the quiz");
  for (const [key, number] of [
    ["PageDown", "1"],
    ["ArrowRight", "2"],
    ["PageUp", "1"],
    ["PageDown", "2"],
  ]) {
    await page.keyboard.press(key);
    await shows(page, "#quiz-number", number);
  }
  await reload(page);
  await shows(page, "#quiz-number", "2");
  assert.ok((await page.locator("#quiz-number").boundingBox()).height > 120);
  for (const _ of [3, "the end"]) {
    assert.doesNotMatch(await page.content(), /\b(hen|yak|emu)\b/);
    await page.keyboard.press("PageDown");
  }
  await press(page, "Show the answers");
  await shows(page, "#caption", key[0].toUpperCase());
  for (const _ of "more") await page.keyboard.press("PageDown");
  assert.deepEqual(await page.locator("#quiz-answers li").allTextContents(), key);
  assert.notDeepEqual(key, ["ox", "hen", "yak"]);
});

test("her own E is remembered, marked as hers, and in her links and on her handouts", async (t) => {
  const [context, usual] = [
    await arrive(t),
    await stillHand(await visit(t, "?sign=E&embed"), (picture) => skin(picture) > 0.02),
  ];
  const first = await teach(context);
  await part(first, "Your signs");
  await first.getByRole("radio", { name: "E, open" }).check();
  await first.getByLabel("Your name, shown beside").pressSequentially("<Ms> Rivera");
  await first.keyboard.press("Tab");
  await shows(first, "#signs-in-use", "<Ms> Rivera's way: E");
  const table = await download(first, /^Download my signs/);
  await first.close();

  const page = await teach(context, "bee");
  const { name, bytes } = await download(page, /^Worksheet/);
  assert.match(tool("pdftotext", scratched(name, bytes), "-"), /<Ms> Rivera's way: E/);
  const learner = await visit(t, await assignmentLink(page, "Week 4"));
  await shows(learner, "#view-name", "<Ms> Rivera's way: E");
  await part(page, "Your signs");
  await press(page, "Copy a link to my alphabet");
  const link = await page.locator("#signs-link-text").inputValue();
  const embedded = await visit(t, link.replace("#", "&sign=E&embed#"));
  await shows(embedded, "#view-name", "Rivera's way");
  await stillHand(embedded, (picture) => difference(picture, usual) > 0.002 && skin(picture) > 0.02);

  await press(page, "Go back to the built-in signs");
  await shows(page, "#signs-in-use", "Every sign is the built-in one");
  const buffer = Buffer.from(`\ufeff${table.bytes}`, "utf16le");
  await page
    .getByLabel("Or open a file of signs")
    .setInputFiles({ name: table.name, mimeType: "application/json", buffer });
  await shows(page, "#signs-in-use", "Rivera's way: E");
});

test("a video is encoded by the browser, and plays as the program's does", async (t) => {
  const { name, bytes } = await download(await visit(t, "?text=ly&speed=6"), "Video");
  const file = scratched(name, bytes);
  const entries = "stream=width,height,avg_frame_rate,nb_read_frames";
  const [stream] = JSON.parse(tool("ffprobe", "-count_frames", "-show_entries", entries, "-of", "json", file)).streams;
  const program = scratched("program.mp4", null, "export", "ly", "--speed", "6", "--size", "720", "-o");
  const [own] = JSON.parse(tool("ffprobe", "-count_frames", "-show_entries", entries, "-of", "json", program)).streams;
  assert.deepEqual([name, stream], ["ly.mp4", own]);
  const compared = tool("ffmpeg", "-i", file, "-i", program, "-lavfi", "psnr=stats_file=-", "-f", "null", "-");
  assert.ok([...compared.matchAll(/psnr_avg:([\d.]+)/g)].every((found) => Number(found[1]) > 30) && compared, compared);
});

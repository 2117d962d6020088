// The course, from a first visit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { doLesson } from "./learner.js";
import { arrive, download, fixture, isInSight, open, PHONE, press, reload, shows, visit } from "./visitor.js";

/** Presses Tab until the button or the field of that name has the focus. */
async function tabTo(page, name) {
  const focused = page.getByRole("button", { name }).or(page.getByLabel(name)).and(page.locator(":focus"));
  for (let presses = 0; (await focused.count()) === 0; presses++) {
    assert.ok(presses < 30, `Tab never reaches ${name}`);
    await page.keyboard.press("Tab");
  }
}

test("on a phone the first lesson is found and done by touch, with the hand still and each button in sight", async (t) => {
  const page = await visit(t, "", PHONE);
  const places = new Set();
  const tap = async (name) => {
    const button = page.getByRole("button", { name });
    await button.waitFor();
    assert.ok(await isInSight(button), `${name} is out of sight`);
    places.add(JSON.stringify(await page.locator("#hand").boundingBox()));
    // A second tap that comes sooner is taken for a double.
    await page.waitForTimeout(500);
    await button.tap();
  };
  await tap("Start learning");
  await page.getByLabel("Your first name").fill("Mia");
  await tap("Start the first lesson");
  await doLesson(page, "Mia", {
    press: tap,
    pick: (letter) => tap(new RegExp(`^${letter}$`)),
    enter: async (text) => {
      await page.getByLabel("Your answer").fill(text);
      await tap("Check");
    },
  });
  await shows(page, "#verdict", "Lesson complete!");
  assert.equal(places.size, 1);
  await tap("Practice what I missed");
  await shows(page, "#drill-place", "Your name");

  const nextTime = await open(page.context(), "");
  await press(nextTime, /Keep learning/);
  await shows(nextTime, "#lessons-done", "1 of");
  await shows(nextTime, "#mastery-key", "3 learning");
});

test("the first lesson is done by keyboard alone", async (t) => {
  const page = await visit(t, "");
  const enter = async (text) => {
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
  };
  await tabTo(page, "Start learning");
  await page.keyboard.press("Enter");
  await enter("Leo");
  await doLesson(page, "Leo", {
    press: async (name) => {
      if (name !== "Continue") await tabTo(page, name);
      await page.keyboard.press("Enter");
    },
    pick: (letter) => page.keyboard.press(letter.toLowerCase()),
    enter,
  });
  await shows(page, "#verdict", "Lesson complete!");
  await shows(page, "#go-on", "Next: ");
  await page.keyboard.press("Enter");
  await shows(page, "#prompt", "Keep your hand still");
  await page.keyboard.press("Enter");
  await reload(page);
  await shows(page, "#prompt", "This is ");
});

test("a backup moves a learner to another browser, where they can be renamed and removed", async (t) => {
  const give = (page, text) =>
    page.getByLabel("Restore a backup").setInputFiles({ name: "al.json", mimeType: "", buffer: Buffer.from(text) });
  const first = await visit(t, "?page=progress");
  await give(first, fixture("settings-v1.json"));
  await shows(first, "#learner-status", "That did not work: al.json");
  await give(first, fixture("progress-v2-course.json"));
  await shows(first, "#learner-status", "Added 2 answers to Al's progress.");
  const { name, bytes } = await download(first, "Back up");
  assert.equal(name, "fingerspell-al.json");

  const page = await open(await arrive(t), "?page=progress");
  await give(page, bytes);
  await page.getByText("Rename this learner").click();
  await page.getByLabel("New name").fill("Alan");
  await press(page, "Rename");
  await press(page, "Learn");
  await shows(page, "#greeting", "Hello, Alan");
  await shows(page, "#step-title", /Your family|review/);
  await press(page, "Progress");
  await page.getByText("Remove this learner").click();
  await press(page, "Remove Alan");
  await shows(page, "#totals", "No words read yet");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /progress\/learner/);
});

test("a confused pair and a look-alike can each be practiced, and dates are the learner's own", async (t) => {
  const page = await visit(t, "?page=progress", { timezoneId: "Pacific/Honolulu" });
  const buffer = Buffer.from(fixture("progress-v1.json"));
  await page.getByLabel("Restore a backup").setInputFiles({ name: "ana.json", mimeType: "", buffer });
  await shows(page, "#stretches", "2026-02-28");
  await press(page, "Practice this: M and N");
  await shows(page, "#drill-place", "Tell apart M N");
  await press(page, "Leave the lesson");
  await shows(page, "#progress-title", "Ana's progress");
  await press(page, "Alphabet");
  await page.keyboard.press("r");
  await press(page, "Practice this");
  await shows(page, "#drill-place", /Tell apart .*R/);
});

// Every screen under axe-core, and on a small phone with and without enlarged text.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { answer } from "./learner.js";
import { assignmentLink, part } from "./teacher.js";
import { eventually, fixture, isInSight, PHONE, press, shows, started, unfold, visit } from "./visitor.js";

/** Goes through each kind of screen, and calls `look` with its name. `prepare` is called whenever the page has loaded. */
async function tour(page, prepare, look) {
  await prepare();
  await look("the welcome");
  await press(page, /Spell something/);
  await page.getByLabel("Text to spell").fill("Zoë 🙂");
  await press(page, "Letters to tap");
  await look("Spell");
  await press(page, "Letters to tap");
  await press(page, "Settings");
  await unfold(page, "Advanced");
  await look("the settings");
  await press(page, "Learn");
  await look("the course's start");
  await page.getByLabel("Your first name").fill("Al");
  await page.keyboard.press("Enter");
  await look("a note");
  for (const _ of "AL") await page.keyboard.press("Enter");
  await shows(page, "#prompt", "This is L");
  await look("a new letter");
  await page.keyboard.press("Enter");
  await look("a choice");
  await page.keyboard.press("a");
  await look("a verdict");
  await press(page, "Leave the lesson");
  await look("the path");
  await press(page, "Practice");
  await press(page, /^Make the signs yourself/);
  await page.getByRole("radio", { name: "Words" }).click();
  await look("making signs");
  await press(page, "Alphabet");
  await look("the alphabet");
  await press(page, /^Alphabet: /);
  await look("the picker");
  await press(page, "Done");
  await press(page, "Compare alphabets");
  await press(page, /^Deutsch \(DGS/);
  await page.locator("#pairs li").first().waitFor();
  await look("two alphabets");
  await press(page, "All letters");
  await press(page, "Teach");
  await page.getByLabel("Type or paste").fill("mint");
  await page.locator("#list-items li").waitFor();
  await look("a teacher's list");
  await press(page, "Start the quiz");
  await page.keyboard.press("PageDown");
  await look("a quiz");
  await press(page, "Leave the quiz");
  const link = await assignmentLink(page, "Week 3");
  await look("an assignment's terms");
  await part(page, "Your signs");
  await look("a teacher's own signs");
  await part(page, "Gradebook");
  await page.getByLabel("Or paste their codes").fill(`${fixture("hand-in-v1.txt")} FSPELL1.`);
  await press(page, "Add the codes");
  await press(page, "Ana");
  await look("the gradebook");
  await press(page, "Practice");
  await unfold(page, "Change the round");
  await press(page, "Start");
  await answer(page, "nint");
  await look("a miss");
  await page.keyboard.press("Enter");
  await look("a round's end");
  await press(page, "Progress");
  await unfold(page, "Remove this learner");
  await look("Progress");
  page.once("dialog", (unsaved) => unsaved.accept());
  await page.goto(link);
  await started(page);
  await prepare();
  await look("an assignment's start");
  await page.keyboard.type("Al\n");
  await look("an assignment's word");
  await page.keyboard.type("mind\n\n");
  await look("an assignment's end");
}

for (const [name, options] of [
  ["a light phone", PHONE],
  ["a dark laptop", { viewport: { width: 1280, height: 720 }, colorScheme: "dark" }],
]) {
  test(`axe-core finds no fault on any screen of ${name}`, async (t) => {
    const page = await visit(t, "", { ...options, reducedMotion: "reduce" });
    const prepare = () => page.evaluate(axe.source);
    const faults = [];
    await tour(page, prepare, async (screen) => {
      const { violations, passes } = await page.evaluate(() => window.axe.run());
      assert.ok(passes.length > 15);
      faults.push(...violations.map(({ id, nodes }) => `${screen}: ${id} at ${nodes.map((node) => node.target)}`));
    });
    assert.deepEqual(faults, []);
  });
}

for (const size of ["100%", "200%"]) {
  test(`on a phone with text at ${size}, nothing overhangs, and no control is hidden when it has the focus`, async (t) => {
    const page = await visit(t, "", { ...PHONE, reducedMotion: "reduce" });
    const prepare = () => page.evaluate((size) => document.documentElement.style.setProperty("font-size", size), size);
    await tour(page, prepare, async (screen) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, screen);
      const hidden = await page.locator(":is(button, input, select, summary):visible").evaluateAll((controls) => {
        const before = document.activeElement;
        const found = controls.filter((control) => {
          if (control.matches(":disabled, [type=radio]:not(:checked), body:has(:modal) :not(dialog *)")) return false;
          control.focus();
          const { x, y, width, height } = control.getBoundingClientRect();
          const isOnTop = (down) => control.contains(document.elementFromPoint(x + width / 2, y + down * height));
          return ![0.1, 0.5, 0.9].some(isOnTop);
        });
        before.focus();
        return found.map((control) => control.outerHTML.slice(0, 80));
      });
      assert.deepEqual(hidden, [], screen);
    });
  });
}

test("on a phone the marks show without scrolling, and so does the hand while a tone is chosen", async (t) => {
  const page = await visit(t, "?words=mint", PHONE);
  await press(page, "Start");
  await answer(page, "nint");
  await eventually(async () => assert.ok(await isInSight(page.locator("#marks"))));
  await press(page, "Settings");
  await page.getByRole("radio", { name: "Deep" }).check();
  assert.ok(await isInSight(page.locator("#hand")));
  await page.getByRole("radio", { name: "Bones" }).check();
  assert.ok(await page.locator("#tones").isHidden(), "bones have no skin");
});

test("after Slower, by pointer or by key, the answer goes into its field", async (t) => {
  const page = await visit(t, "?words=cat");
  await press(page, "Start");
  await press(page, "Slower");
  await page.keyboard.type("c");
  await page.getByRole("button", { name: "Slower" }).press("Enter");
  await page.keyboard.type("at\n");
  await shows(page, "#verdict", "Right: cat");
});

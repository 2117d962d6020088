// A browser that a class shares: whose each round is, and that nobody loses their place.

import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, beCalled, results, round, totalsShow } from "./learner.js";
import { arrive, open, PHONE, press, reload, shows, started, unfold, visit } from "./visitor.js";

/** Each row's learner and answer. */
const answers = async (page) => (await results(page)).map((row) => [0, 5].map((at) => row.split(",")[at]).join(" "));

test("two learners in one tab keep their own answers, and a round can be moved and moved back", async (t) => {
  const page = await visit(t, "?words=cat");
  await round(page, ["first"]);
  await page.getByRole("combobox", { name: "Your name" }).fill("Ben");
  await shows(page, "#claim:visible", "Give this round to Ben");
  await page.keyboard.press("Enter");
  await shows(page, "#drill-status", "No name · The round is over");
  assert.equal(await page.locator("#asked li").count(), 0);
  await round(page, ["second"]);
  await shows(page, "#drill-status", "Ben · ");
  assert.ok(await page.locator("#claim").isHidden());
  assert.deepEqual(await answers(page), ["Ben second"]);

  await page.getByText("Move a round to another name").click();
  await page.locator("#move-round").selectOption({ index: 1 });
  await page.getByLabel("Give it to").fill("Ana");
  await press(page, "Move the round");
  await shows(page, "#moved", "from no name to Ana");
  await beCalled(page, "Ana");
  assert.deepEqual(await answers(page), ["Ana first"]);
  await press(page, "Undo");
  await totalsShow(page, "No words read yet");
});

test("two learners in two tabs each resume their own round after a reload", async (t) => {
  const context = await arrive(t);
  const tabs = { Ana: await open(context, "?words=cat,dog"), Ben: await open(context, "?words=cat,dog") };
  for (const [name, tab] of Object.entries(tabs)) {
    await beCalled(tab, name);
    await press(tab, "Start");
    await answer(tab, `${name}1`);
  }
  for (const [name, tab] of Object.entries(tabs)) {
    await reload(tab);
    await shows(tab, "#verdict", "It was");
    await press(tab, "Next");
    await tab.getByLabel("Your answer").fill(name);
    await reload(tab);
    await shows(tab, "#drill-status", `${name} · Word 2 of 2`);
    await answer(tab, `${await tab.getByLabel("Your answer").inputValue()}2`);
    assert.deepEqual(await answers(tab), [`${name} ${name}1`, `${name} ${name}2`]);
  }
});

test("no option and no double tap ends a round or passes its marks", async (t) => {
  const page = await visit(t, "?words=cat,dog", PHONE);
  await press(page, "Start");
  await unfold(page, "Change the round");
  await page.getByLabel("Words in a round").press("ArrowUp");
  await press(page, "Close the list");
  for (const next of ["Word 2 of 2", "The round is over"]) {
    await page.getByLabel("Your answer").fill("x");
    await page.locator("#go-on").dblclick();
    await shows(page, "#verdict", /It was: (cat|dog)/);
    await page.keyboard.press("Shift");
    await page.locator("#go-on").dblclick();
    await shows(page, "#drill-status", next);
  }
  assert.equal(await page.locator("#asked li").count(), 2);
});

test("Back, Forward and a reload keep the page, the text and the speed", async (t) => {
  const page = await visit(t, "?text=Jazz&speed=1");
  const isAsLeft = async (text) => {
    await shows(page, "#pages [aria-current]", "Spell");
    await shows(page, "#speed-value", "1 letter a second");
    assert.equal(await page.getByLabel("Text to spell").inputValue(), text);
  };
  await press(page, "Alphabet");
  await page.goBack();
  await isAsLeft("Jazz");
  await page.goForward();
  await shows(page, "#pages [aria-current]", "Alphabet");
  await reload(page);
  await page.goBack();
  await isAsLeft("Jazz");
  await Promise.all([
    page.waitForEvent("load"),
    page.getByLabel("Text to spell").evaluate((field) => {
      field.value = "Jazzy";
      field.dispatchEvent(new Event("input"));
      location.reload();
    }),
  ]);
  await started(page);
  await isAsLeft("Jazzy");
});

test("Back from one list's link to another's shows the first again", async (t) => {
  const page = await visit(t, "?page=practise#words=cat&title=First");
  await page.goto(page.url().replace(/#.*/, "#words=dog&title=Second"));
  await shows(page, "#list-name", "Second");
  await page.goBack();
  await shows(page, "#list-name", "First");
});

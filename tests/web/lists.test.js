// A teacher's lists: read, looked over, kept, and handed out as links.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./harness.js";
import { round } from "./learner.js";
import { give, teach } from "./teacher.js";
import { arrive, choose, press, shows, started, unfold, visit } from "./visitor.js";

const ticked = (page) =>
  page.locator("#list-items :checked + input").evaluateAll((fields) => fields.map((field) => field.value).join("/"));

async function copied(page) {
  await press(page, "Practice it");
  await press(page, "Copy link");
  return page.getByLabel("To share").inputValue();
}

test("a file that is no list says why, and a CSV becomes a link that asks the whole of it", async (t) => {
  const teacher = await teach(await arrive(t));
  await give(teacher, "week3.xlsx", Buffer.from("PK\x03\x04"));
  await shows(teacher, "#list-notes", "save it as CSV");
  await give(teacher, "huge.txt", Buffer.alloc(2 << 20, "a\n"));
  await shows(teacher, "#list-notes", "limit of 1 MiB");
  await teacher.getByLabel("Type or paste").fill("older\ntyped");
  await give(teacher, "week3.csv", Buffer.from('No.,Word\r\n1,Zoë\r\n2,"yes, please"\r\n3,50%\r\n4,word', "latin1"));
  await shows(teacher, "#list-notes", "3 words in use from week3.csv, and 1 left out");
  await shows(teacher, "#list-items", "left out: there is no sign for %");
  assert.equal(await teacher.getByLabel("Type or paste").inputValue(), "");
  await teacher.getByLabel("Title").fill("Woche 3 – Übung");
  const link = await copied(teacher);
  assert.doesNotMatch(link, /please/);

  const learner = await visit(t, link);
  await shows(learner, "#list-name", "Woche 3 – Übung: 3 words");
  await press(learner, "Teach");
  assert.doesNotMatch(await learner.content(), /please/);
  await press(learner, "Practice");
  assert.deepEqual((await round(learner, ["", "", ""])).sort(), ["Zoë", "word", "yes, please"]);
});

test("a workbook is ticked, edited, filtered by week and kept by name", async (t) => {
  const context = await arrive(t);
  const page = await teach(context);
  await give(page, "year.xlsx", readFileSync(join(ROOT, "tests/fixtures/lists/year.xlsx")));
  await shows(page, "#list-items", "taken for a title");
  await page.getByLabel("Sheet", { exact: true }).selectOption("Numbers");
  assert.equal(await ticked(page), "1492/0.3/9:30/2027-01-15");
  await page.getByLabel("Sheet", { exact: true }).selectOption("Fall");
  await page.getByLabel("Ask FALSE").uncheck();
  await page.getByLabel("Entry 3").press("End");
  await page.keyboard.type("s");
  await page.getByLabel("Week", { exact: true }).selectOption("1");
  assert.equal(await ticked(page), "elks/ice cream");
  await press(page, "Keep this list");
  await shows(page, "#keep-status", "Give the list a title");
  await page.getByLabel("Title").fill("Year 3");
  await press(page, "Keep this list");
  await shows(page, "#keep-status", "is kept");

  const nextWeek = await teach(context);
  await nextWeek.getByLabel("Open a kept list").selectOption("Year 3");
  await nextWeek.getByLabel("Week", { exact: true }).selectOption("2");
  await nextWeek.reload();
  await started(nextWeek);
  assert.deepEqual(await round(await visit(t, await copied(nextWeek)), [""]), ["Zoë"]);
});

test("a link that is copied is what is on the screen, or none is copied", async (t) => {
  const page = await teach(await arrive(t));
  await choose(page, "Right");
  await press(page, "Practice");
  await unfold(page, "Change the round");
  await page.getByLabel("Test number").fill("-4");
  await press(page, "Copy link");
  await shows(page, "#not-shared", "No link was copied: “Test number” must be a whole number");
  assert.ok(await page.locator("#shared").isHidden());
  await page.getByLabel("Test number").fill("");
  await page.keyboard.type("4444444444");
  assert.ok(await page.locator("[name=drill-speed]").isEnabled(), "no part of a refused number is used");
  // Its notes come and go, and the next click must still land.
  await page.getByLabel("Test number").fill("4");
  await press(page, "Use your own words");
  await page.keyboard.type("elk");
  const link = await copied(page);
  assert.match(link, /seed=4&hand=right#list=/);
  const learner = await visit(t, link);
  assert.ok(await learner.locator("[name=drill-speed]").isDisabled(), "a test holds its speed");
  assert.deepEqual(await round(learner, [""]), ["elk"]);
});

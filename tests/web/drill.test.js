// The reading drill, teachers' lists, and progress.

import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, beCalled, inProgress, results, round, totalsShow } from "./learner.js";
import { difference, hand } from "./pixels.js";
import { arrive, choose, download, eventually, fixture, open, press, reload, shows, visit } from "./visitor.js";

const ANAS = "fingerspell/progress/learner-ana.1.json";

test("a seeded drill is finished, kept across a reload, and handed in as CSV", async (t) => {
  const link = "?drill=names&count=3&seed=12&speed=4";
  const words = await round(await visit(t, link), ["", "", ""]);
  const page = await visit(t, link);
  await beCalled(page, "=Ana");
  assert.deepEqual(await round(page, [words[0].toUpperCase(), "=1+1", words[2]]), words);
  await shows(page, "#verdict", "2 of 3 right");
  assert.deepEqual(await page.locator("#asked li").allTextContents(), words.with(1, `${words[1]} (missed)`));

  await reload(page);
  await totalsShow(page, "2 of 3 answers right");
  const rows = (await results(page)).map((row) => row.split(","));
  assert.deepEqual(
    rows.map((row) => row[4]),
    words,
  );
  assert.deepEqual(
    [0, 3, 5, 6, 7].map((column) => rows[1][column]),
    ["'=Ana", "names", "'=1+1", "0", "4"],
  );
});

test("nothing gives the word away until it is answered, and a mistake is then pictured", async (t) => {
  const page = await visit(t, "?words=mjuzq&title=Week+3&speed=1");
  const leaks = async () => {
    const tree = await page.locator("body").ariaSnapshot();
    const stored = await page.evaluate(() => JSON.stringify(localStorage));
    return [page.url(), await page.content(), tree, stored].some((text) => /mjuzq/i.test(text));
  };
  const resting = await hand(page);
  await press(page, "Start");
  await eventually(async () => assert.ok(difference(resting, await hand(page)) > 0.03));
  for (const tab of ["Spell", "Alphabet", "Practice"]) {
    assert.ok(!(await leaks()));
    assert.match(await page.locator("#caption, #held").allTextContents().then(String), /^A?,$/);
    await press(page, tab);
  }
  await press(page, "Slower");
  await answer(page, "njuzq");
  assert.ok(await leaks());
  await shows(page, "#caption", "MJUZQ");
  assert.ok(await page.getByRole("radio", { name: "M taken for N" }).isChecked());
  const pictures = () => page.locator("#pair canvas").evaluateAll((all) => all.map((one) => one.toDataURL()));
  await eventually(async () => assert.equal(new Set((await pictures()).filter((url) => url.length > 9000)).size, 2));
  await inProgress(page, () => shows(page, "#confusions", "M for N"));
  assert.match((await results(page))[0], /,Week 3,mjuzq,njuzq,0,0.6,\d,5,4,M read as N,0,1,,/);
});

test("a list's link from the first release still opens", async (t) => {
  const page = await visit(t, fixture("link-v1.txt").trim());
  await shows(page, "#list-name", "Week 3: 2 words");
  assert.deepEqual(await round(page, ["", ""]), ["cat", "Zoë"]);
});

test("the speed adapts, belongs to its learner, and stays out of links", async (t) => {
  const page = await visit(t, "?words=cat");
  await page.evaluate((given) => localStorage.setItem(...given), [ANAS, fixture("progress-v1.json")]);
  await beCalled(page, "ana");
  await totalsShow(page, "1 of 2 answers right");
  await shows(page, "#drill-speed-value", "1.28 letters");
  await round(page, ["cat"]);
  await shows(page, "#drill-speed-value", "1.38 letters");
  await press(page, "Copy link");
  assert.doesNotMatch(await page.getByLabel("To share").inputValue(), /speed|ana/i);
  await beCalled(page, "Ben");
  await shows(page, "#drill-speed-value", "1.5 letters");
  await totalsShow(page, "No words read yet");
});

test("a learner who gives a name only after the round can put it to those answers", async (t) => {
  const page = await visit(t, "?words=cat");
  await round(page, ["cat"]);
  await beCalled(page, "Ben");
  await press(page, "Give this round to Ben");
  assert.match((await download(page, "Download results")).bytes.toString(), /time_local\nBen,.*,cat,cat,1,.*\n$/);

  await page.getByRole("combobox", { name: "Your name" }).fill("Cy");
  await round(page, ["cut"]);
  const { name, bytes } = await download(page, "Download results");
  assert.equal(name, "fingerspell-cy.csv");
  assert.match(bytes.toString(), /time_local\nCy,.*,cat,cut,0,.*\n$/);
});

test("two tabs lose nothing of each other's", async (t) => {
  const context = await arrive(t);
  const tabs = [await open(context, "?words=cat"), await open(context, "?words=dog")];
  for (const tab of tabs) await round(tab, ["cat"]);
  await eventually(async () => assert.equal((await results(tabs[0])).length, 2));
});

test("what is stored and damaged, or newer, is reported and never replaced", async (t) => {
  const page = await visit(t, "?words=cat");
  const newer = (name) => fixture(name).replace('"version": 1', '"version": 99');
  for (const [progress, preferences, notice] of [
    [fixture("progress-v1.json").slice(0, 200), "{", "is not valid JSON"],
    [newer("progress-v1.json"), newer("preferences-v1.json"), "is version 99"],
  ]) {
    const stored = { [ANAS]: progress, "fingerspell/preferences": preferences };
    await page.evaluate((stored) => {
      localStorage.clear();
      Object.assign(localStorage, stored);
    }, stored);
    await reload(page);
    await beCalled(page, "Ana");
    await shows(page, "#notices", notice);
    await round(page, ["cat"]);
    const { [ANAS.replace(".1.", ".2.")]: fresh, ...rest } = await page.evaluate(() => ({ ...localStorage }));
    assert.deepEqual(rest, stored);
    assert.equal(JSON.parse(fresh).attempts[0].word, "cat");
  }
});

test("with storage refused, the drill still runs and its results can be handed in", async (t) => {
  const prepare = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  const page = await visit(t, "?words=cat", { prepare });
  await shows(page, "#notices", "will not store your progress");
  await choose(page, "Left");
  await round(page, ["cat"]);
  assert.match((await results(page))[0], /,cat,cat,1,/);
});

test("answers that a full storage refused are saved once there is room", async (t) => {
  const page = await visit(t, "?words=cat,dog");
  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", (localStorage.filler ?? "") + "x".repeat(size));
      } catch {}
    }
  });
  await press(page, "Start");
  await answer(page, "cat");
  await shows(page, "#notices", "will not store your progress");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await page.keyboard.press("Enter");
  await answer(page, "cat");
  await reload(page);
  await totalsShow(page, "1 of 2 answers right");
});

test("a drill that the alphabet cannot ask says why", async (t) => {
  const page = await visit(t, "?drill=digits&alphabet=lsf");
  await press(page, "Start");
  await shows(page, "#drill-status", "This drill has nothing");
});

test("German's own letters can be tapped or typed as pairs, and a stray digit is a mistake", async (t) => {
  const page = await visit(t, "?words=Müsli&alphabet=dgs");
  for (const [type, verdict] of [
    [() => page.keyboard.type("Muesli"), "Right"],
    [() => page.keyboard.type("Müsli123"), "It was"],
    [
      async () => {
        await page.keyboard.type("M");
        await press(page, "Ü");
        await page.keyboard.type("sli");
      },
      "Right",
    ],
  ]) {
    await page.locator("#go-on").press("Enter");
    await type();
    await page.keyboard.press("Enter");
    await shows(page, "#verdict", `${verdict}: Müsli`);
    await page.keyboard.press("Enter");
  }
});

// Does a drill or a lesson on the page as a learner does.

import assert from "node:assert/strict";
import { difference, stillHand } from "./pixels.js";
import { download, press, shows } from "./visitor.js";

/** Answers, or gives up, and returns the word. */
export async function answer(page, typed) {
  await page.getByLabel("Your answer").fill(typed);
  await (typed ? page.keyboard.press("Enter") : press(page, "Show me"));
  await shows(page, "#verdict", ": ");
  return (await page.locator("#verdict").textContent()).split(": ")[1];
}

export async function round(page, answers) {
  await press(page, /^(Start|Another round)$/);
  const words = [];
  for (const typed of answers) {
    words.push(await answer(page, typed));
    await page.keyboard.press("Enter");
  }
  await shows(page, "#go-on", "Another round");
  return words;
}

export async function beCalled(page, name) {
  await page.getByRole("combobox", { name: "Your name" }).fill(name);
  await page.keyboard.press("Tab");
}

/** Does `look` on the Progress page, and comes back. */
export async function inProgress(page, look) {
  await press(page, "Progress");
  const seen = await look();
  await press(page, "Practice");
  return seen;
}

export function totalsShow(page, text) {
  return inProgress(page, () => shows(page, "#totals", text));
}

export async function results(page) {
  const { bytes } = await inProgress(page, () => download(page, "Download results (CSV)"));
  return bytes.toString().trim().split("\n").slice(1);
}

/**
 * Does a first lesson by its pictures alone: it keeps each letter that it meets, and answers with the one that the
 * hand then looks like. Of words it knows only its `name`.
 */
export async function doLesson(page, name, { press, pick, enter }) {
  const met = new Map();
  const letterIn = (picture) => [...met].find(([, seen]) => difference(seen, picture) < 0.002)?.[0];
  for (; await page.locator("#summary").isHidden(); await press("Continue")) {
    const prompt = await page.locator("#prompt").textContent();
    if (prompt.startsWith("This is ")) {
      met.set(prompt.at(-1), await stillHand(page, (picture) => !letterIn(picture)));
    } else if (prompt === "Which letter is this?") {
      await page.locator("#cue:empty").waitFor({ state: "attached" });
      const letter = letterIn(await stillHand(page, letterIn));
      await ((await page.locator("#choices").isVisible()) ? pick : enter)(letter);
      await shows(page, "#verdict", `Right: ${letter}`);
    } else if (prompt.startsWith("A name that you know")) {
      await enter("x");
      await shows(page, "#hint", `Hint: ${name[0]} _ _`);
      await enter(name);
      await shows(page, "#verdict", `Right: ${name}`);
    } else if (await page.getByLabel("Your answer").isVisible()) {
      await press("Show me");
      await shows(page, "#verdict", "It was: ");
    }
  }
  assert.deepEqual([...met.keys()], [...name.toUpperCase()]);
}

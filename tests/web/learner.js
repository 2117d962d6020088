// Does a drill on the page as a learner does.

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
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Tab");
}

export async function results(page) {
  const { bytes } = await download(page, "Download results (CSV)");
  return bytes.toString().trim().split("\n").slice(1);
}

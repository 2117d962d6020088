// Uses Teach as a teacher does.

import { open, press } from "./visitor.js";

/** Opens Teach in a new tab, with any `words` typed in. */
export async function teach(context, words) {
  const page = await open(context, "?page=teach");
  if (words) await page.getByLabel("Type or paste").fill(words);
  return page;
}

export function part(page, name) {
  return page.getByRole("radio", { name, exact: true }).check();
}

export function give(page, name, buffer) {
  return page.getByLabel("open a spreadsheet").setInputFiles({ name, mimeType: "", buffer });
}

export async function assignmentLink(page, title) {
  await page.getByLabel("Title").fill(title);
  await part(page, "Assignment");
  await press(page, "Copy the assignment's link");
  return page.locator("#set-link-text").inputValue();
}

/** Each row of one of the gradebook's tables, with bars between its cells. */
export function rows(page, id) {
  const written = (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent).join("|"));
  return page.locator(`#${id} tr`).evaluateAll(written);
}

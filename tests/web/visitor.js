// Visits the site as a person would, and fails a test if the page throws or asks anything of another host.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { eventually, FIREFOX_DOWNLOADS, IS_FIREFOX, launch, native, ROOT, SITE, serve } from "./harness.js";

export { eventually };

export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

// Playwright adds the style `body {}` before a screenshot in Firefox, which reports by this hash that it was blocked.
const SCREENSHOT_STYLE = `sha256-${createHash("sha256").update("body {}").digest("base64")}`;

// The site is not at the root, as on most hosts.
export const host = await serve({ "/course/hand/": SITE });
export const HOME = `${host.origin}/course/hand/`;
const browser = await launch();
const scratch = mkdtempSync(join(tmpdir(), "fingerspell-web-"));

after(async () => {
  await browser.close();
  host.close();
  rmSync(scratch, { recursive: true });
});

/** A browser profile of its own, which lasts until test `t` ends. `prepare` runs in each page before its scripts. */
export async function arrive(t, { prepare, using = browser, ...options } = {}) {
  const context = await using.newContext({ viewport: { width: 800, height: 600 }, ...options });
  context.setDefaultTimeout(60_000);
  if (prepare) await context.addInitScript(prepare);
  const faults = [];
  context.on("weberror", (fault) => {
    const { stack } = fault.error();
    if (!stack?.includes(SCREENSHOT_STYLE)) faults.push(stack);
  });
  context.on("console", (message) => /panicked|Content Security/.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => {
    if (!/^(blob:)?http:\/\/127\.0\.0\.1:|^file:/.test(request.url())) faults.push(`it asked for ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export async function open(context, link) {
  const page = await context.newPage();
  await page.goto(new URL(link, HOME).href);
  await started(page);
  return page;
}

export async function visit(t, link, options) {
  return open(await arrive(t, options), link);
}

export function started(page) {
  return page.locator("#view-name:not(:empty)").waitFor({ state: "attached" });
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function reload(page) {
  await page.reload();
  await started(page);
}

/** Opens the folded part that has this title, unless it is open. */
export async function unfold(page, title) {
  const folded = page.locator("details:not([open]) > summary").filter({ hasText: title });
  if (await folded.count()) await folded.click();
}

/** Opens the settings, with the advanced ones, for as long as `change` takes. */
export async function inSettings(page, change) {
  await press(page, "Settings");
  await unfold(page, "Advanced");
  await change();
  await press(page, "Done");
}

export function choose(page, ...names) {
  return inSettings(page, async () => {
    for (const name of names) await page.getByRole("radio", { name, exact: true }).click();
  });
}

/** By its own name. */
export async function chooseAlphabet(page, name) {
  await press(page, /^Alphabet: /);
  await page.getByRole("dialog").getByRole("button", { name }).click();
  await shows(page, '#alphabets [aria-pressed="true"]', name);
  await press(page, "Done");
}

/** Whether all of it is on the screen, with nothing over its top or its bottom. */
export function isInSight(locator) {
  return locator.evaluate((element) => {
    const { x, width, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(x + width / 2, y)));
  });
}

/** Waits until an element holds `text`, a string or a pattern. */
export function shows(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

export async function download(page, button) {
  if (IS_FIREFOX) return press(page, button).then(() => eventually(takeFirefoxDownload));
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

function takeFirefoxDownload() {
  // Until it is whole, a file is empty and has a part beside it.
  const [name, part] = readdirSync(FIREFOX_DOWNLOADS);
  const path = join(FIREFOX_DOWNLOADS, name);
  const bytes = readFileSync(path);
  assert.ok(!part && !name.endsWith(".part") && bytes.length > 0);
  rmSync(path);
  return { name, bytes };
}

/** What the native program writes for `export TEXT ARGS -o NAME`. */
export function exported(name, ...args) {
  return readFileSync(scratched(name, null, "export", ...args, "-o"));
}

/** The path of a new file with these `contents`, or with none what the native program writes there after its `args`. */
export function scratched(name, contents, ...args) {
  const path = join(scratch, name);
  if (contents) writeFileSync(path, contents);
  else native(...args, path);
  return path;
}

/** What another program prints. */
export function tool(program, ...args) {
  return execFileSync(program, args, { stdio: ["ignore", "pipe", "ignore"], encoding: "utf8" });
}

export function fixture(name) {
  return readFileSync(join(ROOT, "tests/fixtures", name), "utf8");
}

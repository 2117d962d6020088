// Typing, turning, and browsing the alphabet.

import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, difference, hand, skin, stillHand } from "./pixels.js";
import { choose, chooseAlphabet, eventually, exported, inSettings, PHONE, press, shows, visit } from "./visitor.js";

test("typing a word moves the hand and lights each letter in turn", async (t) => {
  const page = await visit(t, "?speed=1");
  await press(page, /Spell something/);
  await shows(page, "#play", "Play");
  const resting = await stillHand(page);
  assert.ok(skin(resting) > 0.05);
  await page.evaluate(() => {
    const caption = document.getElementById("caption");
    window.lit = [];
    const note = () => window.lit.push(caption.querySelector(".lit")?.textContent);
    new MutationObserver(note).observe(caption, { childList: true });
  });
  await page.keyboard.type("Lazy");
  await eventually(async () => assert.ok(difference(resting, await hand(page)) > 0.03));
  await shows(page, "#caption .lit", "Y");
  assert.deepEqual([...new Set(await page.evaluate(() => window.lit.filter(Boolean)))], [..."Lazy"]);
  await shows(page, "#play", "Play");
  await eventually(async () => assert.ok(difference(resting, await hand(page)) < 0.001));
  assert.equal(
    await page.getByRole("img").getAttribute("aria-label"),
    "Right hand spelling Lazy. You face the signer.",
  );
});

test("a sign is drawn as the native program draws it", async (t) => {
  // With no caption, the page keeps no room above the hand.
  const page = await visit(t, "?text=mr&caption=off", { reducedMotion: "reduce" });
  const still = (text, ...args) => decode(page, exported("still.png", text, "--size=320", "--no-caption", ...args));
  const comesToBe = async (wanted) => {
    await page.locator("#hand").evaluate((hand) => Object.assign(hand.style, { width: "320px", height: "320px" }));
    await eventually(async () => {
      const unlike = difference(wanted, await hand(page));
      assert.ok(unlike < 0.004, `${unlike} of the pixels differ`);
    });
  };

  await comesToBe(await still("m", "--quality=medium"));
  assert.ok(difference(await still("n", "--quality=medium"), await hand(page)) > 0.008, "the measure tells M from N");

  await press(page, "Next letter");
  await choose(page, "Left", "Signer", "Deep");
  await comesToBe(await still("r", "--quality=medium", "--hand=left", "--view=signer", "--tone=deep"));

  // The two smooth edges in different ways, which would show all along a black outline.
  await page.goto(new URL("?text=k&caption=off&hand=right&view=mirror&look=contrast&quality=low", page.url()).href);
  await comesToBe(await still("k", "--quality=low", "--view=mirror", "--look=contrast"));
});

test("another signer has another hand, and a letter shows its variants", async (t) => {
  const page = await visit(t, "?sign=e");
  const differsFrom = (before) => eventually(async () => assert.ok(difference(before, await hand(page)) > 0.005));
  await page.locator("#hand").evaluate((hand) => Object.assign(hand.style, { width: "320px", height: "320px" }));
  await shows(page, "#variants", "usual");
  const usual = await hand(page);
  await press(page, "open");
  await shows(page, "#sign-source", "Keane and Brentari");
  await shows(page, "#sign-description", "leave a gap");
  await differsFrom(usual);
  await inSettings(page, () => press(page, "Another signer"));
  await page.waitForURL(/sign=E%2Fopen&signer=1$/);
  assert.ok(await page.getByLabel("Deep").isChecked());
  await page.getByRole("radio", { name: "F", exact: true }).check();
  await page.locator("#variants").waitFor({ state: "hidden" });
});

test("stepping pauses on a letter, describes it, and shows a moving sign's path", async (t) => {
  const page = await visit(t, "?text=aj", { reducedMotion: "reduce" });
  await shows(page, "#held", /^A\. /);
  assert.equal(await page.locator("#arrow .ink polyline").getAttribute("points"), "");
  await press(page, "Next letter");
  await shows(page, "#held", /^J\. /);
  assert.ok((await page.locator("#arrow .ink polyline").boundingBox()).height > 30);
});

test("Next and Previous go one letter at a time from wherever the hand was paused", async (t) => {
  const page = await visit(t, "?text=Bly&speed=1");
  await shows(page, "#caption .lit", "L");
  await press(page, "Pause");
  const paused = (await page.locator("#caption .lit").textContent()).toUpperCase();
  await press(page, "Previous letter");
  await shows(page, "#held", `${paused === "L" ? "B" : "L"}. `);
  await press(page, "Next letter");
  await shows(page, "#held", `${paused}. `);
  await shows(page, "#caption .lit", paused);
});

test("what cannot be spelled is named, and a text past the limit is refused", async (t) => {
  const page = await visit(t, "");
  await page.getByLabel("Text to spell").fill("Zoë 🙂");
  await shows(page, "#text-notice", /ë.*🙂/);
  await page.getByLabel("Text to spell").fill("a".repeat(100_000));
  await shows(page, "#text-notice", "at most 500 characters");
  await shows(page, "#caption", /^Zoë$/);
});

test("the mouse and the keys turn the hand, and the view can be reset", async (t) => {
  const page = await visit(t, "");
  await press(page, /Spell something/);
  const front = await hand(page);
  await page.mouse.move(150, 250);
  await page.mouse.down();
  await page.mouse.move(300, 250, { steps: 4 });
  await page.mouse.up();
  await page.waitForURL(/camera=-\d\d%2C0%2C1\.00/);
  await eventually(async () => assert.ok(difference(front, await hand(page)) > 0.03));
  await press(page, "Reset view");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("+");
  await page.waitForURL(/camera=0%2C8%2C1\.10/);
  await page.keyboard.press("Home");
  await page.waitForURL((address) => !address.search);
});

test("a finger turns the hand or scrolls past it, and two zoom", async (t) => {
  const page = await visit(t, "", PHONE);
  const session = await page.context().newCDPSession(page);
  const touch = async (...fingers) => {
    for (let step = 0; step <= 8; step++) {
      const touchPoints = fingers.map(([x, y, dx, dy], id) => ({ id, x: x + step * dx, y: y + step * dy }));
      await session.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const camera = () => new URL(page.url()).searchParams.get("camera").split(",").map(Number);
  await touch([250, 200, -15, 0]);
  await eventually(() => assert.ok(camera()[0] > 45));
  await touch([150, 200, -8, 0], [210, 200, 8, 0]);
  await eventually(() => assert.ok(camera()[2] > 2));
  await press(page, "Reset view");
  await page.setViewportSize({ width: 360, height: 400 });
  await page.locator("html.cramped").waitFor();
  await touch([180, 300, 0, -15]);
  await page.waitForFunction(() => scrollY > 50);
  assert.ok(await page.locator("#reset-view").isHidden());
});

test("every sign of each alphabet has its own picture and a description", async (t) => {
  const page = await visit(t, "?sign=m");
  await shows(page, "#sign-description", "Three fingers");
  await page.locator("#look-alikes").getByRole("button", { name: "N", exact: true }).click();
  await shows(page, "#sign-description", "Two fingers");
  await page.keyboard.press("Enter");
  await shows(page, "#sign-description", "Three fingers");
  assert.equal(await page.locator("#signs").getByRole("radio").count(), 41);
  await chooseAlphabet(page, "Deutsch (DGS)");
  await shows(page, "#sign-description", "palm down");
  await page.keyboard.type("sch");
  await page.waitForURL(/page=alphabet&sign=SCH&alphabet=dgs/);
  const pictures = () => page.locator("#signs canvas").evaluateAll((all) => all.map((one) => one.toDataURL()));
  await eventually(async () => assert.equal(new Set((await pictures()).filter((url) => url.length > 3000)).size, 40));
});

// Drives WebKitGTK by WebDriver, which Playwright does not speak. It needs an X display.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import * as harness from "../harness.js";

/** Its worker cannot draw, so a handout takes longer here. */
export const eventually = (check) => harness.eventually(check, 120_000);

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Keeps what the page throws, and each file that it saves, of which WebDriver tells nothing. */
function watch() {
  const [address, seen] = [URL.createObjectURL, { faults: [], files: [] }];
  URL.createObjectURL = (blob) => seen.files.push(blob) && address(blob);
  HTMLAnchorElement.prototype.click = () => {};
  addEventListener("error", ({ message }) => seen.faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => seen.faults.push(String(reason)));
  window.seen = seen;
}

/** A new browser, which lasts until test `t` ends. */
export async function browse(t) {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  const send = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path} ${JSON.stringify(body)}: ${value.error} ${value.message}`);
    return value;
  };
  let session;
  t.after(async () => {
    const faults = session && (await page.run(() => window.seen.faults).catch((error) => [error.message]));
    if (session) await send("DELETE", session).catch(() => {});
    driver.kill();
    assert.deepEqual(faults, []);
  });
  session = `/${(await eventually(() => send("POST", "", { capabilities: {} }))).sessionId}`;

  const on = (selector, action, body) =>
    eventually(async () => {
      const using = selector.startsWith("/") ? "xpath" : "css selector";
      const [id] = Object.values(await send("POST", `${session}/element`, { using, value: selector }));
      return send(body ? "POST" : "GET", `${session}/element/${id}/${action}`, body);
    });
  const page = {
    run: (script, ...args) =>
      send("POST", `${session}/execute/sync`, { script: `return (${script})(...arguments)`, args }),
    shows: (selector, pattern) => eventually(async () => assert.match(await on(selector, "text"), pattern)),
    click: (selector) => on(selector, "click", {}),
    press: (name) => page.click(`//*[self::button or self::summary or self::label][normalize-space()="${name}"]`),
    /** Or gives a file's path to an input that takes one. */
    type: (selector, text) => on(selector, "value", { text }),
    value: (selector) => on(selector, "property/value"),
    async open(url) {
      assert.deepEqual(await page.run(() => window.seen?.faults ?? []), []);
      await send("POST", `${session}/url`, { url: "about:blank" });
      await send("POST", `${session}/url`, { url });
      await page.run(watch);
      await eventually(async () => assert.ok(await on("#view-name", "property/textContent")));
    },
    async download(selector) {
      await page.click(selector);
      await eventually(async () => assert.ok(await page.run(() => window.seen.files.length), selector));
      const read = async () => Array.from(new Uint8Array(await window.seen.files.pop().arrayBuffer()));
      return Buffer.from(await page.run(read));
    },
    /** The share of an element's pixels, as they show, whose red, green and blue pass `test`. */
    async share(selector, test) {
      const input = Buffer.from(await on(selector, "screenshot"), "base64");
      const rgb = execFileSync("convert", ["png:-", "-depth", "8", "rgb:-"], { input, maxBuffer: 1 << 26 });
      return rgb.filter((_, at) => at % 3 === 0 && test(...rgb.subarray(at, at + 3))).length / (rgb.length / 3);
    },
  };
  await send("POST", `${session}/window/rect`, { width: 1100, height: 850 });
  return page;
}

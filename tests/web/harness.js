// A static host, a Chromium and the native program, for the tests and the benchmark.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = join(ROOT, "target/web");
export const IS_FIREFOX = !!process.env.FIREFOX;
/** Where Firefox saves downloads, of which Playwright tells nothing there. */
export const FIREFOX_DOWNLOADS = IS_FIREFOX && mkdtempSync(join(tmpdir(), "fingerspell-downloads-"));
if (IS_FIREFOX) process.on("exit", () => rmSync(FIREFOX_DOWNLOADS, { recursive: true }));

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * `mounts` maps the start of a path to a folder, or a whole path to a function that gives its body. `served` gains each
 * body that is sent, by its path.
 */
export async function serve(mounts, types = TYPES) {
  const served = new Map();
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const start = Object.keys(mounts).find((start) => path.startsWith(start));
    try {
      const mount = mounts[start];
      const body = await (typeof mount === "function" ? mount() : readFile(join(mount, path.slice(start.length))));
      served.set(path, body);
      response.writeHead(200, { "Content-Type": types[extname(path)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, close, served };
}

/**
 * Chromium, or the Firefox whose file `FIREFOX` names. That one draws only in a window, and Playwright after 1.64
 * sends it a command that Firefox 153 lacks.
 */
export function launch(...flags) {
  if (IS_FIREFOX) {
    const firefoxUserPrefs = {
      "webgl.force-enabled": true,
      // With no window manager, a window would never have the focus.
      "focusmanager.testmode": true,
      // It would open a downloaded PDF in front of the page.
      "pdfjs.disabled": true,
    };
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX,
      headless: false,
      downloadsPath: FIREFOX_DOWNLOADS,
      firefoxUserPrefs,
    });
  }
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("no chromium is on the PATH; tests/web/install installs it");
  const software = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  return chromium.launch({ executablePath, args: [...software, "--disable-quic", ...flags] });
}

export function native(...args) {
  const program = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug/fingerspell");
  return execFileSync(program, args, { stdio: ["ignore", "pipe", "pipe"], encoding: "utf8" });
}

/** Tries `check` until it passes, for what no element shows. */
export async function eventually(check, milliseconds = 60_000) {
  for (const deadline = Date.now() + milliseconds; ; await new Promise((resume) => setTimeout(resume, 100))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

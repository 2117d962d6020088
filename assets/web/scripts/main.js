// Loads the engine, reads the link, and opens the site or the hand alone.

import init, { withoutEmbed } from "../engine/fingerspell.js";
import { byId } from "./dom.js";
import { followKeyboard } from "./keyboard.js";
import { notify } from "./notices.js";
import { bindSite } from "./site.js";
import { bindSpellPage } from "./spell-page.js";
import { bindSteering } from "./steering.js";
import { Store } from "./store.js";
import { Viewport } from "./viewport.js";
import { sentence } from "./wording.js";

export async function start() {
  followKeyboard();
  const engine = await compile(new URL("../engine/fingerspell_bg.wasm", import.meta.url));
  await init({ module_or_path: engine });

  const isEmbedded = document.documentElement.classList.contains("embed");
  // A SCORM package has its assignment's link written into the page.
  const packaged = document.querySelector('meta[name="fingerspell-link"]')?.getAttribute("content");
  const store = new Store(packaged || location.href, isEmbedded);
  notify("link", store.state.linkFaults.map(sentence));

  document.documentElement.dataset.page = store.state.page;
  const viewport = new Viewport(store);
  bindSteering(store, viewport);
  bindSpellPage(store, viewport);
  if (isEmbedded) {
    byId("full-page", HTMLAnchorElement).href = withoutEmbed(location.href);
    addEventListener("hashchange", () => location.reload());
  } else {
    bindSite(store, engine, !!packaged);
  }
  if (!packaged) keepOffline();
}

/**
 * Compiles while it downloads, unless the host gives the file the wrong type.
 * @param {URL} address
 */
async function compile(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

async function keepOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Plain HTTP and refused storage have no service worker. The open page needs no network even so.
  }
}

// Loads the engine, reads the link, and opens the site or the hand alone.

import init from "../engine/fingerspell.js";
import { byId } from "./dom.js";
import { followKeyboard } from "./keyboard.js";
import { readLink, withoutEmbed } from "./link.js";
import { notify } from "./notices.js";
import { PERSONAL, recall } from "./preferences.js";
import { Settings } from "./settings.js";
import { Site } from "./site.js";
import { SpellPage } from "./spell-page.js";
import { bindSteering } from "./steering.js";
import { Theatre } from "./theatre.js";

export async function start() {
  followKeyboard();
  const engine = await compile(new URL("../engine/fingerspell_bg.wasm", import.meta.url));
  await init({ module_or_path: engine });

  const isEmbed = document.documentElement.classList.contains("embed");
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const [settings, usual] = [new Settings(), new Settings()];
  const followMotion = () => {
    for (const each of [usual, settings]) each.set("moves", String(!calm.matches));
  };
  calm.addEventListener("change", followMotion);
  followMotion();
  if (isEmbed) settings.set("loop", "on");
  else for (const name of PERSONAL) recall(name, (value) => settings.set(name, value));
  const link = readLink(new URL(location.href), settings);
  notify("link", link.faults);
  // A link that differs only in its list does not load the page afresh by itself.
  addEventListener("hashchange", () => location.reload());

  const theatre = new Theatre(settings);
  bindSteering(settings, theatre);
  if (isEmbed) {
    new SpellPage(settings, theatre).open(calm.matches);
    byId("full-page", HTMLAnchorElement).href = withoutEmbed(new URL(location.href)).href;
  } else {
    new Site(engine, settings, usual, theatre).open(link, calm.matches);
  }
  keepOffline();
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

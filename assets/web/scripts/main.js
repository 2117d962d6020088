// Loads the engine, reads the link, and opens the site or the hand alone.

import init, { withoutEmbed } from "../engine/fingerspell.js";
import { afterNextFrame, byId } from "./dom.js";
import { followKeyboard } from "./keyboard.js";
import { notify } from "./notices.js";
import { bindSite } from "./site.js";
import { bindSpellPage } from "./spell-page.js";
import { bindSteering } from "./steering.js";
import { Store } from "./store.js";
import { fetchAgain, fetchAlphabet } from "./tables.js";
import { Viewport } from "./viewport.js";
import { causeOf, sentence } from "./wording.js";

/** @param {Promise<WebAssembly.Module>} compiled */
export async function start(compiled) {
  followKeyboard();
  const isEmbedded = document.documentElement.classList.contains("embed");
  // A SCORM package has its assignment's link written into the page.
  const packaged = document.querySelector('meta[name="fingerspell-link"]')?.getAttribute("content");
  const link = packaged || location.href;
  fetchLikelyAlphabet(link, isEmbedded);
  const engine = await compiled;
  await init({ module_or_path: engine });

  // A link in another alphabet would be another lesson, so only the bare address goes on in the usual one.
  const store = await Store.open(link, isEmbedded, (error) => {
    const isBare = !/[?#]./.test(link);
    if (isBare) notify("alphabet", [sentence(causeOf(error))]);
    return isBare;
  });
  notify("link", store.state.linkFaults.map(sentence));

  document.documentElement.dataset.page = store.state.page;
  const viewport = new Viewport(store);
  bindSteering(store, viewport);
  bindSpellPage(store, viewport);
  viewport.showAtOnce();
  if (isEmbedded) {
    byId("full-page", HTMLAnchorElement).href = withoutEmbed(location.href);
    addEventListener("hashchange", () => location.reload());
  } else {
    bindSite(store, engine, !!packaged);
  }
  if (!packaged) afterNextFrame().then(keepOffline);
}

/**
 * Has the alphabet come beside the engine, and not after it. It is only a guess: the engine says what it needs.
 * @param {string} link
 * @param {boolean} isEmbedded
 */
async function fetchLikelyAlphabet(link, isEmbedded) {
  try {
    const { search, hash, searchParams } = new URL(link, location.href);
    const remembered = () => JSON.parse(localStorage.getItem("fingerspell/preferences") ?? "{}").alphabet;
    const id = search || hash || isEmbedded ? searchParams.get("alphabet") : remembered();
    if (id && id !== "asl") await fetchAlphabet(id);
  } catch {
    // It is tried again if it is needed.
  }
}

async function keepOffline() {
  try {
    navigator.serviceWorker.addEventListener("controllerchange", fetchAgain);
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Plain HTTP and refused storage have no service worker. The open page needs no network even so.
  }
}

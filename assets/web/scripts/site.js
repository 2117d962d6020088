// The whole site: its three pages, and the tabs that turn to them.

import { bindAddress } from "./address.js";
import { bindAlphabetPage } from "./alphabet-page.js";
import { bindControls } from "./controls.js";
import { byId } from "./dom.js";
import { bindDownloads } from "./downloads.js";
import { JobQueue } from "./job-queue.js";
import { bindPractisePage } from "./practise-page.js";
import { bindSharing } from "./sharing.js";

/**
 * @param {import("./store.js").Store} store
 * @param {WebAssembly.Module} engine For the worker to run too.
 */
export function bindSite(store, engine) {
  // First, since a page's pictures are made to the size at which it is laid out.
  bindTabs(store);
  const jobs = new JobQueue(engine, store);
  bindControls(store);
  bindDownloads(store, jobs);
  bindSharing(store);
  bindAlphabetPage(store, jobs);
  bindPractisePage(store, jobs);
  for (const part of document.querySelectorAll("[inert]")) part.removeAttribute("inert");
  // On a phone, or in someone else's page, taking the focus would bring up a keyboard or scroll.
  if (store.state.page === "spell" && window === top && matchMedia("(pointer: fine)").matches) byId("text").focus();
}

/** @param {import("./store.js").Store} store */
function bindTabs(store) {
  const tabs = byId("pages").querySelectorAll("button");
  const turnTo = bindAddress(store);
  for (const tab of tabs) tab.addEventListener("click", () => turnTo(tab.value));
  store.watch(
    (state) => state.page,
    (page) => {
      document.documentElement.dataset.page = page;
      for (const tab of tabs) {
        if (tab.value === page) tab.setAttribute("aria-current", "page");
        else tab.removeAttribute("aria-current");
      }
      document.querySelector("aside")?.scrollTo(0, 0);
    },
  );
}

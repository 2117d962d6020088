// The whole site: its pages, the tabs that turn to them, and the settings.

import { bindAddress } from "./address.js";
import { bindAlphabetPage } from "./alphabet-page.js";
import { bindAlphabetPicker } from "./alphabet-picker.js";
import { bindAssignmentPage } from "./assignment-page.js";
import { bindCharacter } from "./character.js";
import { bindControls } from "./controls.js";
import { bindCoursePage } from "./course-page.js";
import { byId, onClick } from "./dom.js";
import { bindDownloads } from "./downloads.js";
import { bindExercise } from "./exercise.js";
import { respectInputMethods } from "./input-method.js";
import { JobQueue } from "./job-queue.js";
import { bindKeypads } from "./keypad.js";
import { bindLearners } from "./learners.js";
import { bindMakePage } from "./make-page.js";
import { bindPracticePage, listDrills, proceed } from "./practice-page.js";
import { bindProgressPage } from "./progress-page.js";
import { bindSharing } from "./sharing.js";
import { bindShowing } from "./showing.js";
import { bindTeachPage } from "./teach-page.js";
import { Tracker } from "./tracker.js";
import { bindTwoAlphabets } from "./two-alphabets.js";
import { bindWelcome } from "./welcome.js";

/**
 * @param {import("./store.js").Store} store
 * @param {WebAssembly.Module} engine For the worker to run too.
 * @param {boolean} isPackaged Whether the page runs from a SCORM package, whose address is not its own.
 */
export function bindSite(store, engine, isPackaged) {
  // First, since a page's pictures are made to the size at which it is laid out.
  /** @type {import("./address.js").TurnTo} */
  const turnTo = isPackaged ? (page, command = { turnTo: page }) => store.send(command) : bindAddress(store);
  bindTabs(store, turnTo);
  bindWelcome(store, turnTo);
  const jobs = new JobQueue(engine, store);
  listDrills();
  bindControls(store);
  bindCharacter(store);
  bindDownloads(store, jobs);
  bindSharing(store);
  respectInputMethods();
  bindKeypads(store);
  bindAlphabetPicker(store);
  bindTwoAlphabets(store, jobs);
  bindAlphabetPage(store, jobs);
  bindExercise(store, jobs, (command) => proceed(store, command));
  bindCoursePage(store);
  bindPracticePage(store);
  bindProgressPage(store);
  bindLearners(store);
  bindTeachPage(store, jobs, turnTo);
  const tracker = new Tracker();
  bindMakePage(store, tracker, turnTo);
  bindShowing(store, jobs, tracker);
  byId("panel").inert = false;
  bindAssignmentPage(store, isPackaged);
  // On a phone, or in someone else's page, taking the focus would bring up a keyboard or scroll.
  if (store.state.page === "spell" && window === top && matchMedia("(pointer: fine)").matches) byId("text").focus();
}

/**
 * @param {import("./store.js").Store} store
 * @param {(page: string) => void} turnTo
 */
function bindTabs(store, turnTo) {
  const tabs = byId("pages").querySelectorAll("button");
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      showSettings(false);
      turnTo(tab.value);
      if (tab.value === "spell") store.send("endWelcome");
    });
  }
  onClick("open-settings", () => showSettings(!document.documentElement.classList.contains("settings")));
  onClick("close-settings", () => showSettings(false));
  byId("settings").addEventListener("keydown", (event) => event.key === "Escape" && showSettings(false));
  store.watch(
    (state) => state.page,
    (page) => {
      document.documentElement.dataset.page = page;
      for (const tab of tabs) tab.ariaCurrent = tab.value === (page === "make" ? "practise" : page) ? "page" : null;
      showSettings(false);
    },
  );
}

/** @param {boolean} isOpen */
function showSettings(isOpen) {
  const hadFocus = byId("settings").contains(document.activeElement);
  document.documentElement.classList.toggle("settings", isOpen);
  byId("open-settings").ariaExpanded = String(isOpen);
  for (const id of ["panel", "side"]) byId(id).scrollTo(0, 0);
  if (isOpen || hadFocus) byId(isOpen ? "settings" : "open-settings").focus({ preventScroll: true });
}

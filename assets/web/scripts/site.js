// The whole site: its three pages, and the address that follows them.

import { AlphabetPage } from "./alphabet-page.js";
import { bindControls } from "./controls.js";
import { byId } from "./dom.js";
import { bindDownloads } from "./downloads.js";
import { Errands } from "./errands.js";
import { refusal, writeLink } from "./link.js";
import { notify } from "./notices.js";
import { PractisePage } from "./practise-page.js";
import { PERSONAL, remember } from "./preferences.js";
import { ALL_NAMES, NAMES } from "./settings.js";
import { bindSharing, forgetShared } from "./sharing.js";
import { SpellPage } from "./spell-page.js";

/** @import { Page, Settings } from "./settings.js" */

/** Milliseconds. Browsers refuse an address that changes with every key or frame. */
const ADDRESS_DELAY = 350;

export class Site {
  #settings;
  #usual;
  #pages;
  /** @type {Page} */
  #page = "spell";
  /**
   * Preferences that the link set. They stay in the address, or a reload would bring back the visitor's own.
   * @type {string[]}
   */
  #overridden = [];
  #timer = 0;

  /**
   * @param {WebAssembly.Module} engine
   * @param {Settings} settings
   * @param {Settings} usual What a link need not say.
   * @param {import("./theatre.js").Theatre} theatre
   */
  constructor(engine, settings, usual, theatre) {
    this.#settings = settings;
    this.#usual = usual;
    const [errands, changed] = [new Errands(engine, settings), () => this.#changed()];
    bindControls(settings);
    bindDownloads(settings, errands);
    bindSharing((isEmbed) => this.#link(isEmbed));
    this.#pages = {
      spell: new SpellPage(settings, theatre),
      alphabet: new AlphabetPage(settings, theatre, errands, changed),
      practise: new PractisePage(settings, theatre, errands, changed),
    };
    settings.watch(ALL_NAMES, changed);
    for (const name of PERSONAL) settings.watch([name], () => remember(name, settings.get(name)));
    for (const tab of byId("pages").querySelectorAll("button")) {
      tab.addEventListener("click", () => this.#turnTo(/** @type {Page} */ (tab.value), false));
    }
  }

  /**
   * @param {import("./link.js").Link} link
   * @param {boolean} waits Whether a text waits for Play.
   */
  open({ page, sign, list, given }, waits) {
    const { alphabet, practise } = this.#pages;
    this.#overridden = PERSONAL.filter((name) => given.has(name));
    if (sign && !alphabet.choose(sign)) notify("sign", [refusal("sign", sign, "the alphabet has no such sign")]);
    if (given.has("drill-speed")) practise.speedAskedFor = this.#settings.get("drill-speed");
    if (list) practise.ownWords.use(list, !given.has("count"));
    this.#turnTo(page, waits);
    // At once, since a link made by hand shows its words.
    this.#writeAddress();
    for (const part of document.querySelectorAll("[inert]")) part.removeAttribute("inert");
    // On a phone, or in someone else's page, taking the focus would bring up a keyboard or scroll.
    if (page === "spell" && window === top && matchMedia("(pointer: fine)").matches) byId("text").focus();
  }

  /**
   * @param {Page} page
   * @param {boolean} waits
   */
  #turnTo(page, waits) {
    this.#pages[this.#page].close();
    this.#page = page;
    document.documentElement.dataset.page = page;
    for (const tab of byId("pages").querySelectorAll("button")) {
      if (tab.value === page) tab.setAttribute("aria-current", "page");
      else tab.removeAttribute("aria-current");
    }
    document.querySelector("aside")?.scrollTo(0, 0);
    this.#pages[page].open(waits);
    this.#changed();
  }

  #changed() {
    forgetShared();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#writeAddress(), ADDRESS_DELAY);
  }

  #writeAddress() {
    try {
      history.replaceState(null, "", this.#link(false));
    } catch {
      // A sandboxed frame has no address to keep.
    }
  }

  /** @param {boolean} isEmbed */
  #link(isEmbed) {
    const { alphabet, practise } = this.#pages;
    const [page, settings] = [this.#page, this.#settings];
    const list = page === "practise" ? practise.ownWords.given : null;
    /** @type {[string, string][]} */
    const values = [];
    for (const name of NAMES[page]) {
      let [value, usual] = [settings.get(name), this.#usual.get(name)];
      if (name === "drill-speed" && !practise.isSpeedFixed) [value, usual] = [practise.speedAskedFor, ""];
      if (name === "count" && list) usual = practise.ownWords.wholeCount;
      // An embedded hand loops unless it is told not to.
      if (name === "loop" && isEmbed) continue;
      if (value !== usual || this.#overridden.includes(name)) values.push([name, value]);
    }
    const link = writeLink({ page, sign: alphabet.sign, list }, values);
    if (isEmbed) link.search += "&embed";
    return link;
  }
}

// A teacher's word list: typed, opened from a file, or carried by a link.

import { Choices, List } from "../engine/fingerspell.js";
import { byId, make, onClick, onSubmit, say } from "./dom.js";
import { fitsInLink } from "./link.js";
import { notify } from "./notices.js";
import { causeOf, counted } from "./wording.js";

/** @import { Words } from "./link.js" */

const MAX_BYTES = 1 << 20;
const MAX_COUNT = 200;
const MAX_NOTES = 20;

export class OwnWords {
  /**
   * As they were given, since another alphabet may spell more of them.
   * @type {Words | null}
   */
  given = null;
  list = new List();
  #settings;
  #onChange;

  /**
   * @param {import("./settings.js").Settings} settings
   * @param {() => void} onChange
   */
  constructor(settings, onChange) {
    this.#settings = settings;
    this.#onChange = onChange;
    const [field, picker] = [byId("list-words", HTMLTextAreaElement), byId("list-file", HTMLInputElement)];
    onSubmit("list-form", () => this.#read(new Blob([field.value]), "The list"));
    picker.addEventListener("change", async () => {
      const [file] = picker.files ?? [];
      if (file) await this.#read(file, file.name);
      picker.value = "";
    });
    byId("list-title").addEventListener("change", () => {
      if (this.given) this.use({ ...this.given, title: title() }, false);
    });
    onClick("close-list", () => {
      this.use(null, true);
      say("list-notes", "");
    });
    settings.watch(["alphabet", "numbers"], () => this.given && this.use(this.given, false));
  }

  /** The length of a round that nobody has set: the whole list, if there is one. */
  get wholeCount() {
    const count = this.list.words().length;
    return count ? String(Math.min(count, MAX_COUNT)) : new Choices().get("count");
  }

  /**
   * What it says of the words never quotes one, since a learner is about to read them.
   * @param {Words | null} given
   * @param {boolean} setsCount Whether the round's length is to suit the list.
   */
  use(given, setsCount) {
    /** @type {string[]} */
    let notes = [];
    this.list.free();
    try {
      this.list = given ? List.of(given.words, given.title, this.#settings.choices) : new List();
      const leftOut = this.list.notices().length;
      if (leftOut) notes = [`The list has ${counted(leftOut, "word")} left out, as repeated or not in this alphabet.`];
    } catch {
      this.list = new List();
      notes = ["The list has no word that this alphabet can spell, so the built-in words are asked."];
    }
    notify("list", notes);
    this.given = given;
    const count = this.list.words().length;
    byId("list-in-use").hidden = !given;
    say("list-name", `${given?.title || "A list"}: ${counted(count, "word")}`);
    for (const field of document.querySelectorAll(".built-in")) field.toggleAttribute("hidden", count > 0);
    if (setsCount) this.#settings.set("count", this.wholeCount);
    this.#onChange();
  }

  /**
   * @param {Blob} source
   * @param {string} name Its extension tells a table from a plain list.
   */
  async #read(source, name) {
    let notes;
    try {
      if (source.size > MAX_BYTES) throw new Error(`${name} is larger than the limit of 1 MiB`);
      const list = List.read(new Uint8Array(await source.arrayBuffer()), name, this.#settings.choices);
      const given = { words: list.words(), title: title() };
      if (!fitsInLink(given)) throw new Error(`${name} is too long for a link, which holds about 3,000 short words`);
      this.use(given, true);
      notes = [
        `${counted(given.words.length, "word")} in use. Copy link, below, gives them to a class`,
        ...list.notices(),
      ];
    } catch (error) {
      notes = causeOf(error).split("\n");
    }
    if (notes.length > MAX_NOTES) notes.splice(MAX_NOTES, Infinity, `and ${notes.length - MAX_NOTES} more`);
    byId("list-notes").replaceChildren(...notes.map((note) => make("p", {}, `${note}.`)));
  }
}

function title() {
  return byId("list-title", HTMLInputElement).value.trim();
}

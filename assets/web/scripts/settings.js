// What has been chosen. The engine checks each value, and knows the defaults.

import { Choices } from "../engine/fingerspell.js";

const OF_THE_HAND = ["alphabet", "numbers", "hand", "view", "camera", "look", "tone", "quality", "background", "moves"];

/** The settings that matter on each page. */
export const NAMES = {
  spell: ["text", "speed", "loop", "caption", ...OF_THE_HAND],
  alphabet: OF_THE_HAND,
  practise: ["drill", "count", "max-length", "drill-speed", "fixed-speed", "seed", ...OF_THE_HAND],
};

/** @typedef {keyof typeof NAMES} Page */

export const ALL_NAMES = [...new Set(Object.values(NAMES).flat())];

export class Settings {
  choices = new Choices();
  /** @type {{names: string[], listener: () => void}[]} */
  #watchers = [];

  /** @param {string} name */
  get(name) {
    return this.choices.get(name);
  }

  /**
   * Throws, and changes nothing, if the value is bad.
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    this.change(name, (choices) => choices.set(name, value));
  }

  /**
   * @param {string} name What `edit` changes.
   * @param {(choices: Choices) => void} edit
   */
  change(name, edit) {
    const before = this.get(name);
    edit(this.choices);
    // The camera moves by less than its text shows.
    if (this.get(name) === before && name !== "camera") return;
    for (const { names, listener } of this.#watchers) {
      if (names.includes(name)) listener();
    }
  }

  /**
   * Listeners are called in the order in which they were added.
   * @param {string[]} names
   * @param {() => void} listener
   */
  watch(names, listener) {
    this.#watchers.push({ names, listener });
  }

  /** @returns {[string, string][]} */
  entries() {
    return ALL_NAMES.map((name) => [name, this.get(name)]);
  }
}

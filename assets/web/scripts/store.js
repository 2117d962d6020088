// Passes commands to the engine, and tells each part of the page when its share of the state has changed.

import { Engine } from "../engine/fingerspell.js";

/** @import { Command, State } from "./types.js" */

export class Store {
  /** @type {State} */
  state;
  /** @type {(() => void)[]} */
  #listeners = [];

  /**
   * @param {string} link
   * @param {boolean} isEmbedded
   */
  constructor(link, isEmbedded) {
    const [dark, calm] = [matchMedia("(prefers-color-scheme: dark)"), matchMedia("(prefers-reduced-motion: reduce)")];
    const system = () => ({ isDark: dark.matches, reducesMotion: calm.matches });
    this.engine = new Engine(link, isEmbedded, JSON.stringify(system()));
    this.state = JSON.parse(this.engine.state());
    for (const query of [dark, calm]) query.addEventListener("change", () => this.send({ followSystem: system() }));
  }

  /**
   * Throws, and changes nothing, if the engine refuses it.
   * @param {Command} command
   */
  send(command) {
    this.engine.send(JSON.stringify(command));
    this.refresh();
  }

  /** Call it after changing the engine in any other way. */
  refresh() {
    this.state = JSON.parse(this.engine.state());
    for (const listener of this.#listeners) listener();
  }

  /**
   * Calls `listener` after every command.
   * @param {() => void} listener
   */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Calls `show` now, and again whenever what `select` takes from the state is different.
   * @template T
   * @param {(state: State) => T} select
   * @param {(selected: T) => void} show
   */
  watch(select, show) {
    /** @type {string | undefined} */
    let shown;
    const check = () => {
      const selected = select(this.state);
      const text = JSON.stringify([selected]);
      if (text === shown) return;
      shown = text;
      show(selected);
    };
    this.listen(check);
    check();
  }
}

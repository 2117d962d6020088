// Passes commands to the engine, and tells each part of the page when its share of the state has changed.

import * as module from "../engine/fingerspell.js";
import { withTables } from "./tables.js";

/** @import { Command, State } from "./types.js" */

export class Store {
  /** @type {State} */
  state;
  /** @type {(() => void)[]} */
  #listeners = [];

  /**
   * Fetches whichever alphabets the link, the tab or the visitor's last choice needs. If that fails, it rejects unless
   * it `mayDoWithout` them, which is told why.
   * @param {string} link
   * @param {boolean} isEmbedded
   * @param {(error: unknown) => boolean} mayDoWithout
   */
  static async open(link, isEmbedded, mayDoWithout) {
    const [dark, calm] = [matchMedia("(prefers-color-scheme: dark)"), matchMedia("(prefers-reduced-motion: reduce)")];
    const system = () => ({ isDark: dark.matches, reducesMotion: calm.matches });
    const start = () => new module.Engine(link, isEmbedded, JSON.stringify(system()));
    const engine = await withTables(module, start).catch((error) => {
      if (!mayDoWithout(error)) throw error;
      return start();
    });
    const store = new Store(engine);
    for (const query of [dark, calm]) query.addEventListener("change", () => store.send({ followSystem: system() }));
    return store;
  }

  /** @param {module.Engine} engine */
  constructor(engine) {
    this.engine = engine;
    this.state = JSON.parse(engine.state());
  }

  /**
   * Throws, and changes nothing, if the engine refuses it.
   * @param {Command} command
   */
  send(command) {
    this.engine.send(JSON.stringify(command));
    this.refresh();
  }

  /**
   * For a command that may need an alphabet to be fetched. Once `signal` aborts, it rejects and changes nothing.
   * @param {Command} command
   * @param {AbortSignal} [signal]
   */
  async sendWithTables(command, signal) {
    await withTables(module, () => {
      signal?.throwIfAborted();
      this.engine.send(JSON.stringify(command));
    });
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

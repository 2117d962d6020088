// Passes commands to the engine, and tells each part of the page when its share of the state has changed.

import * as module from "../engine/fingerspell.js";
import { withTables } from "./tables.js";

/** @import { Command, State } from "./types.js" */

const [dark, calm] = [matchMedia("(prefers-color-scheme: dark)"), matchMedia("(prefers-reduced-motion: reduce)")];
const system = () => ({ isDark: dark.matches, reducesMotion: calm.matches });

export class Store {
  /** @type {State} */
  state;
  /** The module that the engine runs in. */
  module = module;
  /**
   * The file of the character that spells, for jobs.
   * @type {import("./types.js").Character | null}
   */
  character = null;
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
    await withTables(this.module, () => {
      signal?.throwIfAborted();
      this.engine.send(JSON.stringify(command));
    });
    this.refresh();
  }

  /**
   * Has a character spell, or the usual hand again. Only the `second` module reads characters, so its engine takes
   * over, from the tab's own address as a reload would. It throws, and changes nothing, if the file cannot spell.
   * @param {import("./exports-module.js").Exports} second
   * @param {import("./types.js").Character | null} character
   * @returns {Promise<string[]>} What the file held that the character does without.
   */
  async useCharacter(second, character) {
    const start = () => new second.Engine(this.engine.address(location.href), false, JSON.stringify(system()));
    const engine = this.engine instanceof second.Engine ? this.engine : await withTables(second, start);
    const warnings = engine.useCharacter(character?.name ?? "", character?.bytes);
    Object.assign(this, { engine, module: second, character });
    this.refresh();
    return warnings;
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

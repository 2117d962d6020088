// Opens a visitor's own character in place of the hand. It stays in this tab, until a reload.

import { byId, onClick, say } from "./dom.js";
import { loadExports } from "./exports-module.js";
import { causeOf, sentence } from "./wording.js";

/** @param {import("./store.js").Store} store */
export function bindCharacter(store) {
  const picker = byId("character-file", HTMLInputElement);
  let last = 0;

  /** @param {File} [file] */
  async function use(file) {
    const id = ++last;
    say("character-status", file ? `Opening ${file.name}…` : "");
    try {
      const module = await loadExports("character");
      const most = module.characterBytes();
      if (file && file.size > most)
        throw new Error(`${file.name} is over ${most >> 20} MB; the desktop program reads more`);
      const character = file ? { id, name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) } : null;
      if (id !== last) return;
      const warnings = await store.useCharacter(module, character);
      const said = file
        ? [`${file.name} is spelling. It stays on this device.`, ...warnings.slice(0, 3).map(sentence)]
        : [];
      say("character-status", said.join(" "));
    } catch (error) {
      say("character-status", sentence(causeOf(error)));
    }
  }

  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) use(file);
  });
  onClick("usual-hand", () => use());
  store.watch(
    ({ character, hasFigure }) => ({ character, hasFigure }),
    ({ character, hasFigure }) => {
      byId("usual-hand").hidden = !character;
      byId("close").hidden = !hasFigure;
    },
  );
}

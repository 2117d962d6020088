// A teacher's word list: typed, opened from a file, or carried by a link.

import { Engine } from "../engine/fingerspell.js";
import { byId, make, onClick, onSubmit, say } from "./dom.js";
import { loadExports } from "./exports-module.js";
import { notify } from "./notices.js";
import { causeOf, counted, sentence } from "./wording.js";

/** @param {import("./store.js").Store} store */
export function bindOwnWords(store) {
  const [field, picker] = [byId("list-words", HTMLTextAreaElement), byId("list-file", HTMLInputElement)];
  const title = byId("list-title", HTMLInputElement);

  /**
   * @param {Blob} source
   * @param {string} name Its extension tells a table from a plain list.
   */
  async function read(source, name) {
    try {
      const bytes = new Uint8Array(await source.slice(0, Engine.listBytes()).arrayBuffer());
      const inUtf8 = Engine.isUtf8(bytes) ? bytes : (await loadExports("file of this kind")).decodeList(name, bytes);
      store.engine.readList(name, inUtf8, title.value);
    } catch (error) {
      return showNotes([causeOf(error)]);
    }
    store.refresh();
    /** @type {import("./types.js").ListReport} */
    const { notes, wasRefused } = JSON.parse(store.engine.listReport());
    const inUse = `${counted(store.state.list?.count ?? 0, "word")} in use. Copy link, below, gives them to a class`;
    showNotes(wasRefused ? notes : [inUse, ...notes]);
  }

  onSubmit("list-form", () => read(new Blob([field.value]), "The list"));
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (file) await read(file, file.name);
    picker.value = "";
  });
  title.addEventListener("change", () => store.send({ titleList: title.value }));
  onClick("close-list", () => {
    store.send("closeList");
    showNotes([]);
  });
  store.watch(
    ({ list, listWarning }) => ({ list, listWarning }),
    ({ list, listWarning }) => {
      notify("list", listWarning ? [sentence(listWarning)] : []);
      byId("list-in-use").hidden = !list;
      say("list-name", `${list?.title || "A list"}: ${counted(list?.count ?? 0, "word")}`);
      for (const option of document.querySelectorAll(".built-in")) option.toggleAttribute("hidden", !!list?.count);
    },
  );
}

/** @param {string[]} notes */
function showNotes(notes) {
  byId("list-notes").replaceChildren(...notes.map((note) => make("p", {}, `${note}.`)));
}

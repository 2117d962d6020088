// A teacher's own way of signing: variants picked from pictures, or a table from the editor.

import * as engine from "../engine/fingerspell.js";
import { byId, make, onClick, save, say } from "./dom.js";
import { loadExports } from "./exports-module.js";
import { lookOf, Portraits } from "./portraits.js";
import { copy } from "./sharing.js";
import { withTables } from "./tables.js";
import { causeOf, sentence } from "./wording.js";

/**
 * Returns the function that opens a table's file.
 * @param {import("./store.js").Store} store
 * @param {import("./job-queue.js").JobQueue} jobs
 * @returns {(file: File) => Promise<void>}
 */
export function bindOwnSigns(store, jobs) {
  const [picker, teacher] = [byId("table-file", HTMLInputElement), byId("teacher-name", HTMLInputElement)];
  const portraits = new Portraits(jobs);
  /** @type {Map<string, {radio: HTMLInputElement, canvas: HTMLCanvasElement}>} */
  const cards = new Map();

  /** @param {() => unknown} change It throws why it could not be made. */
  async function attempt(change) {
    say("signs-status", "");
    try {
      await change();
    } catch (error) {
      say("signs-status", sentence(causeOf(error)));
    }
    store.refresh();
  }

  /** @param {File} file */
  const open = (file) =>
    attempt(async () => {
      if (file.size > engine.Engine.tableBytes()) throw new Error(`${file.name} is too large to be a table of signs`);
      const text = (await loadExports("table")).asText(file.name, new Uint8Array(await file.arrayBuffer()));
      const faults = (await withTables(store.module, () => store.engine.openTable(text, file.name))).slice(0, 5);
      if (faults.length) say("signs-status", `It is in use, but the editor would say: ${faults.join("; ")}.`);
    });

  const ways = () => (byId("teach").dataset.part === "signs" && store.state.ownSigns.ways) || [];
  const keyOf = (/** @type {string} */ label, /** @type {string | null} */ variant) => `${label}/${variant}`;
  // The cards stay while their letters do, so that they keep the focus.
  store.watch(
    () => ways().map(({ label, forms }) => [label, forms.map(({ variant, description }) => [variant, description])]),
    () => {
      cards.clear();
      const groups = ways().map(({ label, forms }) => {
        const labels = forms.map(({ variant, description }) => {
          const onchange = () => attempt(() => store.send({ chooseWay: [label, variant] }));
          const [radio, canvas] = [
            make("input", { type: "radio", name: `way ${label}`, onchange }),
            make("canvas", {}),
          ];
          cards.set(keyOf(label, variant), { radio, canvas });
          const name = make("strong", {}, `${label}, ${variant ?? "usual"}`);
          return make("label", {}, radio, canvas, name, make("span", {}, description));
        });
        return make("fieldset", { className: "choice" }, make("legend", { className: "unseen" }, label), ...labels);
      });
      byId("ways").replaceChildren(...groups);
    },
  );
  store.watch(
    (state) => [ways(), lookOf(state)],
    () => {
      const frames = ways().flatMap(({ label, forms }) =>
        forms.flatMap(({ name, variant, isChosen }) => {
          const card = cards.get(keyOf(label, variant));
          if (card) card.radio.checked = isChosen;
          return card ? [{ sign: { name }, canvas: card.canvas }] : [];
        }),
      );
      if (frames.length) portraits.paint(frames);
    },
  );
  store.watch(
    ({ ownSigns: { note, teacher, areFromLink }, signs }) => ({ note, name: teacher, areFromLink, signs }),
    ({ note, name, areFromLink, signs }) => {
      const inUse = note ? `${note}.` : "Every sign is the built-in one.";
      say("signs-in-use", areFromLink ? `These signs came with the link. ${inUse}` : inUse);
      say("drop-signs", areFromLink ? "Stop using the link's signs" : "Go back to the built-in signs");
      for (const id of ["copy-signs", "drop-signs"]) byId(id).hidden = !signs;
      byId("signs-link").hidden = true;
      teacher.value = areFromLink ? "" : name;
    },
  );

  teacher.addEventListener("change", () => attempt(() => store.send({ nameTeacher: teacher.value })));
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (file) await open(file);
    picker.value = "";
  });
  onClick("copy-signs", () =>
    attempt(() => {
      if (store.state.linkRefusal) throw new Error(`no link was copied: ${store.state.linkRefusal}`);
      const link = new URL(store.engine.link(location.href, false));
      link.searchParams.set("page", "alphabet");
      copy(link.href, "signs-link");
    }),
  );
  onClick("save-table", () => save(store.engine.tableFile(), "my-signs.json"));
  onClick("drop-signs", () => {
    // A form that was picked can be picked again, but one that was shown may be nowhere else.
    const isShown = store.state.ownSigns.hasDrafts && !store.state.ownSigns.areFromLink;
    if (isShown && !confirm("This deletes the signs that you showed, unless you have downloaded them. Go on?")) return;
    attempt(() => store.send("dropSigns")).then(() => byId("save-table").focus());
  });
  return open;
}

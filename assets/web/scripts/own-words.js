// A teacher's word list: typed, opened from a file, or carried by a link.

import { Engine } from "../engine/fingerspell.js";
import { byId, make, onClick, say } from "./dom.js";
import { loadExports } from "./exports-module.js";
import { bindKeptLists } from "./kept-lists.js";
import { bindReview } from "./list-review.js";
import { notify } from "./notices.js";
import { causeOf, counted, sentence } from "./wording.js";

/** @import { ListReview } from "./types.js" */

/** @param {import("./store.js").Store} store */
export function bindOwnWords(store) {
  const [field, picker] = [byId("list-words", HTMLTextAreaElement), byId("list-file", HTMLInputElement)];
  const title = byId("list-title", HTMLInputElement);
  const isInView = () => store.state.page === "teach" && !store.state.quiz;
  const [showDraft, showKept] = [bindReview(store), bindKeptLists(store)];

  field.addEventListener("input", () => store.send({ typeList: field.value }));
  title.addEventListener("input", () => store.send({ list: { title: title.value } }));
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (file) await readList(store, file);
    picker.value = "";
  });
  onClick("close-list", () => store.send({ list: "close" }));
  onClick("show-list", () => store.send({ list: "show" }));

  // The words are in the page only while Teach is in view, since a learner may be about to read them.
  const show = () => {
    /** @type {ListReview} */
    const review = isInView()
      ? JSON.parse(store.engine.listReview())
      : { title: "", typed: "", refusal: null, draft: null };
    if (field.value !== review.typed) field.value = review.typed;
    if (title.value !== review.title) title.value = review.title;
    byId("show-list").hidden = !store.state.list || !!review.draft;
    showNotes(review, store.state.list?.count ?? 0);
    showDraft(review.draft);
    showKept(review, isInView());
  };
  store.watch((state) => [state.listRevision, isInView()], show);
  store.watch(
    ({ list, listWarning, page }) => ({ list, listWarning, page }),
    ({ list, listWarning }) => {
      // An open review says it beside each word.
      notify("list", listWarning && byId("review").hidden && !store.state.quiz ? [sentence(listWarning)] : []);
      byId("list-in-use").hidden = !list;
      say("list-name", `${list?.title || "A list"}: ${counted(list?.count ?? 0, "word")}`);
      byId("built-in").hidden = !!list?.count;
    },
  );
}

/**
 * @param {import("./store.js").Store} store
 * @param {File} file
 */
export async function readList(store, file) {
  try {
    const bytes = new Uint8Array(await file.slice(0, Engine.listBytes()).arrayBuffer());
    if (Engine.isPlainList(bytes)) store.engine.readList(file.name, bytes);
    else store.engine.openList(file.name, (await loadExports("file of this kind")).listSource(file.name, bytes));
  } catch (error) {
    store.engine.refuseList(error instanceof WebAssembly.RuntimeError ? `${file.name} is damaged` : causeOf(error));
  }
  store.refresh();
}

/**
 * @param {ListReview} review
 * @param {number} count
 */
function showNotes({ typed, refusal, draft }, count) {
  const from = draft?.file && !typed ? ` from ${draft.file}` : "";
  const leftOut = draft?.items.filter((item) => item.problem).length ?? 0;
  const inUse = `${counted(count, "word")} in use${from}${leftOut ? `, and ${leftOut} left out` : ""}.`;
  const notes = [
    refusal && make("p", { className: "warning" }, `${refusal}.`),
    draft && make("p", {}, make("strong", {}, inUse)),
    ...(draft?.notes ?? []).map((note) => make("p", { className: "weak" }, note)),
  ].filter((note) => note instanceof HTMLElement);
  // A screen reader would say an unchanged note again with each key.
  const box = byId("list-notes");
  if (box.textContent !== notes.map((note) => note.textContent).join("")) box.replaceChildren(...notes);
}

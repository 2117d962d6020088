// Adds up what a class hands in. None of it is stored, since a school's computers are shared.

import { byId, make, onClick, onSubmit, save, say } from "./dom.js";
import { loadExports } from "./exports-module.js";
import { withTables } from "./tables.js";
import { causeOf, sentence } from "./wording.js";

/** @import { Table } from "./types.js" */

/** Rows of one learner's answers that are shown, the latest. The saved file has the rest. */
const MOST_ANSWERS = 500;

/**
 * Returns the function that adds files.
 * @param {(words: string) => void} makeList It is given a word a line.
 * @returns {(files: File[]) => Promise<void>}
 */
export function bindGradebook(makeList) {
  const [picker, codes] = [byId("handed-in", HTMLInputElement), byId("codes", HTMLTextAreaElement)];
  /** @type {import("../exports/fingerspell.js").Gradebook | null} */
  let book = null;
  let isSaved = true;
  addEventListener("beforeunload", (event) => !isSaved && book?.summary() && event.preventDefault());

  /** @type {(kind: string, learner?: string) => Table} */
  const table = (kind, learner) => JSON.parse(book?.table(kind, learner) ?? '{"headings": [], "rows": []}');

  /** @param {string} learner */
  function showAnswers(learner) {
    const { headings, rows } = table("answers", learner);
    const part = rows.length > MOST_ANSWERS ? `, the last ${MOST_ANSWERS} of ${rows.length}` : "";
    say("answers-title", `${learner}: answers${part}`);
    fill("answers", { headings: headings.slice(1), rows: rows.slice(-MOST_ANSWERS).map((row) => row.slice(1)) });
    byId("learners-answers").hidden = false;
    byId("answers-title").focus();
    byId("learners-answers").scrollIntoView({ block: "nearest" });
  }

  function show() {
    const summary = book?.summary();
    say("book-status", summary ? `${summary}.` : "");
    byId("book").hidden = !summary;
    byId("learners-answers").hidden = true;
    fill("scores", table("scores"), showAnswers);
    fill("letters", table("letters"));
    fill("hardest", table("words"));
    byId("next-list", HTMLButtonElement).disabled = !book?.nextList().length;
  }

  /**
   * Returns whether all of them could be read.
   * @param {File[]} files
   */
  async function add(files) {
    say("book-status", "Reading…");
    /** @type {string[]} */
    const faults = [];
    try {
      const module = await loadExports("gradebook");
      const { Gradebook } = module;
      for (const file of files) {
        const bytes = await file.slice(0, Gradebook.fileBytes()).arrayBuffer().catch(Boolean);
        book ??= new Gradebook();
        isSaved = false;
        if (bytes instanceof ArrayBuffer) faults.push(...book.read(new Uint8Array(bytes), file.name));
        else faults.push(`${file.name}: cannot be read. If it is a folder, add the files that are in it`);
      }
      // Letters are counted by their alphabets' tables.
      await withTables(module, () => table("letters"));
    } catch (error) {
      faults.push(sentence(causeOf(error)));
    }
    byId("book-faults").append(...faults.map((fault) => make("li", {}, fault)));
    show();
    return faults.length === 0;
  }

  picker.addEventListener("change", async () => {
    await add([...(picker.files ?? [])]);
    picker.value = "";
  });
  onSubmit("codes-form", async () => {
    if (await add([new File([codes.value], "What was pasted")])) codes.value = "";
  });
  for (const extension of ["xlsx", "csv"]) {
    onClick(`save-${extension}`, () => {
      if (book) save(book.file(extension), `gradebook.${extension}`);
      isSaved = true;
      say("book-saved", sentence(book?.notice() ?? `made gradebook.${extension}`));
    });
  }
  onClick("next-list", () => makeList(book?.nextList().join("\n") ?? ""));
  onClick("empty-book", () => {
    book?.free();
    book = null;
    for (const id of ["book-faults", "answers", "book-saved", "answers-title"]) byId(id).replaceChildren();
    show();
    picker.focus();
  });
  return async (files) => void (await add(files));
}

/**
 * @param {string} id
 * @param {Table} table
 * @param {(name: string) => void} [open] Makes the first cell of each row a button.
 */
function fill(id, { headings, rows }, open) {
  /** @type {(value: string | number, column: number) => HTMLElement} */
  const cell = (value, column) => {
    const text = String(value);
    if (column > 0) return make("td", { className: typeof value }, text);
    return make(
      "th",
      { scope: "row" },
      open ? make("button", { type: "button", onclick: () => open(text) }, text) : text,
    );
  };
  const heading = (/** @type {string} */ text, /** @type {number} */ column) =>
    make("th", { scope: "col", className: rows.some((row) => typeof row[column] === "number") ? "number" : "" }, text);
  byId(id).replaceChildren(
    make("thead", {}, make("tr", {}, ...headings.map(heading))),
    make("tbody", {}, ...rows.map((row) => make("tr", {}, ...row.map(cell)))),
  );
}

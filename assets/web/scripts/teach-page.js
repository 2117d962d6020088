// The one place for teaching: a list becomes a quiz, handouts or an assignment, and what comes back is added up.

import { fileStem } from "../engine/fingerspell.js";
import { byId, make, onClick, say } from "./dom.js";
import { loadExports } from "./exports-module.js";
import { bindGradebook } from "./gradebook.js";
import { bindMaking } from "./making.js";
import { bindOwnSigns } from "./own-signs.js";
import { bindOwnWords, readList } from "./own-words.js";
import { bindQuiz } from "./quiz.js";
import { copy, refusedNumber } from "./sharing.js";
import { causeOf, counted, sentence } from "./wording.js";

/** @import { NewAssignment } from "./types.js" */
/** @import { Store } from "./store.js" */

/**
 * @param {Store} store
 * @param {import("./job-queue.js").JobQueue} jobs
 * @param {(page: string) => void} turnTo
 */
export function bindTeachPage(store, jobs, turnTo) {
  const parts = byId("teach-parts").querySelectorAll("input");
  /** @param {string} part */
  const showPart = (part) => {
    byId("teach").dataset.part = part;
    for (const radio of parts) radio.checked = radio.value === part;
    store.refresh();
  };
  for (const radio of parts) radio.addEventListener("change", () => showPart(radio.value));

  bindOwnWords(store);
  bindQuiz(store, () => words(store));
  bindHandouts(store, jobs);
  bindAssignment(store);
  const openTable = bindOwnSigns(store, jobs);
  const addToGradebook = bindGradebook((typeList) => {
    if (store.state.list && !confirm("Replace the list that is open with the hardest words?")) return;
    store.send({ list: "close" });
    store.send({ typeList });
    store.send({ list: { title: "Words to review" } });
    showPart("room");
    byId("list-words").focus();
  });
  onClick("shuffle", () => store.send({ set: ["class-order", String(1 + Math.floor(9999 * Math.random()))] }));
  onClick("try-list", () => turnTo("practise"));
  onClick("own-words", () => {
    turnTo("teach");
    showPart("room");
    byId("list-words").focus();
  });

  // A file that is dropped goes to the part in view. The browser would otherwise leave the page to show it.
  const takesDrop = (/** @type {DragEvent} */ event) =>
    store.state.page === "teach" && !store.state.quiz && event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => takesDrop(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!takesDrop(event) || !files[0]) return;
    event.preventDefault();
    const { part } = byId("teach").dataset;
    if (part === "signs") return openTable(files[0]);
    if (part !== "gradebook" && files.length === 1) return readList(store, files[0]);
    showPart("gradebook");
    addToGradebook(files);
  });
}

/**
 * The words in their order. It throws if there are none, or if a number on the page was refused.
 * @param {Store} store
 */
function words(store) {
  const [cause, found] = [refusedNumber(store), store.engine.classWords()];
  if (cause || found.length === 0) throw new Error(cause ?? "type or open your words first");
  return found;
}

/**
 * @param {Store} store
 * @param {import("./job-queue.js").JobQueue} jobs
 */
function bindHandouts(store, jobs) {
  bindMaking("handouts", (handout) => async (follow, signal) => {
    const isOfList = handout !== "poster";
    const title = (isOfList && store.state.list?.title) || "";
    const paper = byId("paper", HTMLSelectElement).value || navigator.language;
    const players = byId("players", HTMLInputElement).valueAsNumber;
    const order = { handout, title, words: isOfList ? words(store) : [], paper, players };
    const bytes = await jobs.run({ kind: "handout", order }, follow, signal);
    return [bytes, (await loadExports("download")).handoutName(handout, title)];
  });
}

/** @param {Store} store */
function bindAssignment(store) {
  /** @returns {NewAssignment} */
  const assignment = () => {
    words(store);
    return JSON.parse(store.engine.newAssignment(location.href));
  };
  /** @param {(link: string) => void} use */
  const withLink = (use) => () => {
    try {
      use(assignment().link);
    } catch (error) {
      say("set-status", sentence(`there is no link: ${causeOf(error)}`));
    }
  };
  onClick(
    "copy-assignment",
    withLink((link) => copy(link, "set-link")),
  );
  onClick(
    "try-assignment",
    withLink((href) => make("a", { href, target: "_blank" }).click()),
  );
  // What was copied no longer matches the page.
  store.watch(
    ({ page, settings, listRevision, signs }) => page === "teach" && [settings, listRevision, signs],
    (isInView) => {
      byId("set-link").hidden = true;
      say("set-status", "");
      say(
        "class-size",
        isInView && store.state.list ? `${counted(store.engine.classWords().length, "word")} will be asked.` : "",
      );
    },
  );

  bindMaking("set", () => async (_, signal) => {
    const { id, title, link } = assignment();
    const fetched = async (/** @type {string} */ name) => {
      const response = await fetch(name, { signal });
      if (!response.ok) throw new Error(`the host answered ${response.status} for ${name}`);
      return new Uint8Array(await response.arrayBuffer());
    };
    const names = new TextDecoder()
      .decode(await fetched("contents.txt"))
      .trim()
      .split("\n");
    const [module, files] = await Promise.all([loadExports("download"), Promise.all(names.map(fetched))]);
    const { search, hash } = new URL(link);
    return [module.scormPackage(id, title, search + hash, names, files), `${fileStem(`${title} scorm`)}.zip`];
  });
}

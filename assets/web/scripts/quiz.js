// A quiz on the room's screen, run by a clicker or by keys.

import { byId, make, onClick, say } from "./dom.js";
import { causeOf, sentence } from "./wording.js";

/** @import { Command, Quiz } from "./types.js" */

/** The list of answers has this many in a column, until it has this many columns. */
const [COLUMN, MOST_COLUMNS] = [10, 4];

/**
 * Clickers send the page keys or the arrows, and F5 or B from their third button.
 * @type {Record<string, Command>}
 */
const KEYS = {
  ...Object.fromEntries(["PageDown", "ArrowRight", "ArrowDown", "Enter", " "].map((key) => [key, "next"])),
  ...Object.fromEntries(["PageUp", "ArrowLeft", "ArrowUp", "Backspace"].map((key) => [key, "previous"])),
  ...Object.fromEntries(["F5", "r", "R", "b", "."].map((key) => [key, "replay"])),
};

/**
 * @param {import("./store.js").Store} store
 * @param {() => unknown} checkWords It throws why there can be no quiz.
 */
export function bindQuiz(store, checkWords) {
  store.watch((state) => state.quiz, show);
  onClick("begin-quiz", () => {
    try {
      checkWords();
      store.send("beginQuiz");
      say("quiz-status", "");
      byId("quiz").focus();
      // Where it is refused, the quiz still fills the page.
      document.documentElement.requestFullscreen?.().catch(() => {});
    } catch (error) {
      say("quiz-status", sentence(causeOf(error)));
    }
  });
  onClick("leave-quiz", () => {
    store.send("leaveQuiz");
    if (document.fullscreenElement) document.exitFullscreen();
    byId("begin-quiz").focus();
  });
  for (const [id, command] of /** @type {const} */ ([
    ["quiz-back", "previous"],
    ["quiz-again", "replay"],
    ["quiz-next", "next"],
  ])) {
    onClick(id, () => store.send(command));
  }

  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const command = KEYS[event.key];
    const pressesButton = ["Enter", " "].includes(event.key) && document.activeElement?.matches("button, a");
    if (!store.state.quiz || !command || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    // A button that is held would run on into the answers.
    if (!event.repeat) store.send(command);
  };
  document.addEventListener("keydown", onKey, { capture: true });
}

/** @param {Quiz | null} quiz */
function show(quiz) {
  document.documentElement.classList.toggle("quiz", !!quiz);
  byId("quiz").classList.toggle("answer", !!quiz?.isAnswer);
  say("quiz-number", String(quiz?.number ?? ""));
  say("quiz-heading", quiz?.heading ?? "");
  say("quiz-detail", quiz?.detail ?? "");
  say("quiz-next", quiz?.nextStep ?? "Next");
  const longest = Math.max(1, ...(quiz?.heading ?? "").split(" ").map((word) => word.length));
  const count = quiz?.answers.length || 1;
  const columns = Math.min(Math.ceil(count / COLUMN), MOST_COLUMNS);
  for (const [name, value] of Object.entries({ letters: longest, columns, lines: Math.ceil(count / columns) })) {
    byId("quiz").style.setProperty(`--${name}`, String(value));
  }
  byId("quiz-answers").replaceChildren(...(quiz?.answers ?? []).map((word) => make("li", {}, word)));
  const usable = { "quiz-back": quiz?.canGoBack, "quiz-again": quiz?.number, "quiz-next": quiz?.nextStep };
  for (const [id, isUsable] of Object.entries(usable)) {
    // A button that is switched off would keep the focus, and with it the keys.
    if (!isUsable && document.activeElement === byId(id)) byId("quiz").focus();
    byId(id, HTMLButtonElement).disabled = !isUsable;
  }
}

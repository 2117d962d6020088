// An assignment as a learner meets it: their name, the words, and what they hand in.

import { fileStem } from "../engine/fingerspell.js";
import { byId, icon, make, onClick, onSubmit, save, say } from "./dom.js";
import { notify } from "./notices.js";
import { LearningSystem } from "./scorm.js";
import { copy } from "./sharing.js";
import { causeOf, sentence } from "./wording.js";

/** @import { Assignment, Command } from "./types.js" */

/**
 * @param {import("./store.js").Store} store
 * @param {boolean} isPackaged Whether the page runs from a SCORM package.
 */
export function bindAssignmentPage(store, isPackaged) {
  const { assignment } = store.state;
  if (!assignment) return;
  const [name, system] = [byId("assignee", HTMLInputElement), isPackaged ? LearningSystem.find() : null];
  const given = system?.learner.slice(0, name.maxLength).trim();
  document.title = `${assignment.title} · Fingerspell`;
  if (given) {
    Object.assign(name, { value: given, defaultValue: given, readOnly: true });
    // Someone else may have been signed in before, in this same tab.
    if (assignment.learner !== given) store.send("nextLearner");
  }
  byId("next-learner").hidden = !!given;
  byId("leave-assignment").hidden = isPackaged;

  /** @param {Command} command */
  const send = (command) => {
    try {
      store.send(command);
      notify("assignment", []);
    } catch (error) {
      notify("assignment", [sentence(causeOf(error))]);
    }
  };
  onSubmit("assignee-form", () => send({ beginAssignment: name.value }));
  onClick("try-again", () => send("tryAgain"));
  onClick("next-learner", () => send("nextLearner"));
  onClick("show-answers", () => send({ showAnswers: !store.state.assignment?.result?.answers.length }));
  onClick("copy-code", () => copy(store.state.assignment?.result?.text ?? "", "code"));
  onClick("save-work", () => {
    const { learner, title, result } = store.state.assignment ?? assignment;
    save(result?.text ?? "", `${fileStem(`${learner} ${title}`)}.txt`);
  });

  store.watch((state) => state.assignment, show);
  store.watch(
    (state) => state.exercise?.status,
    (status) => say("drill-place", status ?? ""),
  );
  store.watch(
    (state) => [state.assignment?.learner, !state.assignment?.result],
    ([learner, isUnfinished]) => {
      const result = store.state.assignment?.result;
      name.value = name.defaultValue;
      byId("code-text", HTMLInputElement).value = "";
      byId("code").hidden = true;
      byId(learner ? (isUnfinished ? "answer" : "assignment-score") : "assignee").focus({ preventScroll: true });
      byId("panel").scrollTo(0, 0);
      say("reported", (result?.hasJustEnded && system?.report(result, assignment.isTest)) || "");
    },
  );
  let timer = 0;
  store.watch(
    (state) => state.assignment?.result?.hidesAnswersAfter,
    (seconds) => {
      clearTimeout(timer);
      if (seconds) timer = setTimeout(() => store.send({ showAnswers: false }), 1000 * seconds);
    },
  );
}

/** @param {Assignment | null} assignment */
function show(assignment) {
  if (!assignment) return;
  const { title, isTest, terms, learner, attempt, result, refusal } = assignment;
  const whose = learner ? ` · ${learner}${attempt > 1 ? `, attempt ${attempt}` : ""}` : "";
  say("assignment-title", title);
  say("assignment-kind", `${isTest ? "Test" : "Homework"}${whose}`);
  say("assignment-terms", `${terms}.`);
  say(
    "assignment-rules",
    isTest
      ? "This is a test. No answers are shown while you work. Your first attempt is your score, and your teacher sees any others."
      : "The hand spells each word. Type what you read, and see at once how you did.",
  );
  byId("give-up")
    .querySelector("use")
    ?.setAttribute("href", isTest ? "#i-play" : "#i-eye");
  say("give-up-text", isTest ? "Skip" : "Show me");
  notify("work", refusal ? [sentence(refusal)] : []);
  byId("assignment-start").hidden = !!learner;
  byId("assignment-end").hidden = !result;
  document.documentElement.classList.toggle("finished", !!result);
  say("assignment-score", result ? `${result.right} of ${result.count} right` : "");
  say("try-again", `Start attempt ${attempt + 1}`);
  say("show-answers", result?.answers.length ? "Hide my answers" : "Show my answers");
  byId("show-answers").hidden = !result?.canShowAnswers;
  const rows = (result?.answers ?? []).map(([word, typed, isRight]) => {
    const className = isRight ? "right" : "wrong";
    const remark = isRight ? "" : typed ? ` (you typed ${typed})` : " (skipped)";
    return make("li", { className }, icon(className), word + remark);
  });
  byId("own-answers").replaceChildren(...rows);
}

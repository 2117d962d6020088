// The reading drill: the hand spells a hidden word, and the learner types it.

import { bindComparison } from "./comparison.js";
import { byId, make, onClick, onSubmit, say } from "./dom.js";
import { bindOwnWords } from "./own-words.js";
import { bindProgress, takeName } from "./progress.js";
import { bindRounds } from "./rounds.js";
import { sentence } from "./wording.js";

/** @import { Command, State } from "./types.js" */

/** Milliseconds within which a second tap belongs to the first. */
const DOUBLE_TAP = 500;

/**
 * @param {import("./store.js").Store} store
 * @param {import("./job-queue.js").JobQueue} jobs
 */
export function bindPractisePage(store, jobs) {
  const field = byId("answer", HTMLInputElement);
  store.watch(({ drill, drillRefusal, waitingRound }) => ({ drill, drillRefusal, waitingRound }), show);
  bindComparison(store, jobs);
  bindProgress(store);
  bindRounds(store);
  bindOwnWords(store);
  ignoreDoubles(store);

  /**
   * Sends a command that may begin a round or end a word, and moves the focus to where the learner goes on.
   * @param {Command} command
   */
  const act = (command) => {
    const beginsRound = !store.state.drill || store.state.drill.finished || command === "newRound";
    const wasNaming = document.activeElement === byId("learner");
    if (beginsRound) takeName(store);
    // A name that is typed after a round with none may be meant for that round, so that is asked first.
    if (wasNaming && store.state.progress.canClaim) return byId("go-on").focus();
    store.send(command);
    const { drill } = store.state;
    if (!drill) return;
    const isInField = drill.takesTyping || (!drill.finished && document.activeElement === field);
    (isInField ? field : byId("go-on")).focus({ preventScroll: true });
    if (!beginsRound) return;
    // A teacher's screen may be the class's too.
    byId("teacher", HTMLDetailsElement).open = false;
    byId("stage").scrollIntoView({ block: "nearest" });
  };
  onSubmit("drill-form", () => act("proceed"));
  onClick("new-round", () => act("newRound"));
  onClick("give-up", () => act("giveUp"));
  onClick("again", () => store.send("replay"));
  onClick("slower", () => store.send("replaySlower"));
  field.addEventListener("input", () => store.send({ typeAnswer: field.value }));

  // These leave the focus in the field, so that a phone's keyboard stays up.
  for (const id of ["go-on", "again", "slower", "give-up"]) {
    byId(id).addEventListener("mousedown", (event) => event.preventDefault());
  }
  // A read-only field would close the keyboard too.
  field.addEventListener("beforeinput", (event) => {
    if (!store.state.drill?.takesTyping && event.inputType !== "insertLineBreak") event.preventDefault();
  });
}

/**
 * A tap changes what the buttons do, so its double would pass the marks or the round's result unseen. So would a held
 * Enter.
 * @param {import("./store.js").Store} store
 */
function ignoreDoubles(store) {
  const bar = byId("drill-form").parentElement;
  let last = { time: -DOUBLE_TAP, step: "" };
  const onTap = (/** @type {MouseEvent} */ event) => {
    // A key's click has no count.
    if (event.detail === 0 || !(event.target instanceof HTMLButtonElement)) return;
    const step = store.state.drill?.nextStep ?? "";
    if (event.timeStamp - last.time < DOUBLE_TAP && step !== last.step) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { time: event.timeStamp, step };
    }
  };
  bar?.addEventListener("click", onTap, { capture: true });
  bar?.addEventListener("input", () => {
    last.time = -DOUBLE_TAP;
  });
  bar?.addEventListener("keydown", (event) => {
    last.time = -DOUBLE_TAP;
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

/** @param {Pick<State, "drill" | "drillRefusal" | "waitingRound">} state */
function show({ drill, drillRefusal, waitingRound }) {
  const [field, isOn, revealed] = [byId("answer", HTMLInputElement), !!drill && !drill.finished, drill?.revealed];
  let status = drill ? "The round is over." : "The hand spells a word, and you type it.";
  if (drill && isOn) status = `Word ${drill.number} of ${drill.count} · ${drill.score} right · ${drill.prompt}`;
  const alphabet = document.querySelector(`[name="alphabet"] [value="${CSS.escape(waitingRound ?? "")}"]`)?.textContent;
  if (alphabet) status = `Your round goes on when the alphabet is ${alphabet} again. Start begins another.`;
  say("drill-place", (drill ? " · " : "") + (drillRefusal ? sentence(drillRefusal) : status));
  say("owner", drill ? drill.owner || "No name" : "");
  byId("owner").hidden = !drill;
  byId("for-next-round").hidden = !isOn;
  if (field.value !== (drill?.answer ?? "")) field.value = drill?.answer ?? "";
  field.hidden = !isOn;
  byId("learner").hidden = isOn;
  byId("again").hidden = byId("slower").hidden = !drill?.canReplay;
  byId("give-up").hidden = !drill?.takesTyping;
  say("go-on", drill?.nextStep ?? "Start");

  let verdict = drill?.finished ? `${drill.score} of ${drill.count} right` : "";
  if (revealed) verdict = `${revealed.right ? "Right" : "It was"}: ${revealed.word}`;
  say("verdict", verdict);
  byId("verdict").className = revealed ? (revealed.right ? "right" : "wrong") : "";

  const asked = (drill?.summary ?? []).map(({ word, read }) =>
    make("li", { className: read ? "" : "wrong" }, read ? word : `${word} (missed)`),
  );
  byId("asked").replaceChildren(...asked);
  byId("summary").hidden = asked.length === 0;
}

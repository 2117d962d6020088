// A drill or a lesson: what is asked, the answer, and how it went.

import { bindComparison } from "./comparison.js";
import { byId, icon, make, onClick, onKey, onSubmit, say } from "./dom.js";
import { onComposedLetter } from "./input-method.js";

/** @import { Command, Exercise } from "./types.js" */

/** Milliseconds within which a second tap belongs to the first. */
const DOUBLE_TAP = 500;
const ICONS = { right: "right", wrong: "wrong", again: "replay" };

/**
 * @param {import("./store.js").Store} store
 * @param {import("./job-queue.js").JobQueue} jobs
 * @param {(command: Command) => void} proceed Sends a command that may begin a round.
 */
export function bindExercise(store, jobs, proceed) {
  const field = byId("answer", HTMLInputElement);
  store.watch((state) => state.exercise, show);
  store.watch(
    (state) => state.exercise?.choices ?? [],
    (choices) => {
      const buttons = choices.map(({ text, isRight }, pick) => {
        const button = make("button", { type: "button", onclick: () => act(store, { pick }) }, text);
        if (isRight === null) return button;
        button.className = isRight ? "right" : "wrong";
        button.ariaLabel = `${text}, ${button.className}`;
        button.prepend(icon(button.className));
        return button;
      });
      byId("choices").replaceChildren(...buttons);
    },
  );
  bindComparison(store, jobs);
  ignoreDoubles(store);

  onSubmit("drill-form", () => proceed("proceed"));
  for (const [id, command] of /** @type {const} */ ([
    ["give-up", "giveUp"],
    ["again", "replay"],
    ["slower", "replaySlower"],
    ["give-hint", "hint"],
    ["repeat", "repeatMissed"],
  ])) {
    onClick(id, () => act(store, command));
  }
  field.addEventListener("input", () => store.send({ typeAnswer: field.value }));
  onKey((key) => {
    if (!store.state.exercise?.choices.length) throw new Error("no choice is open");
    act(store, { typeSign: key });
  });
  onComposedLetter("choice-letter", (letter) => act(store, { typeSign: letter }));

  // These leave the focus in the field, so that a phone's keyboard stays up.
  byId("exercise").addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });
  // A read-only field would close the keyboard too.
  field.addEventListener("beforeinput", (event) => {
    if (!store.state.exercise?.takesTyping && event.inputType !== "insertLineBreak") event.preventDefault();
  });
}

/**
 * Sends a command, and moves the focus to where the learner goes on.
 * @param {import("./store.js").Store} store
 * @param {Command} command
 */
export function act(store, command) {
  const before = store.state.exercise?.status;
  store.send(command);
  const [shown, field] = [store.state.exercise, byId("answer")];
  if (!shown) return;
  const isInField = shown.takesTyping || (!field.hidden && document.activeElement === field);
  // Not a choice itself, which one Enter too many would pick.
  const takesLetters = store.state.keypad.isComposed && matchMedia("(pointer: fine)").matches;
  (isInField ? field : byId(shown.nextStep ? "go-on" : takesLetters ? "choice-letter" : "choices")).focus({
    preventScroll: true,
  });
  if (shown.status !== before) for (const id of ["panel", "side"]) byId(id).scrollTo(0, 0);
  // Where the whole page scrolls, the hand may have left the screen.
  byId("stage").scrollIntoView({ block: "nearest" });
}

/**
 * A tap changes what the buttons do, so its double would pass the marks or the round's result unseen. So would a held
 * Enter.
 * @param {import("./store.js").Store} store
 */
function ignoreDoubles(store) {
  const bar = byId("exercise");
  let last = { time: -DOUBLE_TAP, step: "" };
  const onTap = (/** @type {MouseEvent} */ event) => {
    // A key's click has no count.
    if (event.detail === 0 || !(event.target instanceof Element && event.target.closest("button"))) return;
    const step = store.state.exercise?.nextStep ?? "";
    if (event.timeStamp - last.time < DOUBLE_TAP && step !== last.step) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { time: event.timeStamp, step };
    }
  };
  bar.addEventListener("click", onTap, { capture: true });
  bar.addEventListener("input", () => {
    last.time = -DOUBLE_TAP;
  });
  bar.addEventListener("keydown", (event) => {
    last.time = -DOUBLE_TAP;
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

/** @param {Exercise | null} shown */
function show(shown) {
  const field = byId("answer", HTMLInputElement);
  document.documentElement.classList.toggle("exercise", !!shown);
  if (field.value !== (shown?.answer ?? "")) field.value = shown?.answer ?? "";
  field.hidden = !shown?.prompt || shown.choices.length > 0;
  byId("done", HTMLProgressElement).value = shown?.share ?? 0;
  say("go-on", shown?.nextStep ?? "Start");
  const parts = {
    "go-on": !shown || shown.nextStep,
    choices: shown?.choices.length,
    "choice-letter": shown?.choices.length && !shown.nextStep,
    "answer-keys": shown?.takesTyping,
    "answer-keys-switch": !field.hidden,
    again: shown?.canReplay,
    slower: shown?.canSlow,
    "give-hint": shown?.canHint,
    "give-up": shown?.canGiveUp,
    "word-scrubber": shown?.canScrub,
    repeat: shown?.summary?.canRepeat,
    card: shown?.card,
    summary: shown?.summary?.words.length,
  };
  for (const [id, isShown] of Object.entries(parts)) byId(id).hidden = !isShown;

  const { verdict, card, hint } = shown ?? {};
  byId("exercise").dataset.tone = verdict?.tone ?? "";
  byId("tone", SVGUseElement).setAttribute("href", verdict ? `#i-${ICONS[verdict.tone]}` : "");
  say("verdict", verdict?.text ?? "");
  say("prompt", verdict ? "" : card?.title || (shown?.prompt ?? "Who is reading?"));
  say("advice", verdict?.advice ?? "");
  say("hint", hint ? `Hint: ${hint}` : "");
  say("card-text", card?.text ?? "");
  say("card-caution", card?.caution ? `Take care: ${card.caution}` : "");

  const asked = (shown?.summary?.words ?? []).map(([word, tone]) =>
    make("li", { className: tone }, icon(ICONS[tone]), word),
  );
  byId("asked").replaceChildren(...asked);
}

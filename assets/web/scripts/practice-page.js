// The reading drill: whose round it is, and beginning one.

import { drillKinds } from "../engine/fingerspell.js";
import { byId, make, onClick, say } from "./dom.js";
import { act } from "./exercise.js";
import { takeName } from "./learners.js";
import { bindRounds } from "./rounds.js";
import { sentence } from "./wording.js";

/** @import { Command, State } from "./types.js" */

/** Call it before the controls are bound. */
export function listDrills() {
  /** @type {[value: string, title: string][]} */
  const kinds = JSON.parse(drillKinds());
  byId("drill").replaceChildren(...kinds.map(([value, title]) => make("option", { value }, title)));
}

/** @param {import("./store.js").Store} store */
export function bindPracticePage(store) {
  store.watch(({ page, drill, drillRefusal, waitingRound, exercise, alphabets }) => {
    const waiting = alphabets.find(({ id }) => id === waitingRound)?.ownName;
    return { page, drill, drillRefusal, waiting, exercise };
  }, show);
  store.watch(
    (state) => state.hasLength,
    (hasLength) => byId("length").toggleAttribute("hidden", !hasLength),
  );
  bindRounds(store);
  // Whoever is given a test must not be able to make it something else.
  byId("test-number").hidden = store.state.holdsSpeed;
  store.watch(
    (state) => state.holdsSpeed,
    (holdsSpeed) => {
      byId("held-speed").hidden = !holdsSpeed;
      for (const slider of document.getElementsByName("drill-speed")) slider.toggleAttribute("disabled", holdsSpeed);
    },
  );
  onClick("new-round", () => proceed(store, "newRound"));
}

/**
 * Sends a command that may begin a round, under the name that is in the field.
 * @param {import("./store.js").Store} store
 * @param {Command} command
 */
export function proceed(store, command) {
  const { page, drill } = store.state;
  const beginsRound = page === "practise" && (!drill || drill.finished || command === "newRound");
  const wasNaming = document.activeElement === byId("learner");
  if (beginsRound) takeName(store, "learner");
  // A name that is typed after a round with none may be meant for that round, so that is asked first.
  if (wasNaming && store.state.progress.canClaim) return byId("go-on").focus();
  act(store, command);
}

/** @param {Pick<State, "page" | "drill" | "drillRefusal" | "exercise"> & {waiting: string | undefined}} state */
function show({ page, drill, drillRefusal, waiting, exercise }) {
  if (page !== "practise") return;
  const isOn = !!drill && !drill.finished;
  let status = exercise?.status ?? "The hand spells a word, and you type it.";
  if (waiting) status = `Your round goes on when the alphabet is ${waiting} again. Start begins another.`;
  say("drill-place", (drill ? " · " : "") + (drillRefusal ? sentence(drillRefusal) : status));
  say("owner", drill ? drill.owner || "No name" : "");
  byId("owner").hidden = !drill;
  byId("for-next-round").hidden = !isOn;
  byId("learner").hidden = isOn;
}

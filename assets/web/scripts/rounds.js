// Putting a name to a round, moving one to another name, and moving it back.

import { byId, make, onClick, onSubmit, say } from "./dom.js";
import { causeOf, sentence } from "./wording.js";

/** @import { Command, PastRound } from "./types.js" */

/** @param {import("./store.js").Store} store */
export function bindRounds(store) {
  const [section, menu] = [byId("rounds", HTMLDetailsElement), byId("move-round", HTMLSelectElement)];
  const name = byId("move-name", HTMLInputElement);

  function showRounds() {
    /** @type {PastRound[]} */
    const rounds = section.open ? JSON.parse(store.engine.rounds()) : [];
    const chosen = menu.value;
    menu.replaceChildren(
      ...rounds.map((round) =>
        make("option", { value: round.result.id, selected: round.result.id === chosen }, described(round)),
      ),
    );
    say(
      "move-status",
      section.open && rounds.length === 0 ? "There is no round under this name, or with no name." : "",
    );
  }

  /** @param {Command} command */
  function move(command) {
    try {
      store.send(command);
    } catch (error) {
      section.open = true;
      say("move-status", sentence(`the round was not moved: ${causeOf(error)}`));
    }
  }

  section.addEventListener("toggle", showRounds);
  store.watch(
    ({ progress, settings, drill }) => [progress.answers, progress.lastMove, settings.learner, drill?.number],
    showRounds,
  );
  onSubmit("move-form", () => move({ moveRound: [menu.value, name.value] }));
  onClick("owner", () => {
    section.open = true;
    menu.replaceChildren();
    showRounds();
    name.focus();
  });
  for (const [id, command] of /** @type {const} */ ([
    ["claim", "claimRound"],
    ["undo-move", "undoMove"],
  ])) {
    onClick(id, () => {
      move(command);
      byId(store.state.exercise?.takesTyping ? "answer" : "go-on").focus();
    });
  }
  // The offer comes as the name is typed, before the engine is given it.
  const typed = byId("learner", HTMLInputElement);
  const offer = () => {
    const { drill, progress } = store.state;
    const isOffered = !!drill?.finished && !drill.owner && (progress.canClaim || typed.value.trim() !== "");
    say("claim", `Give this round to ${typed.value.trim()}`);
    byId("claim").hidden = !isOffered;
    byId("hand-in").hidden = isOffered || !progress.canHandIn;
  };
  typed.addEventListener("input", offer);
  store.watch(({ progress, settings, drill }) => [progress, settings.learner, drill?.finished], offer);
  store.watch(
    (state) => state.progress.lastMove,
    (lastMove) => {
      const [from, to] = (lastMove ?? []).map((name) => name || "no name");
      say("moved-text", lastMove ? `The round was moved from ${from} to ${to}.` : "");
      byId("moved").hidden = !lastMove;
    },
  );
}

/** @param {PastRound} round */
function described({ owner, result: { time, drill, words, right } }) {
  const when = new Date(1000 * time).toLocaleString([], {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
  return [owner || "No name", ...(words ? [`${right} of ${words}`, when] : ["just begun"]), drill].join(" · ");
}

// The learner's name, their figures, and their results to hand in.

import { fileStem, Learner } from "../engine/fingerspell.js";
import { byId, make, onClick, save, say } from "./dom.js";
import { notify } from "./notices.js";
import { recall, remember } from "./preferences.js";
import { causeOf, counted, sentence } from "./wording.js";

export class ProgressPanel {
  learner = new Learner();
  #settings;
  #onChange;

  /**
   * @param {import("./settings.js").Settings} settings
   * @param {() => void} onChange Called when the history is replaced, which is never in mid-round.
   */
  constructor(settings, onChange) {
    this.#settings = settings;
    this.#onChange = onChange;
    const { learner } = this;
    const field = byId("learner", HTMLInputElement);
    recall("learner", (name) => learner.switchTo(name));
    field.value = learner.name();
    field.addEventListener("change", () => this.takeName());
    field.addEventListener("focus", () => {
      byId("learners").replaceChildren(...learner.everyone().map((value) => make("option", { value })));
    });
    for (const id of ["results", "hand-in"]) {
      onClick(id, () => {
        learner.reload();
        save(learner.csv(), `${fileStem(`fingerspell ${learner.name() || "results"}`)}.csv`, "text/csv");
      });
    }
    onClick("claim", () => {
      learner.claim();
      onChange();
      byId("go-on").focus();
    });
  }

  /** Turns to the learner whose name is in the field. */
  takeName() {
    const [{ learner }, field] = [this, byId("learner", HTMLInputElement)];
    const before = learner.name();
    try {
      learner.switchTo(field.value);
      notify("name", []);
    } catch (error) {
      notify("name", [sentence(causeOf(error))]);
    }
    field.value = learner.name();
    if (learner.name() === before) return;
    remember("learner", learner.name());
    this.#onChange();
  }

  /** @param {import("./types.js").Round | null} round */
  show(round) {
    /** @type {import("./types.js").Progress} */
    const { words, right, unclaimed, confusions, stretches } = JSON.parse(
      this.learner.progress(this.#settings.choices),
    );
    say("progress-title", this.learner.name() ? `Progress of ${this.learner.name()}` : "Your progress");
    say("claim", `Put my name to the last ${counted(unclaimed, "word")}`);
    byId("claim").hidden = unclaimed === 0 || round?.finished === false;
    // Results are not offered while the round just read is missing from them.
    byId("hand-in").hidden = !round?.finished || unclaimed > 0 || words === 0;
    say("totals", words ? `${right} of ${counted(words, "word")} right.` : "No words read yet.");
    const mixUps = confusions.map(({ shown, typed, times }) => `${shown} for ${typed} (${times})`);
    say("confusions", mixUps.length ? `Lately you took ${mixUps.join(", ")}.` : "");
    const rows = stretches.map(({ date, accuracy, speed }) => {
      const share = make("td", {}, make("meter", { value: accuracy }), `${Math.round(100 * accuracy)}%`);
      return make("tr", {}, make("td", {}, date), share, make("td", {}, speed.toFixed(1)));
    });
    const table = byId("stretches", HTMLTableElement);
    table.tBodies[0]?.replaceChildren(...rows);
    table.hidden = words === 0;
    byId("results", HTMLButtonElement).disabled = words === 0;
    notify("progress", this.learner.notices().map(sentence));
  }
}

// The reading drill: the hand spells a hidden word, and the learner types it.

import { Choices } from "../engine/fingerspell.js";
import { showComparison } from "./comparison.js";
import { byId, make, onClick, onSubmit, say } from "./dom.js";
import { OwnWords } from "./own-words.js";
import { OF_PORTRAITS, Portraits } from "./portraits.js";
import { ProgressPanel } from "./progress.js";
import { now } from "./theatre.js";
import { causeOf, sentence } from "./wording.js";

/** @import { Round } from "./types.js" */

export class PractisePage {
  /** The speed that the link or the slider set. One that has adapted belongs to the learner, and stays out of links. */
  speedAskedFor = "";
  #settings;
  #theatre;
  #portraits;
  #progress;
  #isOpen = false;
  #field = byId("answer", HTMLInputElement);

  /**
   * @param {import("./settings.js").Settings} settings
   * @param {import("./theatre.js").Theatre} theatre
   * @param {import("./errands.js").Errands} errands
   * @param {() => void} onListChange
   */
  constructor(settings, theatre, errands, onListChange) {
    this.#settings = settings;
    this.#theatre = theatre;
    this.#portraits = new Portraits(errands);
    this.#progress = new ProgressPanel(settings, () => {
      this.#takeUpSpeed();
      this.#show();
    });
    this.ownWords = new OwnWords(settings, () => {
      this.#endRound();
      onListChange();
    });
    settings.watch(["alphabet", "numbers", "drill", "count", "max-length", "seed"], () => this.#endRound());
    settings.watch(OF_PORTRAITS, () => this.#isOpen && this.#show());
    document.getElementsByName("drill-speed")[0]?.addEventListener("input", () => {
      this.speedAskedFor = settings.get("drill-speed");
    });

    onSubmit("drill-form", () => this.#goOn());
    onClick("new-round", () => this.#beginRound());
    onClick("again", () => this.#replay(false));
    onClick("slower", () => this.#replay(true));
    onClick("give-up", () => this.#answer());
    // These leave the focus in the field, so that a phone's keyboard stays up.
    for (const id of ["go-on", "again", "slower", "give-up"]) {
      byId(id).addEventListener("mousedown", (event) => event.preventDefault());
    }
    // A read-only field would close the keyboard too.
    this.#field.addEventListener("beforeinput", (event) => {
      if (this.#round()?.revealed && event.inputType !== "insertLineBreak") event.preventDefault();
    });
  }

  /** Whether the speed is the same for everyone who has the link. */
  get isSpeedFixed() {
    return this.#settings.get("fixed-speed") === "on" || this.#settings.get("seed") !== "";
  }

  open() {
    this.#isOpen = true;
    this.#theatre.direct((stage) => stage.showDrill());
    this.#theatre.describe("spelling a hidden word");
    this.#progress.learner.reload();
    if (!this.#round()) this.#takeUpSpeed();
    this.#show();
  }

  close() {
    this.#isOpen = false;
  }

  /** @returns {Round | null} */
  #round() {
    return JSON.parse(this.#theatre.stage.round() ?? "null");
  }

  #takeUpSpeed() {
    if (this.isSpeedFixed) return;
    const speed = this.speedAskedFor || this.#progress.learner.lastSpeed() || new Choices().get("drill-speed");
    this.#settings.set("drill-speed", speed);
  }

  #endRound() {
    this.#theatre.direct((stage) => stage.endRound());
    this.#field.value = "";
    if (this.#isOpen) this.open();
  }

  #beginRound() {
    const { learner } = this.#progress;
    if (!this.#theatre.canDraw) return say("drill-status", "The drill cannot start without the hand.");
    this.#progress.takeName();
    learner.reload();
    try {
      this.#theatre.direct((stage) => stage.beginRound(this.ownWords.list, learner, now()));
    } catch (error) {
      return say("drill-status", sentence(causeOf(error)));
    }
    // A teacher's screen may be the class's too.
    byId("teacher", HTMLDetailsElement).open = false;
    this.#ask();
    byId("stage").scrollIntoView({ block: "nearest" });
  }

  #goOn() {
    const round = this.#round();
    if (!round || round.finished) return this.#beginRound();
    if (!round.revealed) return this.#field.value.trim() ? this.#answer() : this.#replay(false);
    this.#theatre.direct((stage) => stage.nextWord(this.#progress.learner, now()));
    this.#ask();
  }

  #ask() {
    this.#field.value = "";
    this.#show();
    (this.#field.hidden ? byId("go-on") : this.#field).focus({ preventScroll: true });
  }

  /** @param {boolean} slower */
  #replay(slower) {
    this.#theatre.direct((stage) => stage.replayWord(slower));
  }

  #answer() {
    this.#theatre.direct((stage) => stage.answer(this.#field.value, this.ownWords.list, this.#progress.learner));
    this.#settings.set("drill-speed", this.#round()?.speed ?? "");
    this.#show();
    if (document.activeElement !== this.#field) byId("go-on").focus({ preventScroll: true });
  }

  #show() {
    const round = this.#round();
    const [isOn, revealed] = [round !== null && !round.finished, round?.revealed];
    const status = `Word ${round?.number} of ${round?.count} · ${round?.score} right · ${round?.prompt}`;
    say("drill-status", isOn ? status : "The hand spells a word, and you type it.");
    if (round?.finished) say("drill-status", "The round is over.");
    this.#field.hidden = !isOn;
    byId("learner").hidden = isOn;
    byId("again").hidden = byId("slower").hidden = !isOn;
    byId("give-up").hidden = !isOn || !!revealed;

    let [button, verdict] = [round ? "Check" : "Start", ""];
    if (revealed) [button, verdict] = ["Next", `${revealed.right ? "Right" : "It was"}: ${revealed.word}`];
    if (round?.finished) [button, verdict] = ["Another round", `${round.score} of ${round.count} right`];
    say("go-on", button);
    say("verdict", verdict);
    byId("verdict").className = revealed ? (revealed.right ? "right" : "wrong") : "";

    showComparison(revealed?.marks ?? [], this.#portraits);
    const asked = (round?.finished ? round.done : []).map(({ word, read }) =>
      make("li", { className: read ? "" : "wrong" }, read ? word : `${word} (missed)`),
    );
    byId("asked").replaceChildren(...asked);
    byId("summary").hidden = asked.length === 0;
    this.#progress.show(round);
  }
}

// Type, and watch the hand spell it.

import { byId, onClick, onSubmit, say } from "./dom.js";
import { causeOf, sentence } from "./wording.js";

export class SpellPage {
  #settings;
  #theatre;
  #isOpen = false;
  /** @type {number | null} */
  #held = null;

  /**
   * @param {import("./settings.js").Settings} settings
   * @param {import("./theatre.js").Theatre} theatre
   */
  constructor(settings, theatre) {
    this.#settings = settings;
    this.#theatre = theatre;
    const [field, scrubber] = [byId("text", HTMLInputElement), byId("scrubber", HTMLInputElement)];
    field.value = settings.get("text");
    field.addEventListener("input", () => {
      try {
        settings.set("text", field.value);
        this.#report();
      } catch (error) {
        say("text-notice", `${sentence(causeOf(error))} The hand keeps to the last one that fitted.`);
      }
    });
    settings.watch(["alphabet"], () => this.#isOpen && this.open(false));
    settings.watch(["numbers", "caption"], () => this.#isOpen && this.#report());

    onSubmit("spell-form", () => theatre.direct((stage) => stage.replay()));
    for (const id of ["play", "embed-play"]) onClick(id, () => theatre.direct((stage) => stage.toggle()));
    onClick("previous", () => theatre.direct((stage) => stage.step(false)));
    onClick("next", () => theatre.direct((stage) => stage.step(true)));
    scrubber.addEventListener("input", () => {
      theatre.stage.seek(scrubber.valueAsNumber / 100);
      theatre.handle();
    });
    theatre.onFrame.push(({ playing, share, sign }) => {
      for (const id of ["play", "embed-play"]) say(id, playing ? "Pause" : "Play");
      scrubber.valueAsNumber = 100 * share;
      this.#announce(playing ? null : sign);
    });
  }

  /** @param {boolean} waits Whether to stay on the first sign until Play is pressed. */
  open(waits) {
    this.#isOpen = true;
    this.#theatre.direct((stage) => stage.showText(waits));
    this.#report();
  }

  close() {
    this.#isOpen = false;
  }

  #report() {
    const [notice, text] = [this.#theatre.stage.notice(), this.#settings.get("text")];
    say("text-notice", notice ? sentence(notice) : "");
    // With the caption off, the text may be there for a class to read.
    const subject = this.#settings.get("caption") === "on" ? `spelling ${text}` : "spelling";
    this.#theatre.describe(text.trim() ? subject : "at rest");
  }

  /**
   * Tells a screen reader of the sign that the hand is paused on.
   * @param {number | null} index
   */
  #announce(index) {
    if (index === this.#held) return;
    this.#held = index;
    /** @type {import("./types.js").Alphabet} */
    const { signs } = JSON.parse(this.#theatre.stage.alphabet());
    const sign = index === null ? undefined : signs[index];
    say("held", sign ? `${sign.label}. ${sign.description}` : "");
  }
}

// Every sign of the alphabet, to look at one by one.

import { byId, make, say } from "./dom.js";
import { OF_PORTRAITS, Portraits } from "./portraits.js";

/** @import { Sign } from "./types.js" */

export class AlphabetPage {
  #theatre;
  #portraits;
  #onChoose;
  /** @type {(Sign & {radio: HTMLInputElement, canvas: HTMLCanvasElement})[]} */
  #cards = [];
  #chosen = 0;
  #isOpen = false;
  #needsPainting = true;

  /**
   * @param {import("./settings.js").Settings} settings
   * @param {import("./theatre.js").Theatre} theatre
   * @param {import("./errands.js").Errands} errands
   * @param {() => void} onChoose
   */
  constructor(settings, theatre, errands, onChoose) {
    this.#theatre = theatre;
    this.#portraits = new Portraits(errands);
    this.#onChoose = onChoose;
    this.#deal();
    settings.watch(["alphabet", "numbers"], () => {
      const { sign } = this;
      this.#deal();
      if (!this.choose(sign)) this.#show(0);
    });
    settings.watch(OF_PORTRAITS, () => {
      this.#needsPainting = true;
      if (this.#isOpen) this.#paint();
    });
    document.addEventListener("keydown", (event) => {
      const isTaken = event.ctrlKey || event.metaKey || event.altKey || document.activeElement?.matches("select");
      if (this.#isOpen && !isTaken && event.key.length === 1 && this.choose(event.key)) event.preventDefault();
    });
  }

  /** The chosen sign as a link names it. A counting form shares its label with a digit, so it has a # before it. */
  get sign() {
    const card = this.#cards[this.#chosen];
    return card ? nameOf(card) : "";
  }

  /**
   * @param {string} name
   * @returns {boolean} Whether the alphabet has it.
   */
  choose(name) {
    const index = this.#cards.findIndex((card) => nameOf(card).toLowerCase() === name.normalize().toLowerCase());
    if (index >= 0) this.#show(index);
    return index >= 0;
  }

  open() {
    this.#isOpen = true;
    this.#show(this.#chosen);
    if (this.#needsPainting) this.#paint();
  }

  close() {
    this.#isOpen = false;
  }

  #deal() {
    /** @type {import("./types.js").Alphabet} */
    const { name, signs } = JSON.parse(this.#theatre.stage.alphabet());
    say("alphabet-name", name);
    this.#cards = signs.map((sign, index) => {
      // A click, unlike a change, also comes from the chosen one, which is then made again.
      const radio = make("input", { type: "radio", name: "sign", onclick: () => this.#show(index) });
      return { ...sign, radio, canvas: make("canvas", {}) };
    });
    const cards = this.#cards.map(({ radio, canvas, label }) => make("label", {}, radio, canvas, label));
    const firstCount = signs.findIndex((sign) => sign.counts);
    byId("signs").replaceChildren(...cards);
    cards[firstCount]?.before(make("h3", {}, "Counting"));
  }

  async #paint() {
    this.#needsPainting = false;
    const isDone = await this.#portraits.paint(this.#cards.map(({ canvas }, sign) => ({ sign, canvas })));
    this.#needsPainting ||= !isDone;
  }

  /** @param {number} index */
  #show(index) {
    this.#chosen = index;
    const card = this.#cards[index];
    if (!card || !this.#isOpen) return;
    card.radio.checked = true;
    say("sign-label", card.label);
    say("sign-description", card.description);
    say("sign-mistake", card.mistake && `Take care: ${card.mistake}`);
    const groups = card.lookAlikes.map(({ signs, hint }) => {
      const labels = signs.map((sign) => this.#cards[sign]?.label).filter(Boolean);
      return make("p", {}, make("strong", {}, `Look-alikes: ${labels.join(", ")}. `), hint);
    });
    byId("look-alikes").replaceChildren(...groups);
    this.#theatre.direct((stage) => stage.showSign(index));
    this.#theatre.describe(`signing ${card.label}`);
    this.#onChoose();
  }
}

/** @param {Sign} sign */
function nameOf({ label, counts }) {
  return counts ? `#${label}` : label;
}

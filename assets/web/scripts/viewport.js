// Draws the hand on the browser's clock. It draws nothing while nothing moves.

import { signNamed } from "./alphabet-page.js";
import { Display } from "./display.js";
import { byId, say } from "./dom.js";
import { showArrow, showCaption } from "./overlay.js";

/** Seconds between frames in a hold, when only the scrubber moves. */
const HOLD_REDRAW = 0.1;
/** A timer may be this many seconds late for the frame that it is meant for. */
const TIMER_SLACK = 0.03;
/** Milliseconds after a drag or a key in which the next may follow. */
const HANDLING = 150;

/** CSS pixels of width below which a view's long name would lie over the arm. */
const NARROW = 560;

export class Viewport {
  /** @type {((overlay: import("./types.js").Overlay) => void)[]} */
  onFrame = [];
  #store;
  #display;
  #couldDraw = true;
  #size = { width: 0, height: 0 };
  #isInSight = true;
  #handledUntil = 0;
  #frame = 0;
  #timer = 0;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    this.#display = new Display(store, () => this.#wake());
    store.listen(() => this.#update());
    this.#reportDisplay();

    const hand = byId("hand");
    new ResizeObserver(() => this.#measure()).observe(hand);
    // Of many hands in a long course page, only those in sight need play.
    new IntersectionObserver((changes) => {
      this.#isInSight = changes.at(-1)?.isIntersecting ?? true;
      this.#wake();
    }).observe(hand);
  }

  /** Sets the adapter drawing while the rest of the page is bound, and spares the browser a paint with no hand. */
  showAtOnce() {
    this.#measure();
    if (this.#hasRoom) this.#show(false);
  }

  get #hasRoom() {
    return this.#size.width > 0 && this.#size.height > 0;
  }

  #measure() {
    this.#size = { width: byId("hand").clientWidth, height: byId("hand").clientHeight };
    this.#update();
  }

  #update() {
    byId("stage").className = this.#store.state.isBackgroundDark ? "dark" : "light";
    this.#describe();
    this.#wake();
  }

  /** Tells the engine when the hand can no longer be seen, or can be again. */
  #reportDisplay() {
    if (this.#couldDraw === this.#display.works) return;
    this.#couldDraw = this.#display.works;
    this.#store.send({ canDraw: this.#couldDraw });
  }

  /** Names the picture, in its corner and for those who cannot see it. */
  #describe() {
    const { viewName, settings } = this.#store.state;
    const [hand, ...rest] = viewName[0].split("\n");
    say("view-name", viewName[this.#size.width < NARROW ? 1 : 0]);
    byId("hand").setAttribute("aria-label", `${hand} ${subjectOf(this.#store.state)}. ${rest.join(". ")}.`);
    byId("reset-view").hidden = settings.camera === "";
  }

  /** Marks a drag or the like, whose frames must be quick. */
  handle() {
    this.#handledUntil = performance.now() + HANDLING;
    this.#wake();
  }

  #wake() {
    clearTimeout(this.#timer);
    this.#frame ||= requestAnimationFrame((time) => this.#draw(time));
  }

  /** @param {boolean} isHandled */
  #show(isHandled) {
    const { engine } = this.#store;
    const { width, height } = this.#size;
    this.#display.draw(width, height, (across, down) => engine.frame(across, down, isHandled));

    /** @type {import("./types.js").Overlay} */
    const overlay = JSON.parse(engine.overlay(width, height));
    showCaption(overlay.caption, width);
    showArrow(overlay.arrow);
    say("cue", overlay.cue ?? "");
    for (const listener of this.onFrame) listener(overlay);
  }

  /** @param {number} time */
  #draw(time) {
    this.#frame = 0;
    const { engine } = this.#store;
    if (!this.#hasRoom) return;
    if (this.#isInSight) this.#display.recover();
    this.#reportDisplay();
    const isHandled = performance.now() < this.#handledUntil;
    const stillFor = engine.advance(time / 1000);
    this.#show(isHandled);

    if (!this.#isInSight) return;
    // One move between two frames, since a fluent hand has no holds to plan in.
    if (stillFor !== undefined) setTimeout(() => engine.planAhead());
    if (isHandled || (stillFor !== undefined && stillFor < TIMER_SLACK)) {
      this.#wake();
    } else if (stillFor !== undefined) {
      this.#timer = setTimeout(() => this.#wake(), 1000 * Math.min(stillFor - TIMER_SLACK, HOLD_REDRAW));
    }
  }
}

/** @param {import("./types.js").State} state */
function subjectOf({ page, sign, alphabet, exercise, offers, make, settings: { text, caption } }) {
  if (["practise", "teach", "assignment"].includes(page) || exercise?.prompt) return "spelling a hidden word";
  if (make) return make.description ? `signing ${make.letters.find(({ isAsked }) => isAsked)?.label}` : "at rest";
  if (page === "learn" || offers) return "spelling";
  if (page === "alphabet") return `signing ${signNamed(alphabet.signs, sign)?.label}`;
  // With the caption off, the text may be there for a class to read.
  return text.trim() ? `spelling${caption === "on" ? ` ${text}` : ""}` : "at rest";
}

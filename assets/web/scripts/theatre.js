// Runs the stage on the browser's clock. It draws nothing while nothing moves.

import { Stage } from "../engine/fingerspell.js";
import { Display } from "./display.js";
import { byId, say } from "./dom.js";
import { showArrow, showCaption } from "./overlay.js";
import { ALL_NAMES } from "./settings.js";

/** Seconds between frames in a hold, when only the scrubber moves. */
const HOLD_REDRAW = 0.1;
/** A timer may be this many seconds late for the frame that it is meant for. */
const TIMER_SLACK = 0.03;
/** Milliseconds after a drag or a key in which the next may follow. */
const HANDLING = 150;

/** CSS pixels of width below which a view's long name would lie over the fingers. */
const NARROW = 560;

/** @type {Record<string, [short: string, long: string]>} */
const VIEWS = {
  front: ["Front view", "You face the signer"],
  signer: ["Signer's view", "As the signer sees it"],
  mirror: ["Mirror view", "As in a mirror"],
  side: ["Side view", "From the thumb's side"],
};

/** The clock that the stage is given, in seconds. */
export function now() {
  return performance.now() / 1000;
}

export class Theatre {
  /** @type {((overlay: import("./types.js").Overlay) => void)[]} */
  onFrame = [];
  #settings;
  #display;
  #subject = "";
  #size = { width: 0, height: 0 };
  #isInSight = true;
  #handledUntil = 0;
  #frame = 0;
  #timer = 0;

  /** @param {import("./settings.js").Settings} settings */
  constructor(settings) {
    this.#settings = settings;
    this.stage = new Stage(settings.choices);
    this.#display = new Display(settings.choices, () => this.wake());
    settings.watch(ALL_NAMES, () => this.#choose());

    const darkScheme = matchMedia("(prefers-color-scheme: dark)");
    const followScheme = () => {
      settings.choices.set("dark", String(darkScheme.matches));
      this.#choose();
    };
    darkScheme.addEventListener("change", followScheme);
    followScheme();

    const hand = byId("hand");
    new ResizeObserver(() => {
      this.#size = { width: hand.clientWidth, height: hand.clientHeight };
      this.describe(this.#subject);
      this.wake();
    }).observe(hand);
    // Of many hands in a long course page, only those in sight need play.
    new IntersectionObserver((changes) => {
      this.#isInSight = changes.at(-1)?.isIntersecting ?? true;
      this.wake();
    }).observe(hand);
  }

  get canDraw() {
    return this.#display.works;
  }

  /**
   * Tells the stage to do something, and shows it.
   * @template T
   * @param {(stage: Stage) => T} action
   */
  direct(action) {
    this.wake();
    return action(this.stage);
  }

  /**
   * Names the picture for those who cannot see it.
   * @param {string} subject
   */
  describe(subject) {
    this.#subject = subject;
    const [hand, view] = [this.#settings.get("hand"), this.#settings.get("view")];
    const isTurned = this.#settings.get("camera") !== "";
    const turned = view === "mirror" ? "Turned, mirrored" : "Turned";
    const [short, long] = (!isTurned && VIEWS[view]) || [turned, turned];
    const name = hand === "left" ? "Left hand" : "Right hand";
    say("view-name", `${name}\n${this.#size.width < NARROW ? short : long}`);
    byId("hand").setAttribute("aria-label", `${name} ${subject}. ${long}.`);
    byId("reset-view").hidden = !isTurned;
  }

  /** Marks a drag or the like, whose frames must be quick. */
  handle() {
    this.#handledUntil = performance.now() + HANDLING;
    this.wake();
  }

  wake() {
    clearTimeout(this.#timer);
    this.#frame ||= requestAnimationFrame((time) => this.#draw(time));
  }

  #choose() {
    const { choices } = this.#settings;
    this.direct((stage) => stage.choose(choices));
    byId("stage").className = choices.isBackgroundDark() ? "dark" : "light";
    this.describe(this.#subject);
  }

  /** @param {number} time */
  #draw(time) {
    this.#frame = 0;
    const { stage } = this;
    const { width, height } = this.#size;
    if (width === 0 || height === 0) return;
    if (this.#isInSight) this.#display.recover();
    const isHandled = performance.now() < this.#handledUntil;
    // With no canvas the hand waits, so that no letter passes unseen.
    const stillFor = this.canDraw ? stage.advance(time / 1000) : undefined;
    this.#display.draw(width, height, (across, down) => stage.picture(across, down, isHandled));

    /** @type {import("./types.js").Overlay} */
    const overlay = JSON.parse(stage.overlay(width, height));
    showCaption(overlay.caption, width);
    showArrow(overlay.arrow);
    for (const listener of this.onFrame) listener(overlay);

    if (!this.#isInSight) return;
    if (isHandled || (stillFor !== undefined && stillFor < TIMER_SLACK)) {
      this.wake();
    } else if (stillFor !== undefined) {
      this.#timer = setTimeout(() => this.wake(), 1000 * Math.min(stillFor - TIMER_SLACK, HOLD_REDRAW));
      setTimeout(() => stage.planAhead());
    }
  }
}

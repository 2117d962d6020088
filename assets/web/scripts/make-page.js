// Practice before the camera, and the ways to it from the other pages.

import { Camera, WAITING } from "./camera.js";
import { byId, icon, make, onClick, onSubmit, say } from "./dom.js";
import { causeOf, sentence } from "./wording.js";

/** @import { Made, MakeSubject, MakeView } from "./types.js" */

/** @type {Record<Made, [icon: string, said: string]>} */
const OUTCOMES = {
  right: ["right", "right"],
  corrected: ["replay", "right after a correction"],
  unsure: ["unsure", "not sure"],
  wrong: ["wrong", "not yet"],
};

/**
 * @param {import("./store.js").Store} store
 * @param {import("./tracker.js").Tracker} tracker
 * @param {import("./address.js").TurnTo} turnTo
 */
export function bindMakePage(store, tracker, turnTo) {
  const camera = new Camera(byId("mirror"), tracker, () => show(store.state.make, camera));
  const [word, fromMemory] = [byId("own-word", HTMLInputElement), byId("from-memory", HTMLInputElement)];
  const kinds = byId("make-kinds").querySelectorAll("input");
  let isTracking = false;
  /** Whether the camera was on as the last round ended. */
  let wasOn = false;

  /** @type {Parameters<Camera["start"]>[0]} */
  const see = (seconds, width, height, { isLeft, points }) => {
    if (store.engine.see(seconds, width, height, isLeft, points)) store.refresh();
    byId("hold", HTMLProgressElement).value = store.engine.held();
  };
  const turnOn = () => {
    isTracking = !!store.state.make?.needsTracker;
    camera.start(isTracking ? see : null);
  };
  /** @param {MakeSubject} subject */
  const begin = (subject) => {
    try {
      store.send({ make: { begin: subject } });
      say("make-refusal", "");
      // On a phone, the choices lie below what the camera says.
      byId("panel").scrollTo(0, 0);
      if (matchMedia("(pointer: coarse)").matches) word.blur();
    } catch (error) {
      say("make-refusal", sentence(causeOf(error)));
    }
  };
  /** @param {MakeSubject | null} subject */
  const open = (subject) => {
    turnTo("make", subject ? { make: { begin: subject } } : undefined);
    byId("camera-on").focus();
  };

  store.watch(
    (state) => state.make,
    (view) => {
      wasOn = !!view && (camera.stage !== "off" || (wasOn && view.isOver));
      if (!view || view.isOver) camera.stop();
      else if (camera.stage !== "off" && view.needsTracker && !isTracking) turnOn();
      for (const kind of kinds) kind.checked = kind.value === view?.subject;
      fromMemory.checked = !!view?.isFromMemory;
      byId("hold", HTMLProgressElement).value = store.engine.held();
      camera.light(view?.faultyDigits ?? []);
      show(view, camera);
    },
  );
  onClick("camera-on", () => {
    if (store.state.make?.isOver) begin(store.state.make.subject);
    turnOn();
    byId("make-next").focus();
  });
  onClick("camera-off", () => {
    camera.stop();
    byId("camera-on").focus();
  });
  onClick("make-next", () => {
    const resumes = store.state.make?.isOver && wasOn;
    store.send("proceed");
    if (resumes && store.state.make) turnOn();
    if (!store.state.make) /** @type {HTMLElement} */ (document.querySelector("#pages [aria-current]")).focus();
  });
  onClick("show-model", () => store.send("replay"));
  for (const kind of kinds) kind.addEventListener("change", () => begin(/** @type {MakeSubject} */ (kind.value)));
  onSubmit("own-word-form", () => begin({ text: word.value }));
  fromMemory.addEventListener("change", () => store.send({ make: { fromMemory: fromMemory.checked } }));

  onClick("read-instead", () => turnTo("practise"));
  onClick("open-make", () => open(null));
  onClick("make-lesson", () => open("lesson"));
  onClick("make-taught", () => open({ signs: store.state.signsToMake ?? [] }));
  onClick("make-weak", () => open({ signs: store.state.makingReport?.weak ?? [] }));
  store.watch(
    ({ signsToMake, canMakeLesson, makingReport }) => ({ signsToMake, canMakeLesson, makingReport }),
    ({ signsToMake, canMakeLesson, makingReport }) => {
      byId("make-lesson").hidden = !canMakeLesson;
      byId("make-taught").hidden = !signsToMake?.length;
      say("taught-signs", `${signsToMake?.join(", ")}, with the camera`);
      const [figure, meaning] = makingReport?.figure ?? ["", ""];
      byId("made").hidden = !makingReport;
      byId("made-figure").replaceChildren(make("strong", {}, figure), ` ${meaning}`);
      byId("weak-row").hidden = !makingReport?.weak.length;
      say("weak-signs", `Still hard to make: ${makingReport?.weak.join(", ")}`);
    },
  );
}

/**
 * @param {MakeView | null} view
 * @param {Camera} camera
 */
function show(view, { stage, trouble }) {
  byId("camera-notice").hidden = stage !== "off";
  byId("camera-off").hidden = stage === "off";
  byId("hold").hidden = stage !== "on" || !view?.needsTracker;
  say("camera-trouble", stage === "off" ? trouble : "");
  if (!view) return;
  const { tone, last, letters, isOver } = view;
  // What the camera last said is stale once it is off.
  const isLive = isOver || !view.needsTracker || view.nextStep !== "Skip" || (stage === "on" && !trouble);
  const message = isLive ? view.message : stage === "on" ? trouble : WAITING[stage];
  say("make-place", view.status);
  byId("make-done", HTMLProgressElement).value = view.share;
  say("make-headline", view.headline);
  say("make-message", message);
  byId("make-bar").dataset.outcome = byId("mirror").dataset.outcome = (isLive && tone) || "";
  say("make-description", view.description);
  const lastSaid = byId("make-last");
  if (lastSaid.textContent !== (last?.text ?? "")) {
    const outcome = last?.outcome === "corrected" ? "right" : last?.outcome;
    lastSaid.className = outcome ?? "";
    lastSaid.replaceChildren(...(last && outcome ? [icon(OUTCOMES[outcome][0]), last.text] : []));
  }
  const tiles = letters.map(({ label, outcome, isAsked }) => {
    const [picture, said] = outcome ? OUTCOMES[outcome] : [];
    const note = picture ? [icon(picture), make("span", { className: "unseen" }, `, ${said}`)] : [];
    return make("li", { className: outcome ?? "", ariaCurrent: isAsked ? "step" : null }, label, ...note);
  });
  byId("make-letters").replaceChildren(...(isOver || tiles.length > 1 ? tiles : []));
  byId("show-model").hidden = !view.canShow;
  say("make-next", view.nextStep);
  byId("make-next").classList.toggle("primary", view.nextStep !== "Skip");
}

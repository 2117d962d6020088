// Type, and watch the hand spell it.

import { byId, onClick, onSubmit, say } from "./dom.js";
import { onSettledInput } from "./input-method.js";
import { sentence } from "./wording.js";

/**
 * @param {import("./store.js").Store} store
 * @param {import("./viewport.js").Viewport} viewport
 */
export function bindSpellPage(store, viewport) {
  const field = byId("text", HTMLInputElement);
  // The second goes through a word that a drill has revealed.
  const scrubbers = ["scrubber", "word-position"].map((id) => byId(id, HTMLInputElement));
  field.value = store.state.settings.text;
  onSettledInput(
    field,
    () => store.state.keypad.isComposed,
    () => store.send({ set: ["text", field.value] }),
  );
  store.watch(
    (state) => state.textNotices,
    (notices) => say("text-notice", notices.map(sentence).join(" ")),
  );

  onSubmit("spell-form", () => store.send("replay"));
  for (const id of ["play", "embed-play"]) onClick(id, () => store.send("playPause"));
  onClick("previous", () => store.send("previous"));
  onClick("next", () => store.send("next"));
  for (const scrubber of scrubbers) {
    scrubber.addEventListener("input", () => {
      store.send({ seek: scrubber.valueAsNumber / 100 });
      viewport.handle();
    });
  }
  viewport.onFrame.push(({ playing, share, sign }) => {
    for (const id of ["play", "embed-play"]) say(id, playing ? "Pause" : "Play");
    for (const scrubber of scrubbers) scrubber.valueAsNumber = 100 * share;
    // For a screen reader.
    say("held", sign && !playing ? `${sign.label}. ${sign.description}` : "");
  });
}

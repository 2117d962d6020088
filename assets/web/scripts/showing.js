// A teacher shows a sign to the camera, or in a file, and sees its draft before she keeps it.

import { Engine } from "../engine/fingerspell.js";
import { Camera, WAITING } from "./camera.js";
import { byId, make, onClick, onSubmit, say } from "./dom.js";
import { loadExports } from "./exports-module.js";
import { Portraits } from "./portraits.js";
import { causeOf, sentence } from "./wording.js";

const VIEWS = { front: "from the front", side: "from the side" };

/**
 * @param {import("./store.js").Store} store
 * @param {import("./job-queue.js").JobQueue} jobs
 * @param {import("./tracker.js").Tracker} tracker
 */
export function bindShowing(store, jobs, tracker) {
  const [label, alphabet] = [byId("shown-label", HTMLInputElement), byId("shown-alphabet", HTMLInputElement)];
  const picker = byId("shown-file", HTMLInputElement);
  const views = Object.entries(VIEWS).map(([view, said]) => ({ view, said, portraits: new Portraits(jobs) }));
  const camera = new Camera(byId("teacher-mirror"), tracker, () => {
    // A mirror alone is of no use here.
    if (camera.stage === "on" && camera.trouble) return camera.stop(camera.trouble);
    if (camera.trouble) say("shown-status", camera.trouble);
    if (camera.trouble && store.state.showing?.stage === "watching") store.send({ show: "discard" });
    tell();
  });

  function tell() {
    const { showing } = store.state;
    say("shown-message", WAITING[camera.stage] || (showing?.stage === "watching" ? showing.message : ""));
  }

  /** @param {() => unknown} step It throws why it could not be taken. */
  async function attempt(step) {
    for (const id of ["shown-status", "shown-kept"]) say(id, "");
    try {
      await step();
    } catch (error) {
      say("shown-status", sentence(causeOf(error)));
    }
    store.refresh();
  }

  /** @type {Parameters<Camera["start"]>[0]} */
  const see = (seconds, width, height, { isLeft, points }) => {
    if (store.engine.see(seconds, width, height, isLeft, points)) store.refresh();
  };

  store.watch(
    (state) => (byId("teach").dataset.part === "signs" ? state.showing : null),
    (showing) => {
      const stage = showing?.stage;
      if (stage !== "watching" && camera.stage !== "off") camera.stop();
      // She may come back to this part, where the camera is off.
      if (stage === "watching" && camera.stage === "off") queueMicrotask(dropIfOff);
      if (stage === "held") setTimeout(() => attempt(() => store.send({ show: "fit" })).then(focusDraft));
      byId("shown-form").hidden = !!showing;
      byId("shown-camera").hidden = stage !== "watching";
      byId("shown-draft").hidden = stage !== "drafted";
      tell();
      if (showing?.stage !== "drafted") return;
      say("draft-note", showing.note ? sentence(showing.note) : "");
      picture(showing.labels, showing.signs);
    },
  );

  function dropIfOff() {
    if (camera.stage === "off" && store.state.showing?.stage === "watching") store.send({ show: "discard" });
  }

  function focusDraft() {
    byId(store.state.showing ? "keep-draft" : "shown-label").focus();
  }

  /**
   * @param {string[]} labels
   * @param {string} signs
   */
  function picture(labels, signs) {
    const frames = labels.flatMap((name) =>
      views.map((view) => ({ view, sign: { name }, canvas: make("canvas", {}) })),
    );
    const figures = frames.map(({ view, sign, canvas }) =>
      make("figure", {}, canvas, make("figcaption", {}, `${sign.name}, ${view.said}`)),
    );
    byId("drafts").replaceChildren(...figures);
    for (const { view, portraits } of views) {
      const own = frames.filter((frame) => frame.view.view === view);
      portraits.paint(own, { view, signs });
    }
  }

  onSubmit("shown-form", () =>
    attempt(() => {
      store.send({ show: { watch: { label: label.value, alphabet: alphabet.value } } });
      camera.start(see);
      byId("stop-showing").focus();
    }),
  );
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    await attempt(async () => {
      if (file.size > Engine.landmarksBytes()) throw new Error(`${file.name} is too large to be a file of landmarks`);
      const text = (await loadExports("table")).asText(file.name, new Uint8Array(await file.arrayBuffer()));
      store.engine.draftFromFile(text, file.name, label.value, alphabet.value);
    });
    picker.value = "";
    focusDraft();
  });
  onClick("keep-draft", () =>
    attempt(() => {
      const { showing } = store.state;
      store.send({ show: "keep" });
      const labels = showing?.stage === "drafted" ? showing.labels.join(", ") : "";
      say("shown-kept", `The hand now makes ${labels} your way. You can see it on Alphabet.`);
      label.value = alphabet.value = "";
    }).then(focusDraft),
  );
  for (const id of ["stop-showing", "drop-draft"]) {
    onClick(id, () => attempt(() => store.send({ show: "discard" })).then(focusDraft));
  }
}

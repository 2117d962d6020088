// The learner's name, their figures, and their results to hand in.

import { fileStem } from "../engine/fingerspell.js";
import { byId, make, onClick, save, say } from "./dom.js";
import { notify } from "./notices.js";
import { causeOf, counted, sentence } from "./wording.js";

/** @param {import("./store.js").Store} store */
export function bindProgress(store) {
  const field = byId("learner", HTMLInputElement);
  field.addEventListener("change", () => takeName(store));
  for (const input of [field, byId("move-name", HTMLInputElement)]) {
    input.addEventListener("focus", () => {
      // What is typed takes the place of the last learner's name.
      input.select();
      byId("learners").replaceChildren(...store.engine.learners().map((value) => make("option", { value })));
    });
  }
  for (const id of ["results", "hand-in"]) {
    onClick(id, () => {
      store.send("reloadProgress");
      const name = fileStem(`fingerspell ${store.state.settings.learner || "results"}`);
      save(store.engine.results(), `${name}.csv`, "text/csv");
    });
  }
  store.watch(
    (state) => state.settings.learner,
    (name) => {
      field.value = name;
      say("progress-title", name ? `Progress of ${name}` : "Your progress");
    },
  );
  store.watch((state) => state.progress, show);
  store.watch(
    (state) => (state.page === "practise" ? state.progress.notices : []),
    (notices) => notify("progress", notices.map(sentence)),
  );
}

/**
 * Turns to the learner whose name is in the field.
 * @param {import("./store.js").Store} store
 */
export function takeName(store) {
  const field = byId("learner", HTMLInputElement);
  try {
    store.send({ set: ["learner", field.value] });
    notify("name", []);
  } catch (error) {
    notify("name", [sentence(causeOf(error))]);
  }
  field.value = store.state.settings.learner;
}

/** @param {import("./types.js").Progress} progress */
function show({ words, right, confusions, stretches }) {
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
}

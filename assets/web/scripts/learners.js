// Changing, renaming and removing a learner, and their results and backups.

import { Engine, fileStem } from "../engine/fingerspell.js";
import { byId, make, onClick, onSubmit, save, say } from "./dom.js";
import { notify } from "./notices.js";
import { causeOf, sentence } from "./wording.js";

/** The fields that hold the learner's name. */
const FIELDS = ["learner", "who"];

/** @param {import("./store.js").Store} store */
export function bindLearners(store) {
  for (const id of FIELDS) byId(id).addEventListener("change", () => takeName(store, id));
  onSubmit("switch-form", () => takeName(store, "who"));
  for (const input of [...FIELDS, "move-name", "first-name"].map((id) => byId(id, HTMLInputElement))) {
    input.addEventListener("focus", () => {
      // What is typed takes the place of the last learner's name.
      input.select();
      byId("learners").replaceChildren(...store.engine.learners().map((value) => make("option", { value })));
    });
  }
  store.watch(
    (state) => state.settings.learner,
    (name) => {
      for (const id of [...FIELDS, "new-name"]) byId(id, HTMLInputElement).value = name;
      say("remove", name ? `Remove ${name}` : "Remove this progress");
      // A question about one learner must not be answered for another.
      byId("removing", HTMLDetailsElement).open = false;
    },
  );
  store.watch(
    ({ page, progress }) => (page === "spell" || page === "alphabet" ? [] : progress.notices),
    (notices) => notify("progress", notices.map(sentence)),
  );
  bindFiles(store);
  onSubmit("rename-form", () =>
    report(() => {
      store.send({ renameLearner: byId("new-name", HTMLInputElement).value });
      return `The name is now ${store.state.settings.learner}.`;
    }),
  );
  onClick("remove", () =>
    report(() => {
      store.send("removeLearner");
      byId("removing", HTMLDetailsElement).open = false;
      byId("who").focus();
      return "The progress was removed.";
    }),
  );
}

/** @param {import("./store.js").Store} store */
function bindFiles(store) {
  const stem = (/** @type {string} */ unnamed) => fileStem(`fingerspell ${store.state.settings.learner || unnamed}`);
  for (const id of ["results", "hand-in"]) {
    onClick(id, () => {
      store.send("reloadProgress");
      save(store.engine.results(), `${stem("results")}.csv`);
    });
  }
  onClick("backup", () => save(store.engine.backup(), `${stem("progress")}.json`));
  const picker = byId("restore", HTMLInputElement);
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    await report(async () =>
      store.engine.restore(new Uint8Array(await file.slice(0, Engine.backupBytes()).arrayBuffer()), file.name),
    );
    picker.value = "";
    store.send("reloadProgress");
  });
}

/** @param {() => string | Promise<string>} job It says what it did, or throws why it did not. */
async function report(job) {
  const status = byId("learner-status");
  try {
    [status.textContent, status.className] = [await job(), ""];
  } catch (error) {
    [status.textContent, status.className] = [`That did not work: ${causeOf(error)}.`, "warning"];
  }
  status.scrollIntoView({ block: "nearest" });
}

/**
 * Turns to the learner whose name is in a field.
 * @param {import("./store.js").Store} store
 * @param {string} id
 */
export function takeName(store, id) {
  const field = byId(id, HTMLInputElement);
  try {
    store.send({ set: ["learner", field.value] });
    notify("name", []);
  } catch (error) {
    notify("name", [sentence(causeOf(error))]);
  }
  field.value = store.state.settings.learner;
}

// Choosing an alphabet, to use or to compare with, and what each rests on.

import { byId, make, onClick, say } from "./dom.js";
import { notify } from "./notices.js";
import { causeOf, sentence } from "./wording.js";

/** @import { AlphabetName, Standing } from "./types.js" */

/** @param {import("./store.js").Store} store */
export function bindAlphabetPicker(store) {
  const dialog = byId("picker", HTMLDialogElement);
  /** @type {"alphabet" | "compare"} */
  let setting = "alphabet";
  let choosing = new AbortController();

  /** @param {AlphabetName} alphabet */
  async function choose({ id, name }) {
    choosing.abort();
    choosing = new AbortController();
    const { signal } = choosing;
    say("picker-status", `Loading the ${name}…`);
    try {
      await store.sendWithTables({ set: [setting, id] }, signal);
      say("picker-status", "");
      // An alphabet in use leaves it open, to say what that rests on.
      if (setting !== "compare") return;
      dialog.close();
      byId("versus").focus({ preventScroll: true });
    } catch (error) {
      if (!signal.aborted) say("picker-status", `${sentence(causeOf(error))} Nothing has changed.`);
    }
  }

  function mark() {
    const { settings } = store.state;
    for (const button of byId("alphabets").querySelectorAll("button")) {
      button.ariaPressed = String(button.value === settings[setting]);
      button.hidden = setting === "compare" && button.value === settings.alphabet;
    }
  }

  /** @param {typeof setting} wanted */
  function open(wanted) {
    choosing.abort();
    setting = wanted;
    const isComparing = setting === "compare";
    const title = isComparing ? ["Compare ", ownName(store.state.standing), " with"] : ["Choose an alphabet"];
    byId("picker-title").replaceChildren(...title);
    byId("standing").hidden = isComparing;
    say("close-picker", isComparing ? "Cancel" : "Done");
    say("picker-status", "");
    mark();
    dialog.showModal();
    byId("alphabets").querySelector('[aria-pressed="true"]')?.closest("button")?.focus();
  }

  store.watch(
    (state) => state.alphabets,
    (alphabets) => {
      const buttons = alphabets.map((alphabet) =>
        make(
          "button",
          { type: "button", value: alphabet.id, onclick: () => choose(alphabet) },
          make("strong", {}, ownName(alphabet)),
          " ",
          make("span", {}, alphabet.name),
        ),
      );
      byId("alphabets").replaceChildren(...buttons);
      mark();
    },
  );
  store.watch(({ settings }) => [settings.alphabet, settings.compare], mark);
  store.watch(
    (state) => state.standing,
    (standing) => {
      byId("alphabet-in-use").replaceChildren(ownName(standing));
      say("alphabet-id", standing.id.toUpperCase());
      say("standing-name", standing.name);
      say("standing-review", standing.review);
      byId("standing-sources").replaceChildren(sourcesOf(standing));
      say("assignment-alphabet", `${standing.name}. ${standing.review}`);
    },
  );
  store.watch(
    (state) => state.suggestedAlphabet,
    (other) => {
      byId("switch-alphabet").hidden = !other;
      byId("switch-alphabet").replaceChildren(make("span", {}, "Switch to ", other ? ownName(other) : ""));
    },
  );

  onClick("open-picker", () => open("alphabet"));
  for (const id of ["compare", "compare-other"]) onClick(id, () => open("compare"));
  onClick("close-picker", () => {
    if (setting === "compare") choosing.abort();
    dialog.close();
  });
  // Only the backdrop is the dialog itself.
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  onClick("switch-alphabet", async () => {
    try {
      await store.sendWithTables({ set: ["alphabet", store.state.suggestedAlphabet?.id ?? ""] });
      notify("alphabet", []);
      byId("play").focus();
    } catch (error) {
      notify("alphabet", [sentence(causeOf(error))]);
    }
  });
}

/** @param {AlphabetName} alphabet */
export function ownName({ ownName, language }) {
  return make("bdi", { lang: language }, ownName);
}

/** @param {Standing} standing */
export function sourcesOf({ sources }) {
  return make("ul", { className: "sources" }, ...sources.map((source) => make("li", {}, source)));
}

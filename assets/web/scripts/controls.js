// Ties each form control to the setting of its name, both ways.

import { speedStops, swatch } from "../engine/fingerspell.js";
import { byId, make, onClick, say } from "./dom.js";
import { counted } from "./wording.js";

/** @import { Settings } from "./types.js" */

/** @param {import("./store.js").Store} store */
export function bindControls(store) {
  for (const name of /** @type {(keyof Settings)[]} */ (Object.keys(store.state.settings))) {
    for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (document.getElementsByName(name))) {
      if (control.type === "number") {
        bindNumber(store, name, control);
        continue;
      }
      store.watch(
        (state) => state.settings[name],
        (value) => display(control, value),
      );
      const set = () => store.send({ set: [name, read(control)] });
      control.addEventListener(control.type === "range" ? "input" : "change", set);
      // What is chosen already can be chosen again: a view undoes a turned camera, and a hand is then named in links.
      if (control.type === "radio") control.addEventListener("click", set);
    }
  }
  onClick("next-signer", () => store.send("nextSigner"));
  for (const tone of byId("tones").querySelectorAll("input")) tone.style.background = swatch(tone.value);
  store.watch(
    (state) => state.hasTone,
    (hasTone) => byId("tones").toggleAttribute("hidden", !hasTone),
  );
}

/**
 * A number is used as it is typed: to wait until its field is left would move buttons in the middle of a click.
 * One that is refused stays in its field with the reason under it, so that nobody takes it to be in use.
 * @param {import("./store.js").Store} store
 * @param {keyof Settings} name
 * @param {HTMLInputElement} control
 */
function bindNumber(store, name, control) {
  const show = () => display(control, store.state.settings[name]);
  let [before, isTyping] = [store.state.settings[name], false];
  store.watch(
    (state) => state.settings[name],
    (value) => {
      if (isTyping) return;
      before = value;
      show();
    },
  );
  const note = make(
    "span",
    { className: "warning", role: "status", hidden: true },
    `Not used: give a whole number from ${control.min} to ${control.max}.`,
  );
  const follow = () => note.toggleAttribute("hidden", control.validity.valid);
  control.after(note);
  control.addEventListener("input", () => {
    isTyping = true;
    try {
      // The start of a number that is refused must not stay in use.
      store.send({ set: [name, control.validity.valid ? read(control) : before] });
    } finally {
      isTyping = false;
    }
  });
  control.addEventListener("blur", () => {
    before = store.state.settings[name];
    if (control.validity.valid) show();
  });
  store.listen(follow);
}

/** @param {HTMLInputElement} control */
function read(control) {
  if (control.type === "checkbox") return control.checked ? "on" : "off";
  if (control.type === "range") return String(speedStops()[control.valueAsNumber]);
  return control.type === "number" && control.value ? String(control.valueAsNumber) : control.value;
}

/**
 * @param {HTMLInputElement} control
 * @param {string} value
 */
function display(control, value) {
  if (control.type === "checkbox" || control.type === "radio") {
    control.checked = value === control.value;
  } else if (control.type === "range") {
    const text = `${counted(value, "letter")} a second`;
    control.max = String(speedStops().length - 1);
    control.valueAsNumber = speedStops().findIndex((speed) => speed >= Number(value));
    control.setAttribute("aria-valuetext", text);
    say(`${control.name}-value`, text);
  } else {
    control.value = value;
  }
}

// Ties each form control to the setting of its name, both ways.

import { speedStops, swatch } from "../engine/fingerspell.js";
import { byId, say } from "./dom.js";
import { counted } from "./wording.js";

/** @import { Settings } from "./types.js" */

/** @param {import("./store.js").Store} store */
export function bindControls(store) {
  for (const name of /** @type {(keyof Settings)[]} */ (Object.keys(store.state.settings))) {
    for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (document.getElementsByName(name))) {
      const show = () => display(control, store.state.settings[name]);
      store.watch((state) => state.settings[name], show);
      const set = () => control.reportValidity() && store.send({ set: [name, read(control)] });
      control.addEventListener(control.type === "range" ? "input" : "change", set);
      if (control.type === "number") control.addEventListener("blur", show);
      // The view that is chosen already can be chosen again, which is no change.
      if (name === "view") control.addEventListener("click", set);
    }
  }
  for (const tone of byId("tones").querySelectorAll("input")) tone.style.background = swatch(tone.value);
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

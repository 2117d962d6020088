// Ties each form control to the setting of its name, both ways.

import { Choices } from "../engine/fingerspell.js";
import { byId, say } from "./dom.js";
import { ALL_NAMES } from "./settings.js";
import { counted } from "./wording.js";

/** The stops of a speed slider, in letters a second. */
const SPEEDS = [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 8, 12];

/** @param {import("./settings.js").Settings} settings */
export function bindControls(settings) {
  for (const name of ALL_NAMES) {
    for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (document.getElementsByName(name))) {
      const show = () => display(control, settings.get(name));
      show();
      settings.watch([name], show);
      control.addEventListener(control.type === "range" ? "input" : "change", () => {
        if (control.reportValidity()) settings.set(name, read(control));
      });
      if (control.type === "number") control.addEventListener("blur", show);
      // A view is also the way back from a camera that was turned.
      if (name === "view") control.addEventListener("click", () => settings.set("camera", ""));
    }
  }
  for (const swatch of byId("tones").querySelectorAll("input")) swatch.style.background = Choices.swatch(swatch.value);
}

/** @param {HTMLInputElement} control */
function read(control) {
  if (control.type === "checkbox") return control.checked ? "on" : "off";
  if (control.type === "range") return String(SPEEDS[control.valueAsNumber]);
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
    control.max = String(SPEEDS.length - 1);
    control.valueAsNumber = SPEEDS.findIndex((speed) => speed >= Number(value));
    control.setAttribute("aria-valuetext", text);
    say(`${control.name}-value`, text);
  } else {
    control.value = value;
  }
}

// The alphabet's letters, to tap into a field.

import { tap } from "../engine/fingerspell.js";
import { byId, make } from "./dom.js";

/** @param {import("./store.js").Store} store */
export function bindKeypads(store) {
  bindKeypad(store, "text-keys", ["text"]);
  bindKeypad(store, "answer-keys", ["answer"]);
  bindKeypad(store, "name-keys", ["first-name", "family"]);
  store.watch(
    (state) => state.keypad,
    ({ isWhole, isComposed }) => {
      document.documentElement.classList.toggle("tapping", isWhole);
      document.documentElement.classList.toggle("composed", isComposed);
    },
  );
}

/**
 * @param {import("./store.js").Store} store
 * @param {string} id Its switch is `-switch` after it.
 * @param {[string, ...string[]]} ids It types into the one that last had the focus.
 */
function bindKeypad(store, id, ids) {
  const [pad, toggle, fields] = [byId(id), byId(`${id}-switch`), ids.map((id) => byId(id, HTMLInputElement))];
  let field = byId(ids[0], HTMLInputElement);

  /** @param {string} key */
  function type(key) {
    const { value, selectionStart, selectionEnd, maxLength } = field;
    const [from, to] = [selectionStart ?? value.length, selectionEnd ?? value.length];
    const before = tap(value.slice(0, from), value.slice(from, to), key);
    if (maxLength > 0 && before.length + value.length - to > maxLength) return;
    field.setRangeText(before, 0, to, "end");
    field.dispatchEvent(new InputEvent("input", { bubbles: true }));
  }

  store.watch(
    (state) => state.keypad,
    ({ keys, columns, isWhole, language, isRightToLeft }) => {
      const buttons = keys.map((key) => {
        if (!key) return make("span", {});
        const named = key.action ? { ariaLabel: key.action, title: key.action } : { lang: language };
        return make("button", { type: "button", onclick: () => type(key.label), ...named }, key.label);
      });
      pad.replaceChildren(...buttons);
      pad.style.setProperty("--columns", String(columns));
      pad.dir = isRightToLeft ? "rtl" : "ltr";
      toggle.ariaPressed = String(isWhole);
      // A phone's own keyboard would cover these, so it waits until the field itself is touched.
      const isQuiet = isWhole && matchMedia("(pointer: coarse)").matches;
      for (const each of fields) Object.assign(each, { lang: language, inputMode: isQuiet ? "none" : "text" });
    },
  );
  for (const each of fields) {
    each.addEventListener("pointerdown", () => each.setAttribute("inputmode", "text"));
    each.addEventListener("focus", () => {
      field = each;
    });
  }
  // The focus and the caret stay in the field.
  for (const part of [pad, toggle]) part.addEventListener("mousedown", (event) => event.preventDefault());
  toggle.addEventListener("click", () => store.send("toggleKeypad"));
}

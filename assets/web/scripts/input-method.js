// Letters that are composed from several keys, as kana and Hangul are.

import { byId } from "./dom.js";

/** The code of a key that an input method has taken. In Safari, only it marks the Enter that confirms a letter. */
const TAKEN = 229;
/** Milliseconds without a key after which unconfirmed letters are taken as meant. */
const PAUSE = 800;

/** Keeps an input method's keys from the page, and has a button confirm what is being composed before it acts. */
export function respectInputMethods() {
  let composed = "";
  addEventListener("compositionupdate", ({ data }) => {
    composed = data;
  });
  addEventListener("compositionend", () => {
    composed = "";
  });
  const hold = (/** @type {KeyboardEvent} */ event) => {
    if (!event.isComposing && event.keyCode !== TAKEN) return;
    event.stopPropagation();
    if (event.key === "Enter") event.preventDefault();
  };
  addEventListener("keydown", hold, { capture: true });
  // Some buttons leave the focus in the field. Android composes every Latin word too, and those need nothing.
  const confirm = (/** @type {MouseEvent} */ { target }) => {
    const field = document.activeElement;
    const isButton = target instanceof Element && target.closest("button");
    if (!isButton || !/\P{ASCII}/u.test(composed) || !(field instanceof HTMLInputElement)) return;
    field.blur();
    field.focus({ preventScroll: true });
  };
  addEventListener("mousedown", confirm, { capture: true });
}

/**
 * Hears each change to a field, but while letters are being composed only their end or a pause.
 * @param {HTMLInputElement} field
 * @param {() => boolean} isComposed Whether the alphabet's letters are.
 * @param {() => void} action
 */
export function onSettledInput(field, isComposed, action) {
  let timer = 0;
  const hear = (/** @type {Event} */ event) => {
    clearTimeout(timer);
    if (event instanceof InputEvent && event.isComposing && isComposed()) timer = setTimeout(action, PAUSE);
    else action();
  };
  for (const type of ["input", "compositionend"]) field.addEventListener(type, hear);
}

/**
 * An input method works only in a field, so this one stands in for typing at the page. It is emptied of each letter.
 * @param {string} id
 * @param {(letter: string) => void} action It throws if the letter is of no use.
 */
export function onComposedLetter(id, action) {
  const field = byId(id, HTMLInputElement);
  const hear = (/** @type {Event} */ event) => {
    if (event instanceof InputEvent && event.isComposing) return;
    const letters = [...field.value.trim()];
    field.value = "";
    try {
      for (const letter of letters.slice(-1)) action(letter);
    } catch {
      // It is no sign.
    }
  };
  for (const type of ["input", "compositionend"]) field.addEventListener(type, hear);
}

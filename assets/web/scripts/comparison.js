// An answer set against its word, with a misread letter beside the one that it was taken for.

import { byId, make } from "./dom.js";

/** @import { Mark, MarkedSign } from "./types.js" */

/**
 * @param {Mark[]} marks With no mistake among them, nothing is shown.
 * @param {import("./portraits.js").Portraits} portraits
 */
export function showComparison(marks, portraits) {
  const firstWrong = marks.find((mark) => !mark.right);
  byId("comparison").hidden = !firstWrong;
  const columns = marks.map((mark) => {
    const onchange = () => showPair(mark, portraits);
    const radio = make("input", { type: "radio", name: "mark", checked: mark === firstWrong, onchange });
    radio.setAttribute("aria-label", mark.inWords);
    const letters = [mark.shown, mark.typed].map((sign) => make("span", {}, sign?.label ?? "–"));
    return make("label", { className: mark.right ? "" : "wrong" }, radio, ...letters);
  });
  byId("marks").replaceChildren(...columns);
  byId("pair").replaceChildren();
  if (firstWrong) showPair(firstWrong, portraits);
}

/**
 * @param {Mark} mark
 * @param {import("./portraits.js").Portraits} portraits
 */
function showPair({ shown, typed, right }, portraits) {
  /** @type {(role: string, sign: MarkedSign) => {sign: number, canvas: HTMLCanvasElement, figure: HTMLElement}} */
  const card = (role, { index, label, description }) => {
    const canvas = make("canvas", {});
    const caption = make("figcaption", {}, make("strong", {}, `${role} ${label}`), description);
    return { sign: index, canvas, figure: make("figure", {}, canvas, caption) };
  };
  const cards = [...(shown ? [card("Signed", shown)] : []), ...(typed && !right ? [card("You typed", typed)] : [])];
  byId("pair").replaceChildren(...cards.map(({ figure }) => figure));
  portraits.paint(cards);
}

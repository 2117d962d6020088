// An answer set against its word, and the signs that an exercise pictures.

import { byId, make } from "./dom.js";
import { lookOf, Portraits } from "./portraits.js";

/**
 * @param {import("./store.js").Store} store
 * @param {import("./job-queue.js").JobQueue} jobs
 */
export function bindComparison(store, jobs) {
  const portraits = new Portraits(jobs);
  store.watch(
    (state) => state.exercise?.marks ?? [],
    (marks) => {
      const chosen = store.state.exercise?.chosen;
      byId("comparison").hidden = marks.length === 0;
      const columns = marks.map(({ isRight, inWords, labels }, index) => {
        const onchange = () => store.send({ chooseMark: index });
        const radio = make("input", { type: "radio", name: "mark", checked: index === chosen, onchange });
        radio.setAttribute("aria-label", inWords);
        const letters = labels.map((label) => make("span", {}, label || "–"));
        return make("label", { className: isRight ? "" : "wrong" }, radio, ...letters);
      });
      byId("marks").replaceChildren(...columns);
    },
  );
  store.watch(
    (state) => ({
      pictured: state.exercise?.pictured ?? [],
      look: lookOf(state),
    }),
    ({ pictured }) => {
      const cards = pictured.map((sign) => {
        const canvas = make("canvas", {});
        const caption = make("figcaption", {}, make("strong", {}, sign.title), sign.text);
        return { sign, canvas, figure: make("figure", {}, canvas, caption) };
      });
      byId("pair").replaceChildren(...cards.map(({ figure }) => figure));
      if (cards.length > 0) portraits.paint(cards, pictured[0]?.isOwnView ? { view: "signer" } : {});
    },
  );
}

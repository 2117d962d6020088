// An answer set against its word, with a misread letter beside the one that it was taken for.

import { byId, make } from "./dom.js";
import { lookOf, Portraits } from "./portraits.js";

/**
 * @param {import("./store.js").Store} store
 * @param {import("./job-queue.js").JobQueue} jobs
 */
export function bindComparison(store, jobs) {
  const portraits = new Portraits(jobs);
  store.watch(
    (state) => state.drill?.revealed?.marks ?? [],
    (marks) => {
      const chosen = store.state.drill?.revealed?.chosen ?? null;
      byId("comparison").hidden = chosen === null;
      const columns = marks.map(({ right, inWords, shown, typed }, index) => {
        const onchange = () => store.send({ chooseMark: index });
        const radio = make("input", { type: "radio", name: "mark", checked: index === chosen, onchange });
        radio.setAttribute("aria-label", inWords);
        const letters = [shown, typed].map((label) => make("span", {}, label ?? "–"));
        return make("label", { className: right ? "" : "wrong" }, radio, ...letters);
      });
      byId("marks").replaceChildren(...columns);
    },
  );
  store.watch(
    (state) => ({
      pictured: (state.page === "practise" && state.drill?.revealed?.pictured) || [],
      look: lookOf(state),
    }),
    ({ pictured }) => {
      const cards = pictured.map(({ role, sign }) => {
        const canvas = make("canvas", {});
        const caption = make("figcaption", {}, make("strong", {}, `${role} ${sign.label}`), sign.description);
        return { sign, canvas, figure: make("figure", {}, canvas, caption) };
      });
      byId("pair").replaceChildren(...cards.map(({ figure }) => figure));
      if (cards.length > 0) portraits.paint(cards);
    },
  );
}

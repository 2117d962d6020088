// Two alphabets side by side, in place of the Alphabet page's hand.

import { ownName, sourcesOf } from "./alphabet-picker.js";
import { byId, icon, make, onClick, say } from "./dom.js";
import { lookOf, Portraits } from "./portraits.js";

/** @import { Comparison } from "./types.js" */

/**
 * @param {import("./store.js").Store} store
 * @param {import("./job-queue.js").JobQueue} jobs
 */
export function bindTwoAlphabets(store, jobs) {
  const painters = [new Portraits(jobs), new Portraits(jobs)];
  store.watch(
    (state) => /** @type {const} */ ([state.comparison, lookOf(state)]),
    ([comparison]) => {
      document.documentElement.classList.toggle("comparing", !!comparison);
      if (!comparison) {
        for (const painter of painters) painter.stop();
        return byId("pairs").replaceChildren();
      }
      show(comparison).forEach((frames, side) => {
        const of = { alphabet: comparison.standings[side]?.id ?? "", signs: comparison.signs[side] ?? "" };
        painters[side]?.paint(frames, of);
      });
    },
  );
  onClick("stop-comparing", () => {
    store.send({ set: ["compare", ""] });
    byId("compare").focus();
  });
}

/**
 * Returns each alphabet's pictures, to be painted.
 * @param {Comparison} comparison
 */
function show({ standings, summary, pairs }) {
  /** @type {{sign: {name: string}, canvas: HTMLCanvasElement}[][]} */
  const frames = [[], []];
  say("versus-summary", summary);
  byId("versus-names").replaceChildren(...standings.map((standing) => make("h2", {}, ownName(standing))));
  byId("versus-standings").replaceChildren(
    ...standings.map((standing) =>
      make(
        "div",
        {},
        make("p", { className: "warning" }, standing.review),
        make("details", {}, make("summary", {}, `Sources: ${standing.name}`), sourcesOf(standing)),
      ),
    ),
  );
  const rows = pairs.map(({ sides, likeness, verdict }) => {
    const figures = sides.map((sign, side) => {
      if (!sign) return make("div", {});
      const [canvas, standing] = [make("canvas", {}), standings[side]];
      frames[side]?.push({ sign, canvas });
      const label = make("strong", { lang: standing?.language ?? "" }, sign.label);
      const whose = make("span", { className: "unseen" }, ` in the ${standing?.name}: `);
      return make("figure", {}, canvas, make("figcaption", {}, label, whose, sign.description));
    });
    return make("li", { className: likeness }, make("p", {}, icon(likeness), verdict), ...figures);
  });
  byId("pairs").replaceChildren(...rows);
  return frames;
}

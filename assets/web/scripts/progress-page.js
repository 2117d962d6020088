// A learner's figures, and what they mix up or give up.

import { byId, make, say } from "./dom.js";
import { act } from "./exercise.js";
import { counted } from "./wording.js";

/** @param {import("./store.js").Store} store */
export function bindProgressPage(store) {
  store.watch(
    (state) => state.report,
    (report) => report && show(store, report),
  );
}

/**
 * @param {import("./store.js").Store} store
 * @param {import("./types.js").ProgressReport} report
 */
function show(store, { title, figures, speeds, confusions, givenUp, stretches }) {
  say("progress-title", title);
  const tiles = figures.map(([figure, meaning]) => make("p", {}, make("strong", {}, figure), ` ${meaning}`));
  byId("totals").replaceChildren(
    ...(tiles.length ? tiles : ["No words read yet. Each answer in Learn and Practice is kept here."]),
  );
  const mixUps = confusions.map(({ names, inWords }) => {
    const onclick = () => act(store, { practiceSigns: names });
    const ariaLabel = `Practice this: ${names.join(" and ")}`;
    return make(
      "li",
      {},
      make("span", {}, inWords),
      make("button", { type: "button", ariaLabel, onclick }, "Practice this"),
    );
  });
  const paces = speeds.map(([drill, speed]) =>
    make("li", {}, make("span", {}, drill), `${counted(Number(speed.toFixed(2)), "letter")} a second`),
  );
  const rows = [...stretches].reverse().map(({ date, accuracy, firstSight, speed }) => {
    const percent = (/** @type {number | null} */ share) => (share === null ? "–" : `${Math.round(100 * share)}%`);
    const meter = make("meter", { value: accuracy, ariaHidden: "true" });
    const cells = [[date], [meter, percent(accuracy)], [percent(firstSight)], [speed?.toFixed(1) ?? "–"]];
    return make("tr", {}, ...cells.map((cell) => make("td", {}, ...cell)));
  });
  const lists = {
    confusions: mixUps,
    speeds: paces,
    "given-up": givenUp.length ? [givenUp.join(", ")] : [],
    stretches: rows,
  };
  for (const [id, items] of Object.entries(lists)) {
    byId(id).replaceChildren(...items);
    byId(id)
      .closest("section")
      ?.toggleAttribute("hidden", items.length === 0);
  }
  byId("results", HTMLButtonElement).disabled = figures.length === 0;
}

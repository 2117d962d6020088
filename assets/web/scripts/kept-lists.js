// Lists that this browser keeps by their titles.

import { byId, make, onClick, say } from "./dom.js";
import { causeOf, sentence } from "./wording.js";

/** @import { Command, ListReview } from "./types.js" */

/**
 * Returns the function that shows what can be done with a list.
 * @param {import("./store.js").Store} store
 * @returns {(review: ListReview, isInView: boolean) => void}
 */
export function bindKeptLists(store) {
  const [menu, title] = [byId("kept-lists", HTMLSelectElement), byId("list-title", HTMLInputElement)];
  const tidied = () => title.value.trim().replace(/\s+/g, " ");

  function showKept() {
    const titles = store.engine.keptLists();
    const isKept = titles.some((kept) => kept.toLowerCase() === tidied().toLowerCase());
    menu.replaceChildren(
      make("option", { value: "" }, "Choose…"),
      ...titles.map((value) => make("option", { value }, value)),
    );
    byId("kept").hidden = titles.length === 0;
    say("keep-list", isKept ? "Replace the kept list" : "Keep this list");
    byId("remove-list").hidden = !isKept;
  }

  /**
   * @param {Command} command
   * @param {string} done
   */
  function attempt(command, done) {
    try {
      store.send(command);
      say("keep-status", done);
    } catch (error) {
      say("keep-status", sentence(causeOf(error)));
    }
    showKept();
  }

  menu.addEventListener("change", () => menu.value && attempt({ openKeptList: menu.value }, ""));
  onClick("keep-list", () => attempt("keepList", `“${tidied()}” is kept in this browser.`));
  onClick("remove-list", () => attempt({ removeKeptList: tidied() }, `“${tidied()}” is no longer kept.`));
  let wasTitled = "";
  return (review, isInView) => {
    byId("keeping").hidden = !review.draft;
    say("keep-status", "");
    // Reading every kept list is too slow for each tick.
    const now = `${isInView} ${review.title}`;
    if (now !== wasTitled) showKept();
    wasTitled = now;
  };
}

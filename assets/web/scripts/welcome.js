// What someone is offered who arrives with nothing to spell.

import { byId, icon, make } from "./dom.js";

/**
 * @param {import("./store.js").Store} store
 * @param {(page: string) => void} turnTo
 */
export function bindWelcome(store, turnTo) {
  const take = (/** @type {string} */ page) => {
    if (page === "spell") {
      store.send("endWelcome");
      return byId("text").focus();
    }
    turnTo(page);
    if (page === "learn") return byId(store.state.path ? "take-step" : "first-name").focus();
    byId("list-words").focus();
  };
  store.watch(
    (state) => state.offers,
    (offers) => {
      document.documentElement.classList.toggle("welcome", !!offers);
      const tiles = (offers ?? []).map(({ page, title, detail }) => {
        const className = page === "learn" ? "tile primary" : "tile";
        const parts = [icon(page), make("strong", {}, title), make("span", {}, detail)];
        return make("button", { type: "button", className, onclick: () => take(page) }, ...parts);
      });
      byId("offers").replaceChildren(...tiles);
    },
  );
}

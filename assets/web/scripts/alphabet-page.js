// Every sign of the alphabet, to look at one by one.

import { byId, make, say } from "./dom.js";
import { lookOf, Portraits } from "./portraits.js";

/** @import { Sign } from "./types.js" */

/**
 * @param {import("./store.js").Store} store
 * @param {import("./job-queue.js").JobQueue} jobs
 */
export function bindAlphabetPage(store, jobs) {
  const portraits = new Portraits(jobs);
  /** @type {{sign: Sign, radio: HTMLInputElement, canvas: HTMLCanvasElement}[]} */
  let cards = [];
  let needsPainting = true;

  store.watch(
    (state) => state.alphabet,
    ({ name, signs }) => {
      say("alphabet-name", name);
      cards = signs.map((sign) => {
        // A click, unlike a change, also comes from the chosen one, which is then made again.
        const onclick = () => store.send({ showSign: sign.name });
        return { sign, radio: make("input", { type: "radio", name: "sign", onclick }), canvas: make("canvas", {}) };
      });
      const labels = cards.map(({ sign, radio, canvas }) => make("label", {}, radio, canvas, sign.label));
      byId("signs").replaceChildren(...labels);
      labels[signs.findIndex((sign) => sign.counts)]?.before(make("h3", {}, "Counting"));
    },
  );
  store.watch(
    (state) => [state.sign, state.alphabet],
    () => {
      const shown = signNamed(store.state.alphabet.signs, store.state.sign);
      const card = cards.find(({ sign }) => sign.name === shown?.name);
      if (!card) return;
      card.radio.checked = true;
      describe(card.sign);
      showVariants(store, card.sign);
    },
  );
  store.watch(lookOf, () => {
    needsPainting = true;
  });
  store.watch(
    (state) => [state.page, lookOf(state)],
    async () => {
      if (store.state.page !== "alphabet" || !needsPainting) return;
      needsPainting = false;
      const isDone = await portraits.paint(cards);
      needsPainting ||= !isDone;
    },
  );

  document.addEventListener("keydown", (event) => {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || document.activeElement?.matches("select");
    if (store.state.page !== "alphabet" || isTaken || event.key.length !== 1) return;
    try {
      store.send({ typeSign: event.key });
      event.preventDefault();
    } catch {
      // A key that is no sign is left to the browser.
    }
  });
}

/**
 * The sign that has a name, or that has a variant with it.
 * @param {Sign[]} signs
 * @param {string | null} name
 */
export function signNamed(signs, name) {
  return signs.find((sign) => sign.name === name || sign.variants.some((variant) => variant.sign.name === name));
}

/**
 * @param {import("./store.js").Store} store
 * @param {Sign} sign
 */
function showVariants(store, sign) {
  const shown = sign.variants.find((variant) => variant.sign.name === store.state.sign);
  const row = byId("variants");
  row.hidden = sign.variants.length === 0;
  // The buttons stay while their letter does, so that they keep the focus.
  if (row.dataset.sign !== sign.name || row.querySelectorAll("button").length !== sign.variants.length + 1) {
    row.dataset.sign = sign.name;
    const button = (/** @type {{sign: {name: string}, name: string}} */ { sign: { name: value }, name }) =>
      make("button", { type: "button", value, onclick: () => store.send({ showSign: value }) }, name);
    const forms = [{ sign, name: "usual" }, ...sign.variants];
    row.replaceChildren(make("span", { className: "weak" }, "Ways to make it"), ...forms.map(button));
  }
  for (const button of row.querySelectorAll("button")) button.ariaPressed = String(button.value === store.state.sign);
  say("sign-source", shown ? `A variant. Source: ${shown.source}` : "");
  if (!shown) return;
  say("sign-description", shown.sign.description);
  say("sign-mistake", "");
}

/** @param {Sign} sign */
function describe({ label, description, mistake, lookAlikes }) {
  say("sign-label", label);
  say("sign-description", description);
  say("sign-mistake", mistake && `Take care: ${mistake}`);
  const groups = lookAlikes.map(({ labels, hint }) =>
    make("p", {}, make("strong", {}, `Look-alikes: ${labels.join(", ")}. `), hint),
  );
  byId("look-alikes").replaceChildren(...groups);
}

// Every sign of the alphabet, to look at one by one.

import { byId, make, onKey, say } from "./dom.js";
import { act } from "./exercise.js";
import { onComposedLetter } from "./input-method.js";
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
      byId("variants").dataset.sign = "";
      say("alphabet-name", name);
      cards = signs.map((sign) => {
        // A click, unlike a change, also comes from the chosen one, which is then made again.
        const onclick = () => store.send({ showSign: sign.name });
        return { sign, radio: make("input", { type: "radio", name: "sign", onclick }), canvas: make("canvas", {}) };
      });
      const labels = cards.map(({ sign, radio, canvas }) => make("label", {}, radio, canvas, starred(sign)));
      byId("signs").replaceChildren(...labels);
      signs.forEach(({ section }, at) => {
        if (section && section !== signs[at - 1]?.section) labels[at]?.before(make("h3", {}, section));
      });
    },
  );
  store.watch(
    (state) => [state.sign, state.alphabet],
    () => {
      const shown = signNamed(store.state.alphabet.signs, store.state.sign);
      const card = cards.find(({ sign }) => sign.name === shown?.name);
      if (!card) return;
      card.radio.checked = true;
      card.radio.parentElement?.scrollIntoView({ block: "nearest", inline: "nearest" });
      describe(store, card.sign);
      showVariants(store, card.sign);
    },
  );
  const ownView = /** @type {HTMLInputElement} */ (byId("own-view"));
  ownView.onchange = () => store.send({ set: ["view", ownView.checked ? "signer" : "front"] });
  store.watch(
    (state) => state.settings.view,
    (view) => {
      ownView.checked = view === "signer";
    },
  );
  store.watch(lookOf, () => {
    needsPainting = true;
  });
  store.watch(
    (state) => [state.page, lookOf(state), !state.comparison],
    async () => {
      if (store.state.page !== "alphabet" || store.state.comparison || !needsPainting) return;
      needsPainting = false;
      const isDone = await portraits.paint(cards);
      needsPainting ||= !isDone;
    },
  );

  onKey((key) => {
    if (store.state.page !== "alphabet") throw new Error("no sign is on show");
    store.send({ typeSign: key });
  });
  onComposedLetter("letter", (letter) => store.send({ typeSign: letter }));
}

/** @param {Sign} sign */
function starred({ label, isOwn }) {
  return isOwn ? `${label}*` : label;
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
    const forms = [{ sign, name: sign.isOwn ? "teacher's" : "usual" }, ...sign.variants];
    row.replaceChildren(make("span", { className: "weak" }, "Ways to make it"), ...forms.map(button));
  }
  for (const button of row.querySelectorAll("button")) button.ariaPressed = String(button.value === store.state.sign);
  say("sign-source", shown ? `A variant. Source: ${shown.source}` : sign.source);
  if (!shown) return;
  say("sign-description", shown.sign.description);
  say("sign-mistake", "");
}

/**
 * @param {import("./store.js").Store} store
 * @param {Sign} sign
 */
function describe(store, sign) {
  const { name, description, mistake, lookAlikes } = sign;
  say("sign-label", starred(sign));
  say("sign-description", description);
  say("sign-mistake", mistake && `Take care: ${mistake}`);
  const groups = lookAlikes.map(({ names, hint }) => {
    const show = (/** @type {string} */ other) => {
      store.send({ showSign: other });
      // The buttons are made anew, so the focus goes to the one that leads back.
      byId("look-alikes")
        .querySelector(`button[value="${CSS.escape(name)}"]`)
        ?.closest("button")
        ?.focus({ preventScroll: true });
    };
    const others = names
      .filter((other) => other !== name)
      .map((other) => make("button", { type: "button", value: other, onclick: () => show(other) }, other));
    const practice = make(
      "button",
      { type: "button", onclick: () => act(store, { practiceSigns: names }) },
      "Practice this",
    );
    return make(
      "div",
      { className: "row" },
      make("b", {}, "Looks like"),
      ...others,
      practice,
      make("p", { className: "weak" }, hint),
    );
  });
  byId("look-alikes").replaceChildren(...groups);
}

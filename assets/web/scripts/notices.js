// Warnings at the top of the page.

import { byId, make } from "./dom.js";

/** @type {Map<string, {text: string, row: HTMLElement}>} */
const shown = new Map();

/**
 * Replaces what was last said on a topic. A notice that was dismissed comes back only if it changes.
 * @param {string} topic
 * @param {string[]} lines
 */
export function notify(topic, lines) {
  const text = lines.join(" ");
  if (shown.get(topic)?.text === text) return;
  shown.get(topic)?.row.remove();
  const dismiss = make("button", { onclick: () => row.remove() }, "×");
  dismiss.setAttribute("aria-label", "Dismiss");
  const row = make("div", {}, make("p", {}, text), dismiss);
  shown.set(topic, { text, row });
  if (text) byId("notices").append(row);
}

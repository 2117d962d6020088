// Keeps the hand and the field both in sight above an on-screen keyboard.

import { byId } from "./dom.js";

/** Lines of text in the height below which nothing is pinned. A keyboard leaves fewer, and so does enlarged text. */
const CRAMPED = 30;

export function followKeyboard() {
  const [view, root] = [visualViewport, document.documentElement];
  if (!view) return;
  const fit = () => {
    // Pinching the page also shrinks the view, but takes no room away.
    const room = Math.floor(view.height * view.scale);
    root.style.setProperty("--room", `${room}px`);
    const isCramped = room < CRAMPED * Number.parseFloat(getComputedStyle(root).fontSize);
    root.classList.toggle("cramped", isCramped);
    if (isCramped && view.scale < 1.01 && document.activeElement?.matches("#text, #answer")) {
      scrollBy(0, byId("stage").getBoundingClientRect().top - view.offsetTop);
    }
  };
  view.addEventListener("resize", fit);
  document.addEventListener("focusin", fit);
  // The header grows with the text. Changing the layout as it is measured would be a loop.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(byId("pages"));
  fit();
}

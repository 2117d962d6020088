// Keeps the hand and the field both in sight above an on-screen keyboard.

import { byId } from "./dom.js";

/** CSS pixels of height below which the page gives everything to those two. */
const CRAMPED = 480;

export function followKeyboard() {
  const [view, root] = [visualViewport, document.documentElement];
  if (!view) return;
  const fit = () => {
    // Pinching the page also shrinks the view, but takes no room away.
    const room = Math.floor(view.height * view.scale);
    root.style.setProperty("--room", `${room}px`);
    root.classList.toggle("cramped", room < CRAMPED);
    if (room < CRAMPED && view.scale < 1.01 && document.activeElement?.matches("#text, #answer")) {
      scrollBy(0, byId("stage").getBoundingClientRect().top - view.offsetTop);
    }
  };
  view.addEventListener("resize", fit);
  document.addEventListener("focusin", fit);
  fit();
}

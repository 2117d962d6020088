// Turns, moves and zooms the hand by touch, mouse and keys.

import { byId, onClick } from "./dom.js";

/** Pixels that a pointer may wander in a tap, or at the start of a scroll. */
const SLOP = 6;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {import("./store.js").Store} store
 * @param {import("./viewport.js").Viewport} viewport
 */
export function bindSteering(store, viewport) {
  const hand = byId("hand");
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let isDragging = false;

  /** @param {import("./types.js").Command} command */
  const steer = (command) => {
    store.send(command);
    viewport.handle();
  };
  const reset = () => store.send("resetCamera");

  hand.addEventListener("pointerdown", (event) => {
    hand.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    isDragging = pointers.size > 1;
  });
  hand.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  hand.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), { x: event.clientX, y: event.clientY }];
    if (!from) return;
    const mayScroll = event.pointerType === "touch" && getComputedStyle(hand).touchAction === "pan-y";
    const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
    isDragging ||= mayScroll ? across > Math.max(SLOP, down) : across + down > SLOP;
    if (!isDragging) return;
    pointers.set(event.pointerId, to);
    const [x, y] = [(to.x - from.x) / hand.clientHeight, (from.y - to.y) / hand.clientHeight];
    const other = [...pointers.values()].find((pointer) => pointer !== to);
    if (!other) return steer({ drag: { x, y, pans: event.shiftKey || event.buttons > 1 } });
    const apart = (/** @type {typeof to} */ point) => Math.hypot(point.x - other.x, point.y - other.y) + 1;
    steer({ zoom: apart(to) / apart(from) });
    steer({ drag: { x: x / 2, y: y / 2, pans: true } });
  });
  hand.addEventListener("contextmenu", (event) => event.preventDefault());
  hand.addEventListener("dblclick", reset);
  onClick("reset-view", () => {
    reset();
    hand.focus({ preventScroll: true });
  });

  // A plain wheel is left to scroll the page, or the course that the hand is in. A touchpad's pinch comes with Ctrl.
  const onWheel = (/** @type {WheelEvent} */ event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    steer({ zoom: Math.exp(Math.max(-0.2, Math.min(0.2, -event.deltaY / 100))) });
  };
  hand.addEventListener("wheel", onWheel, { passive: false });

  hand.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) steer({ nudge: { x: arrow[0], y: arrow[1], pans: event.shiftKey } });
    else if (event.key === "+" || event.key === "=") steer({ zoomSteps: 1 });
    else if (event.key === "-") steer({ zoomSteps: -1 });
    else if (event.key === "Home") reset();
    else return;
    event.preventDefault();
  });
}

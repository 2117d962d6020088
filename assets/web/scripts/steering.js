// Turns, moves and zooms the hand by touch, mouse and keys.

import { byId, onClick } from "./dom.js";

/** Heights of the frame that one press of an arrow key drags. */
const KEY_DRAG = 0.04;
const KEY_ZOOM = 1.1;
/** Pixels that a pointer may wander in a tap, or at the start of a scroll. */
const SLOP = 6;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {import("./settings.js").Settings} settings
 * @param {import("./theatre.js").Theatre} theatre
 */
export function bindSteering(settings, theatre) {
  const hand = byId("hand");
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let isDragging = false;

  /** @param {(choices: import("../engine/fingerspell.js").Choices) => void} move */
  const steer = (move) => {
    settings.change("camera", move);
    theatre.handle();
  };
  const reset = () => settings.set("camera", "");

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
    steer((choices) => {
      if (!other) return choices.drag(x, y, event.shiftKey || event.buttons > 1);
      const apart = (/** @type {typeof to} */ point) => Math.hypot(point.x - other.x, point.y - other.y) + 1;
      choices.zoom(apart(to) / apart(from));
      choices.drag(x / 2, y / 2, true);
    });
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
    steer((choices) => choices.zoom(Math.exp(Math.max(-0.2, Math.min(0.2, -event.deltaY / 100)))));
  };
  hand.addEventListener("wheel", onWheel, { passive: false });

  hand.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) steer((choices) => choices.drag(KEY_DRAG * arrow[0], KEY_DRAG * arrow[1], event.shiftKey));
    else if (event.key === "+" || event.key === "=") steer((choices) => choices.zoom(KEY_ZOOM));
    else if (event.key === "-") steer((choices) => choices.zoom(1 / KEY_ZOOM));
    else if (event.key === "Home") reset();
    else return;
    event.preventDefault();
  });
}

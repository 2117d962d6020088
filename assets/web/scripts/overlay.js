// The caption and the arrow, over the hand.

import { byId, make } from "./dom.js";

/** What the letter beside a caption takes, in ems. */
const LETTER_ROOM = 1.8;
/** An arrow's white edge, in its own widths. */
const EDGE = 0.8;

let shownCaption = "";
let shownArrow = "";

/**
 * @param {import("./types.js").Caption | null} caption
 * @param {number} width The stage's.
 */
export function showCaption(caption, width) {
  const key = JSON.stringify([caption, width]);
  if (key === shownCaption) return;
  shownCaption = key;
  const plate = byId("caption");
  plate.hidden = !caption;
  if (!caption) return plate.replaceChildren();
  // One run of text, so that letters stay joined on each side of the one that is lit.
  const [before, lit, after] = caption.parts;
  plate.replaceChildren(before, lit && make("span", { className: "lit" }, lit), after);
  plate.lang = caption.language ?? "";
  plate.dataset.letter = caption.letter;
  // The engine does not know the system's typeface, so a line that proves too wide is made smaller.
  const { em } = caption;
  plate.style.fontSize = `${em}px`;
  const needed = plate.offsetWidth + (caption.letter ? 2 * LETTER_ROOM * em : 0);
  plate.style.fontSize = `${em * Math.min(1, (width - em / 2) / needed)}px`;
}

/** @param {import("./types.js").Arrow | null} arrow */
export function showArrow(arrow) {
  const key = JSON.stringify(arrow);
  if (key === shownArrow) return;
  shownArrow = key;
  const width = arrow?.width ?? 0;
  for (const part of byId("arrow", SVGSVGElement).querySelectorAll("polyline, polygon")) {
    const [isShaft, edge] = [part.matches("polyline"), part.matches(".edge *") ? EDGE * width : 0];
    part.setAttribute("points", (isShaft ? arrow?.shaft : arrow?.head)?.join(" ") ?? "");
    part.setAttribute("stroke-width", String(edge + (isShaft ? width : 0)));
  }
}

/**
 * The same arrow, on a still picture.
 * @param {CanvasRenderingContext2D} context
 * @param {import("./types.js").Arrow} arrow
 */
export function paintArrow(context, { shaft, head, width }) {
  if (shaft.length === 0) return;
  const [line, point] = [new Path2D(`M${shaft.join(" ")}`), new Path2D(`M${head.join(" ")}Z`)];
  for (const part of byId("arrow", SVGSVGElement).children) {
    const [colour, edge] = [getComputedStyle(part).stroke, part.matches(".edge") ? EDGE * width : 0.01];
    Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineCap: "round", lineJoin: "round" });
    context.lineWidth = width + edge;
    context.stroke(line);
    context.lineWidth = edge;
    context.stroke(point);
    context.fill(point);
  }
}

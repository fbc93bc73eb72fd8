// How a body looks for each kind of verdict. Each differs in form as well as in colour.

import { CAPPED, CASTER, HIT, LEFT, RULED_OUT, UNEXAMINED } from "./data.js";
import { byId, element } from "./dom.js";
/** @import { FacingAndParts } from "./data.js" */

/** @type {[name: string, colour: string][]} By mark, as the pictures have them too. */
const MARKS = JSON.parse(byId("marks", HTMLScriptElement).text);
export const MARK_NAMES = MARKS.map(([name]) => name);
export const MARK_COLOURS = MARKS.map(([, colour]) => colour);

/** Pixels. A smaller body is drawn this large, so that it can be seen and pointed at. */
export const MIN_RADIUS = 3.5;

/**
 * Sets the pen for any number of `paintMark`s of one kind.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} mark
 */
export function setMarkStyle(pen, mark) {
  pen.fillStyle = pen.strokeStyle = MARK_COLOURS[mark];
  pen.lineWidth = 1.4;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} mark
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function paintMark(pen, mark, x, y, radius) {
  if (mark === UNEXAMINED && radius < 2.5) return pen.fillRect(x - 1.5, y - 1.5, 3, 3);
  const size = mark === UNEXAMINED ? radius : Math.max(radius, MIN_RADIUS);
  pen.beginPath();
  pen.arc(x, y, size, 0, 2 * Math.PI);
  if (mark === HIT || mark === UNEXAMINED) return pen.fill();
  const slant = size * Math.SQRT1_2;
  if (mark === RULED_OUT) {
    pen.moveTo(x - slant, y + slant);
    pen.lineTo(x + slant, y - slant);
  }
  if (mark === LEFT) {
    pen.moveTo(x - size, y);
    pen.lineTo(x + size, y);
  }
  pen.stroke();
  if (mark !== CAPPED && mark !== CASTER) return;
  pen.beginPath();
  if (mark === CAPPED) pen.arc(x, y, size, 0, Math.PI);
  if (mark === CASTER) pen.arc(x, y, size / 2, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * A body's further discs, and a point on its edge where it faces.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} mark
 * @param {ArrayLike<number>} spot Its column, row and radius.
 * @param {FacingAndParts} build
 * @param {number} scale Pixels a unit.
 */
export function paintFacingAndParts(pen, mark, spot, { facing, parts }, scale) {
  const [x, y, radius] = [spot[0], spot[1], Math.max(spot[2], MIN_RADIUS)];
  for (const [right, up, size] of parts) {
    pen.beginPath();
    pen.arc(x + right * scale, y - up * scale, Math.max(size * scale, 1), 0, 2 * Math.PI);
    if (mark === HIT || mark === UNEXAMINED) pen.fill();
    else pen.stroke();
  }
  if (spot[2] < MIN_RADIUS) return;
  const size = Math.min(Math.max(radius / 2, 3), 8);
  pen.save();
  pen.transform(facing[0], -facing[1], facing[1], facing[0], x, y);
  pen.beginPath();
  pen.moveTo(radius - size / 6, 0.8 * size);
  pen.lineTo(radius + size, 0);
  pen.lineTo(radius - size / 6, -0.8 * size);
  pen.fill();
  pen.restore();
}

/** By mark, as CSS. A list would be slow to build with a canvas in each row. */
const MARK_IMAGES = MARK_NAMES.map((_, mark) => {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = 28;
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.scale(2, 2);
    setMarkStyle(pen, mark);
    paintMark(pen, mark, 7, 7, mark === UNEXAMINED ? 3 : 5.5);
  }
  return `url(${canvas.toDataURL()})`;
});

/**
 * A mark for use in text.
 * @param {number} mark
 */
export function markIcon(mark) {
  const icon = element("span", "icon");
  icon.style.backgroundImage = MARK_IMAGES[mark];
  return icon;
}

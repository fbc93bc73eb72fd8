// Paints casts: the ground that each covers, and its shape at the present time.

import { replay, waypointAt } from "./data.js";
/** @import { Camera } from "./camera.js" */
/** @import { Cast, Flight } from "./data.js" */

/** A shape glows this long after its end, or an instant one would never be seen in play. */
export const AFTERGLOW_MS = 300;

/** @type {Map<string, Path2D>} */
const parsedPaths = new Map();

/** Without this, a host that makes new data on every drag would fill the memory. */
export function forgetPaths() {
  parsedPaths.clear();
}

/**
 * A path in pixels. The path is transformed rather than the canvas, so that lines keep their width.
 * @param {string} text
 * @param {DOMMatrix} frame
 */
function transformedPath(text, frame) {
  const parsed = parsedPaths.get(text) ?? new Path2D(text);
  parsedPaths.set(text, parsed);
  const path = new Path2D();
  path.addPath(parsed, frame);
  return path;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} path
 * @param {number} fill Opacity.
 * @param {number} stroke Opacity.
 */
function fillAndStroke(pen, path, fill, stroke) {
  pen.globalAlpha = fill;
  if (fill > 0) pen.fill(path);
  pen.globalAlpha = stroke;
  if (stroke > 0) pen.stroke(path);
}

const ARROWHEAD = "M9 0L-4 5L-1 0L-4 -5Z";
const SPARK = "M6 0L0 6L-6 0L0 -6Z";
const BURST = "M8 0L3 1L6 6L1 3L0 8L-1 3L-6 6L-3 1L-8 0L-3 -1L-6 -6L-1 -3L0 -8L1 -3L6 -6L3 -1Z";

/** @typedef {"chosen" | "one of all" | "background"} Role */

/**
 * From the frame of a cast or a flight to pixels.
 * @param {Camera} camera
 * @param {{origin: [number, number], facing: [number, number]}} frame
 */
function toPixels(camera, { origin, facing }) {
  const [cos, sin] = facing.map((part) => part * camera.scale);
  return new DOMMatrix([cos, -sin, -sin, -cos, camera.column(origin[0]), camera.row(origin[1])]);
}

/** @type {(symbol: string, column: number, row: number) => Path2D} */
const symbolAt = (symbol, column, row) => transformedPath(symbol, new DOMMatrix().translate(column, row));

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Cast} cast
 * @param {number} time
 * @param {Role} role
 */
export function paintCast(pen, camera, cast, time, role) {
  if (role !== "chosen" && time < cast.start) return;
  if (role === "background" && time >= cast.end + AFTERGLOW_MS) return;
  pen.save();
  pen.lineJoin = pen.lineCap = "round";
  for (const flight of cast.flights) {
    // A cast's own shape is drawn during its wind-up. A skill that it starts is drawn only once launched.
    const isShown = role === "chosen" || flight === cast.flights[0] || time >= flight.track[0][0];
    if (isShown) paintFlight(pen, camera, flight, time, role);
  }
  if (role === "chosen") {
    pen.fillStyle = replay.skills[cast.skill].colour;
    fillAndStroke(pen, transformedPath(ARROWHEAD, toPixels(camera, cast).scale(1 / camera.scale)), 1, 0);
  }
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Flight} flight
 * @param {number} time
 * @param {Role} role
 */
function paintFlight(pen, camera, flight, time, role) {
  const { colour, motion } = replay.skills[flight.skill];
  const { track } = flight;
  const strength = role === "background" ? 0.22 : 1;
  const hasLaunched = time >= track[0][0];
  const fading = Math.min(Math.max(1 - (time - flight.end) / AFTERGLOW_MS, 0), 1);
  const glow = role === "chosen" ? Math.max(fading, 0.6) : fading * strength;
  const frame = toPixels(camera, flight);
  pen.fillStyle = pen.strokeStyle = colour;
  // Lines no wider than a pixel are much quicker to paint, which matters with hundreds of casts.
  const isBold = role === "chosen" || replay.casts.length <= 50;
  pen.lineWidth = isBold ? 1.25 : 1 / devicePixelRatio;
  pen.setLineDash(hasLaunched ? [] : [5, 5]);

  // A moving shape's footprint is made of overlapping pieces, so its edges are not stroked.
  const travels = track.some(([, x, y]) => x !== 0 || y !== 0);
  const keepsPose = track.every(([, , , turn, scale, , outline]) => turn === 0 && scale === 1 && outline === track[0][6]);
  const hasEdge = motion === "pulse" || (!travels && keepsPose && motion !== "widen");
  const ground = transformedPath(replay.paths[flight.footprint], frame);
  fillAndStroke(pen, ground, (hasLaunched ? 0.13 : 0.05) * strength, hasEdge ? 0.75 * strength : 0);
  if (travels && motion !== "pulse") fillAndStroke(pen, trackPath(flight, frame), 0, 0.75 * strength);
  if (!hasLaunched) return;
  if (isBold) pen.lineWidth = 2;
  if (glow > 0) paintShape(pen, flight, frame, time, glow);
  if (isBold) pen.lineWidth = 2;
  paintHops(pen, camera, flight, time, strength);
  for (const [when, x, y] of flight.impacts) {
    if (when <= time) fillAndStroke(pen, symbolAt(BURST, camera.column(x), camera.row(y)), strength, 0);
  }
}

/**
 * @param {Flight} flight
 * @param {DOMMatrix} frame
 */
function trackPath({ track }, frame) {
  const [line, path] = [new Path2D(), new Path2D()];
  for (const [, x, y] of track) line.lineTo(x, y);
  path.addPath(line, frame);
  return path;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Flight} flight
 * @param {DOMMatrix} frame
 * @param {number} time
 * @param {number} glow
 */
function paintShape(pen, { skill, track, centre }, frame, time, glow) {
  const { motion } = replay.skills[skill];
  const [, x, y, turn, scale, radius, outline] = waypointAt(track, time);
  const here = frame.translate(x, y).rotate((turn * 180) / Math.PI).scale(scale);
  if (motion === "locked" || motion === "lob") return fillAndStroke(pen, symbolAt(SPARK, here.e, here.f), glow, 0);
  const path = transformedPath(replay.paths[outline], centre ? here.translate(...centre).scale(radius) : here);
  if (motion === "front") pen.lineWidth *= 1.75;
  const fill = { front: 0, pulse: 0.12, aura: 0.12, widen: 0.3, travel: 0.4, swing: 0.4 }[motion];
  fillAndStroke(pen, path, fill * glow, glow);
}

/**
 * The hops that have landed, and one that is on its way as far as it has come.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Flight} flight
 * @param {number} time
 * @param {number} strength
 */
function paintHops(pen, camera, { hops }, time, strength) {
  const lines = new Path2D();
  for (const [leaves, lands, x0, y0, x1, y1] of hops) {
    if (leaves > time) break;
    const share = time < lands ? (time - leaves) / (lands - leaves) : 1;
    const [column, row] = [camera.column(x0 + (x1 - x0) * share), camera.row(y0 + (y1 - y0) * share)];
    lines.moveTo(camera.column(x0), camera.row(y0));
    lines.lineTo(column, row);
    if (share < 1) fillAndStroke(pen, symbolAt(SPARK, column, row), strength, 0);
  }
  if (hops.length > 0) fillAndStroke(pen, lines, 0, 0.9 * strength);
}

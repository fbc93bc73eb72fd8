// Paints casts: the ground that each covers, and its shape at the present time.

import { recording, waypointAt } from "./data.js";
/** @import { Camera } from "./camera.js" */
/** @import { Cast } from "./data.js" */

/** A shape glows this long after its end, or an instant one would never be seen in play. */
export const AFTERGLOW_MS = 300;

/** @type {Map<string, Path2D>} */
const parsedPaths = new Map();

/** Without this, a host that makes new data on every drag would fill the memory. */
export function forgetPaths() {
  parsedPaths.clear();
}

/**
 * A path in pixels. It is moved here, not by the pen, so that lines keep their width.
 * @param {string} text
 * @param {DOMMatrix} frame
 */
function placed(text, frame) {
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
function ink(pen, path, fill, stroke) {
  pen.globalAlpha = fill;
  if (fill > 0) pen.fill(path);
  pen.globalAlpha = stroke;
  if (stroke > 0) pen.stroke(path);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Cast} cast
 * @param {number} time
 * @param {"chosen" | "one of all" | "background"} role
 */
export function paintCast(pen, camera, cast, time, role) {
  const skill = recording.skills[cast.skill];
  const strength = role === "background" ? 0.22 : 1;
  const stays = skill.motion === "still" || skill.motion === "expand";
  const hasLaunched = time >= cast.launch;
  const fading = Math.min(Math.max(1 - (time - cast.end) / AFTERGLOW_MS, 0), 1);
  const glow = role === "chosen" ? 1 : fading * strength;
  if (role !== "chosen" && time < cast.start) return;
  if (role === "background" && glow === 0) return;

  const [cos, sin] = cast.facing.map((part) => part * camera.scale);
  const [column, row] = [camera.column(cast.origin[0]), camera.row(cast.origin[1])];
  const frame = new DOMMatrix([cos, -sin, -sin, -cos, column, row]);
  pen.save();
  pen.fillStyle = pen.strokeStyle = skill.colour;
  pen.lineJoin = pen.lineCap = "round";
  // Lines no wider than a pixel are much quicker to paint, which tells with hundreds of casts.
  const isBold = role === "chosen" || recording.casts.length <= 50;
  pen.lineWidth = isBold ? 1.25 : 1 / devicePixelRatio;
  pen.setLineDash(hasLaunched ? [] : [5, 5]);
  const ground = placed(recording.paths[cast.footprint], frame);
  ink(pen, ground, (hasLaunched ? 0.13 : 0.05) * strength, stays ? 0.75 * strength : 0);
  if (!stays) ink(pen, trackPath(cast, frame), 0, 0.75 * strength);
  if (isBold) pen.lineWidth = 2;
  if (hasLaunched && glow > 0) paintShape(pen, cast, frame, time, glow);

  const hops = new Path2D();
  for (const [when, x0, y0, x1, y1] of cast.hops) {
    if (when > time) break;
    hops.moveTo(camera.column(x0), camera.row(y0));
    hops.lineTo(camera.column(x1), camera.row(y1));
  }
  ink(pen, hops, 0, 0.9 * strength);
  if (role === "chosen") {
    ink(pen, placed("M9 0L-4 5L-1 0L-4 -5Z", frame.scale(1 / camera.scale)), 1, 0);
  }
  pen.restore();
}

/**
 * @param {Cast} cast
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
 * @param {Cast} cast
 * @param {DOMMatrix} frame
 * @param {number} time
 * @param {number} glow
 */
function paintShape(pen, cast, frame, time, glow) {
  const { motion, front } = recording.skills[cast.skill];
  const [, x, y, radius] = waypointAt(cast.track, time);
  const here = frame.translate(x, y);
  if (front) {
    const path = placed(front.path, here.translate(...front.centre).scale(radius));
    if (motion === "expand") pen.lineWidth *= 1.75;
    ink(pen, path, motion === "expand" ? 0 : 0.3 * glow, glow);
  } else if (motion === "locked") {
    const { e: column, f: row } = here;
    const spark = new DOMMatrix().translate(column, row);
    ink(pen, placed("M6 0L0 6L-6 0L0 -6Z", spark), glow, 0);
  } else {
    const fill = motion === "still" ? 0.12 : 0.4;
    ink(pen, placed(recording.paths[cast.outline], here), fill * glow, glow);
  }
}

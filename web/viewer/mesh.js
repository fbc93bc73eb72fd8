// Paints a mesh from above: the ground in shades by its depth, and lines where it passes the eye's level.
// `geometry/slice.rs` of `hitmask-replay` cuts it in the same way for the picture.

import { Camera } from "./camera.js";
/** @import { Level, Mesh } from "./data.js" */

/** One for each of a level's `tops`. */
export const GROUND_COLOURS = ["#151b26", "#19212f", "#1f293a", "#29364b"];
export const ABOVE_COLOUR = "#221f20";
export const CUT_COLOUR = "#aebbd3";
/** Ground that takes longer to paint is only stretched while the camera moves, until it has rested. */
const [SLOW_GROUND_MS, CAMERA_REST_MS] = [20, 150];

/**
 * Adds the point at which an edge passes through an elevation, if it does. An end at that elevation is below it.
 * @param {number[]} points Pairs of x and y.
 * @param {number[]} a
 * @param {number[]} b
 * @param {number} level
 */
function addCrossing(points, a, b, level) {
  if (a[2] <= level === b[2] <= level) return;
  const share = (level - a[2]) / (b[2] - a[2]);
  points.push(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share);
}

/**
 * The part of a triangle that is above `bottom` and not above `top`, as pairs of x and y.
 * @param {number[][]} corners
 * @param {number} bottom
 * @param {number} top
 */
function pieceBetween(corners, bottom, top) {
  /** @type {number[]} */
  const piece = [];
  for (let corner = 0; corner < 3; corner++) {
    const [from, to] = [corners[corner], corners[(corner + 1) % 3]];
    if (bottom < from[2] && from[2] <= top) piece.push(from[0], from[1]);
    addCrossing(piece, from, to, from[2] < to[2] ? bottom : top);
    addCrossing(piece, from, to, from[2] < to[2] ? top : bottom);
  }
  return piece;
}

/**
 * @param {Mesh} mesh
 * @param {Level} level
 */
function sliceMesh({ vertices, faces }, { tops }) {
  const eye = tops[tops.length - 1];
  /** @type {(colour: string, bottom: number, top: number) => {colour: string, bottom: number, top: number, pieces: number[][]}} */
  const shade = (colour, bottom, top) => ({ colour, bottom, top, pieces: [] });
  // What is above comes first, so that it shows only where there is no ground to hide.
  const shades = [shade(ABOVE_COLOUR, eye, Infinity), ...tops.map((top, at) => shade(GROUND_COLOURS[at], tops[at - 1] ?? -Infinity, top))];
  const cuts = [];
  for (const face of faces) {
    const [a, b, c] = [vertices[face[0]], vertices[face[1]], vertices[face[2]]];
    const [low, high] = [Math.min(a[2], b[2], c[2]), Math.max(a[2], b[2], c[2])];
    const area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    for (const { bottom, top, pieces } of shades) {
      // All turn the same way, or those that overlap would cancel.
      if (area !== 0 && bottom < high && low <= top) pieces.push(pieceBetween(area > 0 ? [a, b, c] : [a, c, b], bottom, top));
    }
    if (eye < low || high <= eye) continue;
    /** @type {number[]} */
    const ends = [];
    for (const [from, to] of [[a, b], [b, c], [c, a]]) addCrossing(ends, from, to, eye);
    cuts.push(ends);
  }
  return { shades, cuts };
}

/**
 * A path along those of some lines that may be in sight, in pixels.
 * @param {number[][]} lines Each is pairs of x and y.
 * @param {Camera} camera
 */
function pathInSight(lines, camera) {
  const path = new Path2D();
  const [[left, top], [right, bottom]] = [camera.world(0, 0), camera.world(camera.width, camera.height)];
  for (const line of lines) {
    // A bit for each side of the view that all points lie beyond.
    let sides = 15;
    for (let at = 0; at < line.length; at += 2) {
      sides &= (line[at] < left ? 1 : line[at] > right ? 2 : 0) | (line[at + 1] < bottom ? 4 : line[at + 1] > top ? 8 : 0);
    }
    if (sides !== 0) continue;
    path.moveTo(camera.column(line[0]), camera.row(line[1]));
    for (let at = 2; at < line.length; at += 2) path.lineTo(camera.column(line[at]), camera.row(line[at + 1]));
  }
  return path;
}

/** A mesh at one level. It keeps its ground as an image, so that playing costs no more than without it. */
export class MeshSlice {
  #image = document.createElement("canvas");
  /** The camera that the image was painted for. @type {Camera | null} */
  #painted = null;
  #isSlow = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #restTimer;
  /** The view that the timer waits on. */
  #awaited = "";
  #slice;
  #mesh;
  #tops;

  /**
   * @param {Mesh} mesh
   * @param {Level} level
   */
  constructor(mesh, level) {
    this.#slice = sliceMesh(mesh, level);
    this.#mesh = mesh;
    this.#tops = level.tops.join();
  }

  /**
   * @param {Mesh} mesh
   * @param {Level} level
   */
  isOf(mesh, level) {
    return mesh === this.#mesh && level.tops.join() === this.#tops;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {() => void} repaint Is called once a sharp image has replaced a stretched one.
   */
  paintGround(pen, camera, repaint) {
    const view = JSON.stringify(camera);
    if (!this.#painted || (!this.#isSlow && view !== JSON.stringify(this.#painted))) this.#painted = this.#paintImage(camera);
    if (view !== this.#awaited) {
      this.#awaited = view;
      clearTimeout(this.#restTimer);
      const sharpen = () => {
        this.#painted = this.#paintImage(camera);
        repaint();
      };
      if (view !== JSON.stringify(this.#painted)) this.#restTimer = setTimeout(sharpen, CAMERA_REST_MS);
    }
    const { width, height, scale } = this.#painted;
    const [[x, y], stretch] = [this.#painted.world(0, 0), camera.scale / scale];
    pen.drawImage(this.#image, camera.column(x), camera.row(y), width * stretch, height * stretch);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  paintCuts(pen, camera) {
    const { cuts } = this.#slice;
    // Wide lines are slow to paint by the thousand.
    const areFew = cuts.length <= 2000;
    pen.save();
    pen.strokeStyle = CUT_COLOUR;
    pen.lineCap = areFew ? "round" : "butt";
    pen.lineWidth = areFew ? 2 : 1 / devicePixelRatio;
    pen.stroke(pathInSight(cuts, camera));
    pen.restore();
  }

  /** @param {Camera} camera */
  #paintImage(camera) {
    const [image, started] = [this.#image, performance.now()];
    [image.width, image.height] = [camera.width, camera.height].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
    const pen = /** @type {CanvasRenderingContext2D} */ (image.getContext("2d", { willReadFrequently: true }));
    pen.scale(devicePixelRatio, devicePixelRatio);
    for (const { colour, pieces } of this.#slice.shades) {
      // One path leaves no seams between its pieces.
      pen.fillStyle = colour;
      pen.fill(pathInSight(pieces, camera));
    }
    // A canvas puts its work off until it is read.
    pen.getImageData(0, 0, 1, 1);
    this.#isSlow = performance.now() - started > SLOW_GROUND_MS;
    return Object.assign(new Camera(), camera);
  }
}

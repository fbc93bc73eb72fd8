// What can be taken hold of on the map: where it is on the screen, and how it is drawn.

import { replay, stateAt } from "../viewer/data.js";
/** @import { Handle, Point, Thing } from "./scene.js" */
/** @import { Stage } from "./stage.js" */

/** @typedef {{thing: Thing, at: Point, handle?: undefined} | {handle: Handle, at: Point, thing?: undefined}} Grip */

/** With more, only the chosen cast and the selected wall have grips, or they would hide the picture. */
const MOST_WITH_GRIPS = 40;
const [CASTER_INK, HANDLE_INK, GROUND_INK] = ["#5fe0b7", "#ffffff", "#10141c"];

/**
 * @param {Stage} stage
 * @param {ArrayLike<number>} point
 * @returns {Point}
 */
export function onScreen({ viewer: { camera } }, point) {
  return [camera.column(point[0]), camera.row(point[1])];
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function pixelsApart(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * Where a thing is in the world, at the time that is shown.
 * @param {Stage} stage
 * @param {Thing} thing
 * @returns {Point | undefined}
 */
export function placeOf(stage, thing) {
  const { casts, walls } = stage.picture;
  if (thing.kind === "wall") return walls.at(thing.row)?.[thing.end ?? 0];
  if (thing.kind !== "body") return casts.at(thing.row)?.[thing.kind === "aim" ? "aim" : "at"];
  const body = stage.bodyOf(thing.id);
  const state = body >= 0 && stateAt(replay.bodies[body], stage.viewer.map.time);
  return state ? [state[0], state[1]] : undefined;
}

/**
 * The chosen cast's come first.
 * @param {Stage} stage
 * @param {Thing | null} selection
 * @returns {Grip[]}
 */
export function gripsOf(stage, selection) {
  const { casts, cast, walls, handles } = stage.picture;
  /** @type {Grip[]} */
  const grips = [];
  if (cast !== null) {
    const { at, aim } = casts[cast];
    grips.push({ thing: { kind: "caster", row: cast }, at }, { thing: { kind: "aim", row: cast }, at: aim });
    const isClear = (/** @type {Handle} */ handle) => pixelsApart(onScreen(stage, handle.at), onScreen(stage, at)) > 16;
    grips.push(...handles.filter(isClear).map((handle) => ({ handle, at: handle.at })));
  }
  casts.forEach(({ at }, row) => {
    if (row !== cast && casts.length <= MOST_WITH_GRIPS) grips.push({ thing: { kind: "caster", row }, at });
  });
  walls.forEach((ends, row) => {
    if (walls.length > MOST_WITH_GRIPS && !(selection?.kind === "wall" && selection.row === row)) return;
    grips.push(...ends.map((at, end) => /** @type {Grip} */ ({ thing: { kind: "wall", row, end }, at })));
  });
  return grips;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Stage} stage
 * @param {[Point, Point]} ends
 */
function traceLine(pen, stage, [from, to]) {
  pen.beginPath();
  pen.moveTo(...onScreen(stage, from));
  pen.lineTo(...onScreen(stage, to));
}

/**
 * The row of the wall that is drawn within `reach` of a pixel, or -1.
 * @param {CanvasRenderingContext2D} pen One without a transform.
 * @param {Stage} stage
 * @param {Point} pixel
 * @param {number} reach
 */
export function wallAt(pen, stage, pixel, reach) {
  pen.lineWidth = 2 * reach;
  return stage.picture.walls.findIndex((ends) => {
    const [a, b] = ends.map((end) => onScreen(stage, end));
    if (pixelsApart(a, pixel) > pixelsApart(a, b) + reach) return false;
    traceLine(pen, stage, ends);
    return pen.isPointInStroke(...pixel);
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Stage} stage
 * @param {Thing | null} selection
 */
export function paintGrips(pen, stage, selection) {
  const { casts, cast, walls } = stage.picture;
  pen.lineCap = pen.lineJoin = "round";
  pen.font = "600 11px system-ui, sans-serif";
  if (cast !== null) {
    Object.assign(pen, { strokeStyle: `${CASTER_INK}70`, lineWidth: 1 });
    pen.setLineDash([2, 5]);
    traceLine(pen, stage, [casts[cast].at, casts[cast].aim]);
    pen.stroke();
    pen.setLineDash([]);
  }
  const wall = selection?.kind === "wall" && selection.end === null ? walls.at(selection.row) : undefined;
  const selected = selection && !wall && placeOf(stage, selection);
  Object.assign(pen, { strokeStyle: "#ffffff40", lineWidth: wall ? 14 : 6 });
  if (wall) traceLine(pen, stage, wall);
  else if (selected) traceRing(pen, onScreen(stage, selected), 19);
  if (wall || selected) pen.stroke();

  for (const { thing, handle, at } of gripsOf(stage, selection).reverse()) {
    const pixel = onScreen(stage, at);
    Object.assign(pen, { strokeStyle: CASTER_INK, fillStyle: `${CASTER_INK}30`, lineWidth: 2 });
    if (handle) paintHandle(pen, pixel, handle);
    else if (thing.kind === "wall") paintKnob(pen, pixel, 3.5, "#c9d3e6");
    else if (thing.kind === "aim") paintAim(pen, pixel, casts[thing.row].hasAim);
    else {
      traceRing(pen, pixel, 13);
      pen.fill();
      pen.stroke();
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} pixel
 * @param {number} radius
 */
function traceRing(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} pixel
 * @param {number} half
 * @param {string} colour
 */
function paintKnob(pen, [x, y], half, colour) {
  Object.assign(pen, { strokeStyle: GROUND_INK, fillStyle: colour, lineWidth: 3 });
  pen.beginPath();
  pen.roundRect(x - half, y - half, 2 * half, 2 * half, 2);
  pen.stroke();
  pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} pixel
 * @param {Handle} handle
 */
function paintHandle(pen, [x, y], { key, value }) {
  paintKnob(pen, [x, y], 5.5, HANDLE_INK);
  pen.lineWidth = 4;
  pen.strokeText(`${key} ${value}`, x + 11, y - 7);
  pen.fillText(`${key} ${value}`, x + 11, y - 7);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} pixel
 * @param {boolean} isSet Otherwise the cast only faces this way.
 */
function paintAim(pen, [x, y], isSet) {
  pen.globalAlpha = isSet ? 1 : 0.5;
  traceRing(pen, [x, y], 9);
  pen.fill();
  for (const [across, up] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
    pen.moveTo(x + 4 * across, y + 4 * up);
    pen.lineTo(x + 14 * across, y + 14 * up);
  }
  pen.stroke();
  pen.globalAlpha = 1;
}

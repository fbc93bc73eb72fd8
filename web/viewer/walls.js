// Paints walls and doors, and the lines of sight that they cut.

import { blockerOf, isClosedAt, replay } from "./data.js";
/** @import { Camera } from "./camera.js" */
/** @import { Finding, Wall } from "./data.js" */

/** In the order in which they are painted. */
export const WALL_STYLES = [
  { name: "open door", colour: "#e0a45880", dash: [2, 6] },
  { name: "wall with a top or bottom", colour: "#7c889e", dash: [] },
  { name: "wall", colour: "#d5dcea", dash: [] },
  { name: "door", colour: "#e0a458", dash: [] },
];
export const NO_SIGHT_COLOUR = "#ff6b81";

/**
 * An index into WALL_STYLES.
 * @param {Wall} wall
 * @param {boolean} stands
 */
export function styleOfWall({ span, isPartial }, stands) {
  if (span) return stands ? 3 : 0;
  return isPartial ? 1 : 2;
}

/**
 * @param {CanvasPath} path
 * @param {Camera} camera
 * @param {number[]} ends
 */
function addLine(path, camera, [x0, y0, x1, y1]) {
  path.moveTo(camera.column(x0), camera.row(y0));
  path.lineTo(camera.column(x1), camera.row(y1));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {number} time
 */
export function paintWalls(pen, camera, time) {
  const paths = WALL_STYLES.map(() => new Path2D());
  let inSight = 0;
  for (const wall of replay.walls) {
    const [x0, y0, x1, y1] = wall.ends;
    if (!camera.sees([Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)])) continue;
    addLine(paths[styleOfWall(wall, isClosedAt(wall, time))], camera, wall.ends);
    inSight++;
  }
  pen.save();
  const areFew = inSight <= 400;
  pen.lineCap = areFew ? "round" : "butt";
  WALL_STYLES.forEach(({ colour, dash }, style) => {
    pen.strokeStyle = colour;
    pen.lineWidth = areFew ? 3.5 - dash.length * 0.75 : 1 / devicePixelRatio;
    pen.setLineDash(dash);
    pen.stroke(paths[style]);
  });
  pen.restore();
}

/**
 * The line to a body that a wall hid, if one did. In bold, it marks that wall or triangle too.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Finding} finding
 * @param {boolean} isBold
 */
export function paintSightline(pen, camera, [body, , , , details], isBold) {
  if (!details?.hidden) return;
  const [wall, ...from] = details.hidden;
  const [x, y] = details.at ?? replay.bodies[body].states[0];
  pen.save();
  pen.strokeStyle = NO_SIGHT_COLOUR;
  pen.lineCap = "round";
  if (isBold) {
    const corners = blockerOf(wall)?.corners;
    pen.lineWidth = corners ? 3 : 5;
    pen.lineJoin = "round";
    pen.beginPath();
    if (corners) {
      for (const corner of corners) pen.lineTo(camera.column(corner[0]), camera.row(corner[1]));
      pen.closePath();
      pen.fillStyle = `${NO_SIGHT_COLOUR}33`;
      pen.fill();
    } else addLine(pen, camera, replay.walls[wall].ends);
    pen.stroke();
  }
  pen.lineWidth = isBold ? 2 : 1.25;
  pen.setLineDash(isBold ? [] : [2, 4]);
  pen.beginPath();
  addLine(pen, camera, [...from, x, y]);
  pen.stroke();
  pen.restore();
}

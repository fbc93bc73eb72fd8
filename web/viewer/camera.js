// Which part of the world the canvas shows. The second axis points up.

/** @import { Bounds } from "./data.js" */

export class Camera {
  x = 0;
  y = 0;
  /** Pixels a unit. */
  scale = 1;
  width = 1;
  height = 1;

  /** @param {number} x */
  column(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} y */
  row(y) {
    return (this.y - y) * this.scale + this.height / 2;
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  world(column, row) {
    const { x, y, width, height, scale } = this;
    return [x + (column - width / 2) / scale, y - (row - height / 2) / scale];
  }

  /** @param {Bounds} bounds */
  frame([left, bottom, right, top]) {
    this.x = (left + right) / 2;
    this.y = (bottom + top) / 2;
    const fit = Math.min(this.width / (right - left), this.height / (top - bottom));
    this.scale = Number.isFinite(fit) && fit > 0 ? 0.72 * fit : 40;
  }

  /** @param {Bounds} bounds */
  sees([left, bottom, right, top]) {
    const isAcross = this.column(right) >= 0 && this.column(left) <= this.width;
    return isAcross && this.row(bottom) >= 0 && this.row(top) <= this.height;
  }

  /**
   * @param {number} columns
   * @param {number} rows
   */
  pan(columns, rows) {
    this.x -= columns / this.scale;
    this.y += rows / this.scale;
  }

  /**
   * Zooms about a pixel, which keeps its place in the world.
   * @param {number} factor
   */
  zoom(factor, column = this.width / 2, row = this.height / 2) {
    const [x, y] = this.world(column, row);
    this.scale = Math.min(Math.max(this.scale * factor, 1e-8), 1e6);
    this.pan(column - this.column(x), row - this.row(y));
  }
}

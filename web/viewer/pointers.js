// Turns the mouse and fingers on the map into what they mean.

/**
 * What a host does with a pointer that it has taken.
 * @typedef {object} Drag
 * @property {(column: number, row: number) => void} move
 * @property {() => void} drop
 */
/**
 * Places are in pixels of the canvas.
 * @typedef {object} Gestures
 * @property {(column: number, row: number, event: PointerEvent) => Drag | null | undefined} grab
 * @property {(columns: number, rows: number) => void} pan
 * @property {(factor: number, column: number, row: number) => void} zoom
 * @property {(column: number, row: number) => void} point
 * @property {(column: number, row: number) => void} press
 * @property {() => void} leave
 */

/** Pixels. A finger that taps also moves a little. */
const TAP_SLACK = 5;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Gestures} gestures
 */
export function listenToPointers(canvas, { grab, pan, zoom, point, press, leave }) {
  /** Where each pointer that is down last was. @type {Map<number, [number, number]>} */
  const grips = new Map();
  /** The pointers that the host has taken. @type {Map<number, Drag>} */
  const drags = new Map();
  let isDragging = false;

  canvas.addEventListener("pointerdown", (event) => {
    const { pointerId, offsetX, offsetY } = event;
    canvas.setPointerCapture(pointerId);
    const drag = grips.size + drags.size === 0 && grab(offsetX, offsetY, event);
    if (drag) return void drags.set(pointerId, drag);
    grips.set(pointerId, [offsetX, offsetY]);
    isDragging = grips.size > 1;
    if (!isDragging) press(offsetX, offsetY);
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    grips.delete(pointerId);
    drags.get(pointerId)?.drop();
    drags.delete(pointerId);
  });
  canvas.addEventListener("pointermove", ({ pointerId, offsetX, offsetY }) => {
    const [drag, grip] = [drags.get(pointerId), grips.get(pointerId)];
    if (drag) return drag.move(offsetX, offsetY);
    if (!grip) return point(offsetX, offsetY);
    isDragging ||= Math.hypot(offsetX - grip[0], offsetY - grip[1]) > TAP_SLACK;
    if (!isDragging) return;
    const before = middleAndSpread([...grips.values()]);
    grips.set(pointerId, [offsetX, offsetY]);
    const { column, row, spread } = middleAndSpread([...grips.values()]);
    pan(column - before.column, row - before.row);
    if (spread > 0 && before.spread > 0) zoom(spread / before.spread, column, row);
  });
  canvas.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse") leave();
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      zoom(2 ** (-pixels / 400), event.offsetX, event.offsetY);
    },
    { passive: false },
  );
}

/** @param {[number, number][]} places One, or the two of a pinch. */
function middleAndSpread([[x0, y0], [x1, y1] = [x0, y0]]) {
  return { column: (x0 + x1) / 2, row: (y0 + y1) / 2, spread: Math.hypot(x1 - x0, y1 - y0) };
}

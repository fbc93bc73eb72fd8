// Turns the mouse and fingers on the map into what they mean.

/**
 * What a host does with a pointer that it has taken. Without `move`, the pointer pans, and the host
 * gets only a tap.
 * @typedef {object} Drag
 * @property {(column: number, row: number) => void} [move]
 * @property {() => void} drop
 * @property {() => void} [cancel] The drag was not meant: it has become a pinch, say.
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
const TAP_SLACK = 8;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Gestures} gestures
 */
export function listenToPointers(canvas, { grab, pan, zoom, point, press, leave }) {
  /** Where each pointer that is down last was. @type {Map<number, [number, number]>} */
  const grips = new Map();
  /** What the only pointer that is down does, until a second comes. @type {Drag | null | undefined} */
  let drag;
  let isPanning = false;

  canvas.addEventListener("pointerdown", (event) => {
    const { pointerId, pointerType, offsetX, offsetY } = event;
    // The browser captures a finger by itself.
    if (pointerType !== "touch") canvas.setPointerCapture(pointerId);
    grips.set(pointerId, [offsetX, offsetY]);
    isPanning = grips.size > 1;
    drag?.cancel?.();
    drag = isPanning ? null : grab(offsetX, offsetY, event);
    if (isPanning || drag) return;
    if (pointerType === "touch") drag = { drop: () => press(offsetX, offsetY) };
    else press(offsetX, offsetY);
  });
  /** @param {PointerEvent} event */
  const lift = ({ pointerId, type }) => {
    if (!grips.delete(pointerId)) return;
    if (type === "pointercancel") drag?.cancel?.();
    else if (!isPanning) drag?.drop();
    drag = null;
  };
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) canvas.addEventListener(type, lift);
  canvas.addEventListener("pointermove", ({ pointerId, offsetX, offsetY }) => {
    const grip = grips.get(pointerId);
    if (!grip) return point(offsetX, offsetY);
    if (drag?.move) {
      grips.set(pointerId, [offsetX, offsetY]);
      return drag.move(offsetX, offsetY);
    }
    isPanning ||= Math.hypot(offsetX - grip[0], offsetY - grip[1]) > TAP_SLACK;
    if (!isPanning) return;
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

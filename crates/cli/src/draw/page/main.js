// Joins the map, the panels and the timeline to the pointer and the keys.

import { AFTERGLOW_MS } from "./casts.js";
import { recording, stateAsJudged, stateAt } from "./data.js";
import { byId } from "./dom.js";
import { WorldMap } from "./map.js";
import { describeCast, fillLegend, listBodies, listCasts } from "./panels.js";
import { Timeline } from "./timeline.js";
import { bodyCard } from "./verdicts.js";
/** @import { Cast } from "./data.js" */

const canvas = byId("map", HTMLCanvasElement);
const card = byId("card", HTMLElement);
const castSearch = byId("cast-search", HTMLInputElement);
const bodySearch = byId("body-search", HTMLInputElement);
const map = new WorldMap(canvas);
const { camera } = map;
const timeline = new Timeline((time) => {
  map.time = time;
  showBody(-1);
});
let isPaintDue = false;

function repaint() {
  if (isPaintDue) return;
  isPaintDue = true;
  requestAnimationFrame(() => {
    isPaintDue = false;
    map.paint();
  });
}

/**
 * Opens a body's card beside a pixel, or with -1 closes it.
 * @param {number} body
 */
function showBody(body, column = 0, row = 0) {
  if (body >= 0 && body !== map.focus) card.replaceChildren(...bodyCard(body, map.cast, map.time));
  map.focus = body;
  card.hidden = body < 0;
  repaint();
  if (body < 0) return;
  const fitsRight = column + 22 + card.offsetWidth < camera.width;
  const left = fitsRight ? column + 22 : column - 22 - card.offsetWidth;
  card.style.left = `${Math.max(left, 0)}px`;
  card.style.top = `${Math.max(Math.min(row + 16, camera.height - card.offsetHeight - 8), 0)}px`;
}

/**
 * Goes to the time and place of a body's verdict.
 * @param {number} body
 */
function visitBody(body) {
  const { cast } = map;
  const finding = cast?.findings.find(([other]) => other === body);
  if (finding) timeline.stopAt(finding[3]);
  const record = recording.bodies[body];
  const judged = cast && finding && stateAsJudged(cast, finding);
  const [x, y] = judged ?? stateAt(record, map.time) ?? record.states[0];
  if (!camera.sees([x, y, x, y])) [camera.x, camera.y] = [x, y];
  showBody(body, camera.column(x), camera.row(y));
}

function fit() {
  camera.frame(map.cast?.bounds ?? recording.bounds);
  if (!map.cast) camera.zoom(1.3);
  showBody(-1);
}

/** @param {Cast | null} cast */
function choose(cast) {
  const casts = cast ? [cast] : recording.casts;
  const start = casts.reduce((least, { start }) => Math.min(least, start), casts[0]?.start ?? 0);
  let end = casts.reduce((most, { end }) => Math.max(most, end), start);
  for (const { states } of cast ? [] : recording.bodies) {
    end = Math.max(end, states[states.length - 1][5]);
  }
  map.choose(cast);
  describeCast(cast);
  listBodies(bodySearch.value, cast, visitBody);
  // A still shape sees the bodies as they stand at the end of the tick.
  const lastTick = Math.ceil(end / recording.tickMs) * recording.tickMs;
  const until = cast ? lastTick : lastTick + AFTERGLOW_MS;
  timeline.span(Math.max(start - AFTERGLOW_MS, 0), until);
  timeline.stopAt(Math.ceil(until));
  fit();
}

/** @type {(factor: number, column?: number, row?: number) => void} */
const zoom = (factor, column, row) => {
  camera.zoom(factor, column, row);
  showBody(-1);
};

/** @type {(columns: number, rows: number) => void} */
const pan = (columns, rows) => {
  camera.pan(columns, rows);
  showBody(-1);
};

/** @type {[number, number] | null} */
let grip = null;
canvas.addEventListener("pointerdown", ({ pointerId, offsetX, offsetY }) => {
  canvas.setPointerCapture(pointerId);
  grip = [offsetX, offsetY];
  showBody(map.bodyAt(offsetX, offsetY), offsetX, offsetY);
});
canvas.addEventListener("lostpointercapture", () => (grip = null));
canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
  if (grip) {
    pan(offsetX - grip[0], offsetY - grip[1]);
    grip = [offsetX, offsetY];
    return;
  }
  const body = map.bodyAt(offsetX, offsetY);
  if (body >= 0 || map.focus >= 0) showBody(body, offsetX, offsetY);
});
canvas.addEventListener("pointerleave", ({ pointerType }) => {
  if (pointerType === "mouse") showBody(-1);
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

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  " ": () => timeline.toggle(),
  "+": () => zoom(1.5),
  "=": () => zoom(1.5),
  "-": () => zoom(1 / 1.5),
  f: fit,
  ArrowLeft: () => pan(60, 0),
  ArrowRight: () => pan(-60, 0),
  ArrowUp: () => pan(0, 60),
  ArrowDown: () => pan(0, -60),
};
addEventListener("keydown", (event) => {
  const action = keys[event.key];
  const isOnMap = event.target === document.body || event.target === canvas;
  if (!action || !isOnMap || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
byId("zoom-in", HTMLElement).addEventListener("click", () => zoom(1.5));
byId("zoom-out", HTMLElement).addEventListener("click", () => zoom(1 / 1.5));
byId("fit", HTMLElement).addEventListener("click", fit);
castSearch.addEventListener("input", () => listCasts(castSearch.value, map.cast, choose));
bodySearch.addEventListener("input", () => listBodies(bodySearch.value, map.cast, visitBody));
new ResizeObserver(() => {
  map.resize();
  map.paint();
}).observe(canvas);

const onlyCast = recording.casts.length === 1 ? recording.casts[0] : null;
fillLegend();
listCasts("", onlyCast, choose);
choose(onlyCast);

// For the browser tests, which must know where a body is drawn.
Object.assign(globalThis, { hitmaskMap: map });

// Joins the map, the panels and the timeline to the pointers, the keys and the address.

import { readAddress, writeAddress } from "./address.js";
import { AFTERGLOW_MS } from "./casts.js";
import { recording, stateAsJudged, stateAt } from "./data.js";
import { byId } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { WorldMap } from "./map.js";
import { describeCast, fillLegend, listBodies, listCasts, pressCast } from "./panels.js";
import { listenToPointers } from "./pointers.js";
import { Timeline } from "./timeline.js";
import { bodyCard } from "./verdicts.js";
/** @import { Cast } from "./data.js" */

const canvas = byId("map", HTMLCanvasElement);
const card = byId("card", HTMLElement);
const castSearch = byId("cast-search", HTMLInputElement);
const bodySearch = byId("body-search", HTMLInputElement);
const bodyKind = byId("body-kind", HTMLSelectElement);
const map = new WorldMap(canvas);
const { camera } = map;
const timeline = new Timeline((time) => {
  map.time = time;
  showBody(-1);
  remember(-1);
});
let isPaintDue = false;

/** @param {number} body One that was picked at this time, or -1. */
function remember(body) {
  writeAddress({ cast: map.cast, time: map.time, body });
}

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
 * Goes to the place of a body's verdict, and to its time unless one is given.
 * @param {number} body
 * @param {number} [time]
 */
function visitBody(body, time) {
  const { cast } = map;
  const finding = cast?.findings.find(([other]) => other === body);
  timeline.stopAt(time ?? finding?.[3] ?? map.time);
  const record = recording.bodies[body];
  const judged = cast && finding && stateAsJudged(cast, finding);
  const [x, y] = judged ?? stateAt(record, map.time) ?? record.states[0];
  if (!camera.sees([x, y, x, y])) [camera.x, camera.y] = [x, y];
  showBody(body, camera.column(x), camera.row(y));
  remember(body);
}

function refreshBodies() {
  listBodies(bodySearch.value, bodyKind.value, map.cast, visitBody);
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
  pressCast(cast);
  bodyKind.hidden = !cast;
  refreshBodies();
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

/** Shows what the address names. */
function followAddress() {
  const { cast, time, body } = readAddress();
  choose(cast ?? (recording.casts.length === 1 ? recording.casts[0] : null));
  const moment = time === undefined ? undefined : timeline.within(time);
  if (body >= 0) visitBody(body, moment);
  else if (moment !== undefined) timeline.stopAt(moment);
}

listenToPointers(canvas, {
  pan,
  zoom,
  point(column, row) {
    const body = map.bodyAt(column, row);
    if (body >= 0 || map.focus >= 0) showBody(body, column, row);
  },
  press(column, row) {
    showBody(map.bodyAt(column, row), column, row);
    remember(map.focus);
  },
  leave: () => showBody(-1),
});
listenToKeys(canvas, {
  " ": () => timeline.toggle(),
  "+": () => zoom(1.5),
  "=": () => zoom(1.5),
  "-": () => zoom(1 / 1.5),
  f: fit,
  ArrowLeft: () => pan(60, 0),
  ArrowRight: () => pan(-60, 0),
  ArrowUp: () => pan(0, 60),
  ArrowDown: () => pan(0, -60),
});
byId("zoom-in", HTMLElement).addEventListener("click", () => zoom(1.5));
byId("zoom-out", HTMLElement).addEventListener("click", () => zoom(1 / 1.5));
byId("fit", HTMLElement).addEventListener("click", fit);
castSearch.addEventListener("input", () => listCasts(castSearch.value, choose));
bodySearch.addEventListener("input", refreshBodies);
bodyKind.addEventListener("input", refreshBodies);
addEventListener("hashchange", followAddress);
new ResizeObserver(() => {
  map.resize();
  map.paint();
}).observe(canvas);

fillLegend();
listCasts("", choose);
// The legend has taken its share of the map.
map.resize();
followAddress();

// For the browser tests, which must know where a body is drawn.
Object.assign(globalThis, { hitmaskMap: map });

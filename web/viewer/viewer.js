// The viewer: joins the map, the panels and the timeline to the pointers and the keys.
// A page that hosts it holds `body.html` and `style.css`, and makes one `Viewer`.

import { AFTERGLOW_MS, forgetPaths } from "./casts.js";
import { recording, setRecording, stateAsJudged, stateAt } from "./data.js";
import { byId } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { WorldMap } from "./map.js";
import { describeCast, fillLegend, listBodies, listCasts, pressCast } from "./panels.js";
import { listenToPointers } from "./pointers.js";
import { Timeline } from "./timeline.js";
import { bodyCard } from "./verdicts.js";
/** @import { Cast, Recording } from "./data.js" */
/** @import { Drag } from "./pointers.js" */

/**
 * @typedef {object} Place
 * @property {Cast | null} cast
 * @property {number | undefined} time
 * @property {number} body Or -1.
 */
/**
 * What the page around the viewer adds. Columns and rows are pixels of the map, and the viewer's
 * `camera` turns them into the world and back.
 * @typedef {object} Host
 * @property {(pen: CanvasRenderingContext2D) => void} [overlay] Paints over each frame.
 * @property {(column: number, row: number, event: PointerEvent) => Drag | null | undefined} [grab]
 *   Is asked first when a pointer goes down. If it gives no drag, the pointer pans and picks.
 * @property {(from: number, until: number) => [number, number]} [span] Widens the times of the slider.
 * @property {(place: Place) => void} [onPlace] The cast, the time or the picked body has changed.
 */

/** The lists are slow to build, so while new data keeps coming they wait for a pause this long. */
const MS_OF_A_PAUSE = 120;

export class Viewer {
  #card = byId("card", HTMLElement);
  #castSearch = byId("cast-search", HTMLInputElement);
  #bodySearch = byId("body-search", HTMLInputElement);
  #bodyKind = byId("body-kind", HTMLSelectElement);
  #host;
  #isPaintDue = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #listsDue;
  /** The pixel that the card stands beside. */
  #cardAt = [0, 0];

  /**
   * @param {Recording} data
   * @param {Host} host
   */
  constructor(data, host = {}) {
    setRecording(data);
    this.#host = host;
    const canvas = byId("map", HTMLCanvasElement);
    this.map = new WorldMap(canvas, (pen) => host.overlay?.(pen));
    this.camera = this.map.camera;
    this.timeline = new Timeline((time) => {
      this.map.time = time;
      // In play, a card stays open, or it could never be read.
      if (this.timeline.isPlaying) this.repaint();
      else this.showBody(-1);
      this.#tellPlace(-1);
    });
    this.#listen(canvas);
    fillLegend();
    // The legend has taken its share of the map.
    this.map.resize();
    this.#listCasts();
    this.choose(onlyCast());
  }

  /**
   * Shows other data. The camera, the time and the playing stay, as do the chosen cast, by its
   * label, and the open card, by its body's id. A viewer that stood at the end goes to the new end.
   * @param {Recording} data
   */
  update(data) {
    const { map, timeline } = this;
    const namesakes = () => recording.casts.filter(({ label }) => label === map.cast?.label);
    const [nth, id] = [map.cast ? namesakes().indexOf(map.cast) : -1, recording.bodies[map.focus]?.id];
    const wasAtEnd = timeline.isAtEnd;
    setRecording(data);
    forgetPaths();
    map.choose(namesakes()[nth] ?? onlyCast());
    map.focus = -1;
    this.#spanTime();
    timeline.seek(timeline.within(wasAtEnd ? Infinity : timeline.time));
    this.showBody(data.bodies.findIndex((body) => body.id === id), this.#cardAt[0], this.#cardAt[1]);
    describeCast(map.cast);
    // Their rows stand for the old data until then.
    for (const list of document.querySelectorAll("#casts, #bodies")) list.toggleAttribute("inert", true);
    clearTimeout(this.#listsDue);
    this.#listsDue = setTimeout(() => {
      fillLegend();
      this.#listCasts();
      this.#listBodies();
    }, MS_OF_A_PAUSE);
  }

  /**
   * Shows one cast, or all, at the end and filling the map.
   * @param {Cast | null} cast
   */
  choose(cast) {
    this.map.choose(cast);
    describeCast(cast);
    pressCast(cast);
    this.#listBodies();
    this.#spanTime();
    this.timeline.stopAt(this.timeline.within(Infinity));
    this.fit();
  }

  /** @param {Place} place */
  goTo({ cast, time, body }) {
    this.choose(cast ?? onlyCast());
    const moment = time === undefined ? undefined : this.timeline.within(time);
    if (body >= 0) this.#visitBody(body, moment);
    else if (moment !== undefined) this.timeline.stopAt(moment);
  }

  fit() {
    this.camera.frame(this.map.cast?.bounds ?? recording.bounds);
    if (!this.map.cast) this.camera.zoom(1.3);
    this.showBody(-1);
  }

  repaint() {
    if (this.#isPaintDue) return;
    this.#isPaintDue = true;
    requestAnimationFrame(() => {
      this.#isPaintDue = false;
      this.map.paint();
    });
  }

  /**
   * Opens a body's card beside a pixel, or with -1 closes it.
   * @param {number} body
   */
  showBody(body, column = 0, row = 0) {
    const [card, { map, camera }] = [this.#card, this];
    if (body >= 0 && body !== map.focus) card.replaceChildren(...bodyCard(body, map.cast, map.time));
    map.focus = body;
    card.hidden = body < 0;
    this.repaint();
    if (body < 0) return;
    this.#cardAt = [column, row];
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
  #visitBody(body, time) {
    const { map, camera, timeline } = this;
    const finding = map.cast?.findings.find(([other]) => other === body);
    timeline.stopAt(time ?? finding?.[3] ?? map.time);
    const record = recording.bodies[body];
    const [x, y] = (finding && stateAsJudged(finding)) ?? stateAt(record, map.time) ?? record.states[0];
    if (!camera.sees([x, y, x, y])) [camera.x, camera.y] = [x, y];
    this.showBody(body, camera.column(x), camera.row(y));
    this.#tellPlace(body);
  }

  /** @param {number} body One that was picked at this time, or -1. */
  #tellPlace(body) {
    this.#host.onPlace?.({ cast: this.map.cast, time: this.map.time, body });
  }

  /** Gives the slider the times of the chosen cast, or of all. */
  #spanTime() {
    const { cast } = this.map;
    const casts = cast ? [cast] : recording.casts;
    const start = casts.reduce((least, { start }) => Math.min(least, start), casts[0]?.start ?? 0);
    let end = casts.reduce((most, cast) => Math.max(most, cast.end, cast.start + cast.rewindMs), start);
    for (const { states } of cast ? [] : recording.bodies) {
      end = Math.max(end, states[states.length - 1][5]);
    }
    for (const { span = [] } of cast ? [] : recording.walls) {
      end = Math.max(end, ...span.filter((time) => time < Number.MAX_VALUE));
    }
    // A still shape sees the bodies as they stand at the end of the tick.
    const lastTick = Math.ceil(end / recording.tickMs) * recording.tickMs;
    const [from, until] = [Math.max(start - AFTERGLOW_MS, 0), cast ? lastTick : lastTick + AFTERGLOW_MS];
    this.timeline.span(...(this.#host.span?.(from, until) ?? [from, until]));
  }

  #listCasts() {
    listCasts(this.#castSearch.value, this.map.cast, (cast) => this.choose(cast));
  }

  #listBodies() {
    this.#bodyKind.hidden = !this.map.cast;
    listBodies(this.#bodySearch.value, this.#bodyKind.value, this.map.cast, (body) => this.#visitBody(body));
  }

  /** @param {HTMLCanvasElement} canvas */
  #listen(canvas) {
    const { map, camera } = this;
    /** @type {(factor: number, column?: number, row?: number) => void} */
    const zoom = (factor, column, row) => {
      camera.zoom(factor, column, row);
      this.showBody(-1);
    };
    /** @type {(columns: number, rows: number) => void} */
    const pan = (columns, rows) => {
      camera.pan(columns, rows);
      this.showBody(-1);
    };
    listenToPointers(canvas, {
      grab: (column, row, event) => this.#host.grab?.(column, row, event),
      pan,
      zoom,
      point: (column, row) => {
        const body = map.bodyAt(column, row);
        if (body >= 0 || map.focus >= 0) this.showBody(body, column, row);
      },
      press: (column, row) => {
        this.showBody(map.bodyAt(column, row), column, row);
        this.#tellPlace(map.focus);
      },
      leave: () => this.showBody(-1),
    });
    listenToKeys(canvas, {
      " ": () => this.timeline.toggle(),
      "+": () => zoom(1.5),
      "=": () => zoom(1.5),
      "-": () => zoom(1 / 1.5),
      f: () => this.fit(),
      ArrowLeft: () => pan(60, 0),
      ArrowRight: () => pan(-60, 0),
      ArrowUp: () => pan(0, 60),
      ArrowDown: () => pan(0, -60),
    });
    byId("zoom-in", HTMLElement).addEventListener("click", () => zoom(1.5));
    byId("zoom-out", HTMLElement).addEventListener("click", () => zoom(1 / 1.5));
    byId("fit", HTMLElement).addEventListener("click", () => this.fit());
    this.#castSearch.addEventListener("input", () => this.#listCasts());
    this.#bodySearch.addEventListener("input", () => this.#listBodies());
    this.#bodyKind.addEventListener("input", () => this.#listBodies());
    new ResizeObserver(() => {
      map.resize();
      map.paint();
    }).observe(canvas);
  }
}

/** A lone cast needs no choosing. */
function onlyCast() {
  return recording.casts.length === 1 ? recording.casts[0] : null;
}

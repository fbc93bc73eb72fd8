// The viewer: joins the map, the panels and the timeline to the pointers and the keys.
// A page that hosts it holds `body.html` and `style.css`, and makes one `Viewer`.

import { AFTERGLOW_MS, forgetPaths } from "./casts.js";
import { HIT, lastStateBy, replay, setReplay, stateAsJudged, stateAt, tickEnd } from "./data.js";
import { byId } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { WorldMap } from "./map.js";
import { describeCast, fillLegend, highlightCast, listBodies, listCasts } from "./panels.js";
import { listenToPointers } from "./pointers.js";
import { Timeline } from "./timeline.js";
import { bodyCard } from "./verdicts.js";
/** @import { Bounds, Cast, Replay } from "./data.js" */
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
const LIST_DEBOUNCE_MS = 120;
/** Pixels from the card to the point that it describes, and to the map's edges. */
const [CARD_GAP, CARD_MARGIN] = [20, 4];
/** A body that is farther from a cast than this many times the cast's size would shrink it to a dot. */
const MAX_FRAME_GROWTH = 20;

export class Viewer {
  #card = byId("card", HTMLElement);
  #castSearch = byId("cast-search", HTMLInputElement);
  #bodySearch = byId("body-search", HTMLInputElement);
  #bodyKind = byId("body-kind", HTMLSelectElement);
  #host;
  #isPaintDue = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #listsTimer;
  /** The pixel that the card stands beside. */
  #cardAt = [0, 0];

  /**
   * @param {Replay} data
   * @param {Host} host
   */
  constructor(data, host = {}) {
    setReplay(data);
    this.#host = host;
    const canvas = byId("map", HTMLCanvasElement);
    this.map = new WorldMap(canvas, (pen) => host.overlay?.(pen));
    this.camera = this.map.camera;
    this.timeline = new Timeline((time) => {
      this.map.time = time;
      // During playback the card stays open, or it could never be read.
      if (this.timeline.isPlaying) this.repaint();
      else this.showBody(-1);
      this.#reportPlace(-1);
    });
    this.#listen(canvas);
    fillLegend();
    // Filling the legend has made the map smaller.
    this.map.resize();
    this.#listCasts();
    this.choose(onlyCast());
  }

  /**
   * Shows other data. The camera, the time and the playing stay, as do the chosen cast, by its
   * label, and the open card, by its body's id. A viewer that stood at the end goes to the new end.
   * @param {Replay} data
   */
  update(data) {
    const { map, timeline } = this;
    const castsWithLabel = () => replay.casts.filter(({ label }) => label === map.cast?.label);
    const [nth, id] = [map.cast ? castsWithLabel().indexOf(map.cast) : -1, replay.bodies[map.focus]?.id];
    const wasAtEnd = timeline.isAtEnd;
    setReplay(data);
    forgetPaths();
    map.choose(castsWithLabel()[nth] ?? onlyCast());
    map.focus = -1;
    this.#setSliderRange();
    timeline.seek(timeline.within(wasAtEnd ? Infinity : timeline.time));
    this.showBody(data.bodies.findIndex((body) => body.id === id), this.#cardAt[0], this.#cardAt[1]);
    describeCast(map.cast);
    // Until the lists are rebuilt, their rows refer to the old data and must not be clicked.
    for (const list of document.querySelectorAll("#casts, #bodies")) list.toggleAttribute("inert", true);
    clearTimeout(this.#listsTimer);
    this.#listsTimer = setTimeout(() => {
      fillLegend();
      this.#listCasts();
      this.#listBodies();
    }, LIST_DEBOUNCE_MS);
  }

  /**
   * Shows one cast, or all, at the end and filling the map.
   * @param {Cast | null} cast
   */
  choose(cast) {
    this.map.choose(cast);
    describeCast(cast);
    highlightCast(cast);
    this.#listBodies();
    // Which of these scrolls depends on the window's size.
    for (const panel of document.querySelectorAll("aside, #about")) panel.scrollTop = 0;
    this.#setSliderRange();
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
    this.camera.frame(this.map.cast ? boundsWithRewoundHits(this.map.cast, this.map.time) : replay.bounds);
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
    const [card, { map }] = [this.#card, this];
    if (body >= 0 && body !== map.focus) card.replaceChildren(...bodyCard(body, map.cast, map.time));
    map.focus = body;
    card.hidden = body < 0;
    this.repaint();
    if (body < 0) return;
    this.#cardAt = [column, row];
    this.#placeCard();
  }

  /** Keeps the card within the map, and off its body if there is room. */
  #placeCard() {
    const [card, [column, row], { width, height }] = [this.#card, this.#cardAt, this.camera];
    const [right, left] = [column + CARD_GAP, column - CARD_GAP - card.offsetWidth];
    const [below, above] = [row + CARD_GAP, row - CARD_GAP - card.offsetHeight];
    const fitsRight = right + card.offsetWidth <= width;
    const goesAbove = !fitsRight && left < 0 && below + card.offsetHeight > height && row > height / 2;
    /** @type {(start: number, room: number) => string} */
    const within = (start, room) => `${Math.max(Math.min(start, room - CARD_MARGIN), Math.min(CARD_MARGIN, room / 2))}px`;
    card.style.left = within(fitsRight ? right : left, width - card.offsetWidth);
    card.style.top = within(goesAbove ? above : below, height - card.offsetHeight);
    card.classList.toggle("scrolls", card.scrollHeight > card.clientHeight);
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
    const record = replay.bodies[body];
    const [x, y] = (finding && stateAsJudged(finding)) ?? stateAt(record, map.time) ?? lastStateBy(record, map.time);
    if (!camera.sees([x, y, x, y])) [camera.x, camera.y] = [x, y];
    this.showBody(body, camera.column(x), camera.row(y));
    this.#reportPlace(body);
  }

  /** @param {number} body One that was picked at this time, or -1. */
  #reportPlace(body) {
    this.#host.onPlace?.({ cast: this.map.cast, time: this.map.time, body });
  }

  /** Gives the slider the times of the chosen cast, or of all. */
  #setSliderRange() {
    const { cast } = this.map;
    const casts = cast ? [cast] : replay.casts;
    const start = casts.reduce((least, { start }) => Math.min(least, start), casts[0]?.start ?? 0);
    let end = casts.reduce((most, cast) => Math.max(most, cast.end, cast.start + cast.rewindMs), start);
    for (const { states } of cast ? [] : replay.bodies) {
      end = Math.max(end, states[states.length - 1][5]);
    }
    for (const { span = [] } of cast ? [] : replay.walls) {
      end = Math.max(end, ...span.filter((time) => time < Number.MAX_VALUE));
    }
    // A still shape sees the bodies as they stand at the end of the tick.
    const lastTick = tickEnd(end);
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
        this.#reportPlace(map.focus);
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
      const cardPlace = camera.world(this.#cardAt[0], this.#cardAt[1]);
      map.resize();
      map.paint();
      this.#cardAt = [camera.column(cardPlace[0]), camera.row(cardPlace[1])];
      if (map.focus >= 0) this.#placeCard();
    }).observe(canvas);
  }
}

/**
 * A cast's bounds, widened to where the bodies that it hit in the past stand at a time.
 * @param {Cast} cast
 * @param {number} time
 * @returns {Bounds}
 */
function boundsWithRewoundHits({ bounds, findings, rewindMs }, time) {
  let [left, bottom, right, top] = bounds;
  const [middleX, middleY, size] = [(left + right) / 2, (bottom + top) / 2, Math.max(right - left, top - bottom)];
  for (const [body, mark] of rewindMs > 0 ? findings : []) {
    const state = mark === HIT ? stateAt(replay.bodies[body], time) : null;
    if (!state) continue;
    const [x, y, radius] = state;
    if (Math.hypot(x - middleX, y - middleY) > MAX_FRAME_GROWTH * Math.max(size, 2 * radius)) continue;
    [left, right] = [Math.min(left, x - radius), Math.max(right, x + radius)];
    [bottom, top] = [Math.min(bottom, y - radius), Math.max(top, y + radius)];
  }
  return [left, bottom, right, top];
}

/** The cast that is chosen by default: the only one, if there is just one. */
function onlyCast() {
  return replay.casts.length === 1 ? replay.casts[0] : null;
}

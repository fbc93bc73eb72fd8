// The canvas: a grid, the casts and the bodies at one time.

import { Camera } from "./camera.js";
import { AFTERGLOW_MS, paintCast } from "./casts.js";
import { HIT, LEFT, UNEXAMINED, hasLeft, mainFindings, replay, stateAsJudged, stateAt } from "./data.js";
import { MARK_COLOURS, MIN_RADIUS, paintFacingAndParts, paintMark, setMarkStyle } from "./marks.js";
import { MeshSlice } from "./mesh.js";
import { paintSightline, paintWalls } from "./walls.js";
/** @import { FacingAndParts, Cast, Finding, State } from "./data.js" */

/** With more bodies in sight, their ids would hide the picture. */
const MAX_NAMED_BODIES = 60;
/** More lines of sight, or more bodies shown twice, would bury the rest. */
const MAX_ANNOTATIONS = 60;
const GHOST_OPACITY = 0.55;

export class WorldMap {
  camera = new Camera();
  time = 0;
  /** @type {Cast | null} */
  cast = null;
  /** The body that is pointed at, or -1. */
  focus = -1;
  #marks = new Uint8Array();
  #hitTimes = new Float64Array();
  /** Column, row and radius of each body as last painted; NaN if it is out of sight. */
  #spots = new Float32Array();
  /** Of the bodies in sight that have one, as last painted. @type {Map<number, FacingAndParts>} */
  #facingsAndParts = new Map();
  /** The chosen cast's findings that name a wall or a rewound place. @type {Finding[]} */
  #annotated = [];
  /** The chosen cast's findings on bodies that it hit, or that were out of the crowd. @type {Map<number, Finding>} */
  #ghostFindings = new Map();
  /** The mesh at the chosen cast's level. @type {MeshSlice | null} */
  #meshSlice = null;
  #pen;
  #overlay;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(pen: CanvasRenderingContext2D) => void} overlay Paints last.
   */
  constructor(canvas, overlay) {
    this.#overlay = overlay;
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) throw new Error("This browser has no canvas.");
    this.#pen = pen;
    this.resize();
  }

  resize() {
    const { canvas } = this.#pen;
    this.camera.width = canvas.clientWidth;
    this.camera.height = canvas.clientHeight;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  }

  /**
   * Marks the bodies by one cast's verdicts, or by the hits of all.
   * @param {Cast | null} chosen
   */
  choose(chosen) {
    this.cast = chosen;
    const [{ mesh }, { level }] = [replay, chosen ?? replay];
    if (!mesh || !level) this.#meshSlice = null;
    else if (!this.#meshSlice?.isOf(mesh, level)) this.#meshSlice = new MeshSlice(mesh, level);
    const { length } = replay.bodies;
    this.#marks = new Uint8Array(length).fill(UNEXAMINED);
    this.#hitTimes = new Float64Array(length).fill(Infinity);
    this.#facingsAndParts.clear();
    if (this.#spots.length !== 3 * length) this.#spots = new Float32Array(3 * length).fill(NaN);
    this.#annotated = chosen ? mainFindings(chosen).filter((it) => it[4]?.hidden ?? it[4]?.now).slice(0, MAX_ANNOTATIONS) : [];
    const absent = new Set(chosen?.findings.filter((it) => it[4]?.absent).map(([body]) => body));
    const ghosts = chosen ? mainFindings(chosen).filter(([body, mark]) => mark === HIT || absent.has(body)) : [];
    this.#ghostFindings = new Map(ghosts.map((finding) => [finding[0], finding]));
    for (const cast of chosen ? [chosen] : replay.casts) {
      for (const [body, mark, , time] of mainFindings(cast)) {
        if (chosen || mark === HIT) this.#marks[body] = mark;
        if (mark === HIT) this.#hitTimes[body] = Math.min(this.#hitTimes[body], time);
      }
    }
  }

  /**
   * How a body is drawn at the present time.
   * @param {number} body
   */
  markOf(body) {
    const { cast, time } = this;
    if (this.#marks[body] !== HIT) return this.#marks[body];
    if (this.#hitTimes[body] > time) return UNEXAMINED;
    return cast && cast.stays.length > 0 && hasLeft(cast, body, time) ? LEFT : HIT;
  }

  /**
   * The body under a pixel or just beside it, or -1. This finds a mark on the screen, not a hit.
   * @param {number} column
   * @param {number} row
   */
  bodyAt(column, row) {
    let [found, least] = [-1, Infinity];
    for (let body = 0; body < replay.bodies.length; body++) {
      const spot = 3 * body;
      const distance = Math.hypot(this.#spots[spot] - column, this.#spots[spot + 1] - row);
      const reach = Math.max(this.#spots[spot + 2], MIN_RADIUS) + 6;
      if (distance <= reach && distance < least) [found, least] = [body, distance];
    }
    const { scale } = this.camera;
    for (const [body, { parts }] of found < 0 ? this.#facingsAndParts : []) {
      const [x, y] = this.#spots.subarray(3 * body);
      const isUnder = parts.some((part) => Math.hypot(x + part[0] * scale - column, y - part[1] * scale - row) <= part[2] * scale);
      if (isUnder) return body;
    }
    return found;
  }

  paint() {
    const [pen, { camera, time }] = [this.#pen, this];
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.fillStyle = "#10141c";
    pen.fillRect(0, 0, camera.width, camera.height);
    this.#meshSlice?.paintGround(pen, camera, () => this.paint());
    this.#paintGrid();
    for (const cast of replay.casts) {
      if (cast === this.cast || !camera.sees(cast.bounds)) continue;
      paintCast(pen, camera, cast, time, this.cast ? "background" : "one of all");
    }
    if (this.cast) paintCast(pen, camera, this.cast, time, "chosen");
    this.#meshSlice?.paintCuts(pen, camera);
    paintWalls(pen, camera, time);
    const notes = this.#annotated.filter((finding) => finding[3] <= time);
    notes.forEach((finding) => paintSightline(pen, camera, finding, false));
    this.#paintBodies();
    pen.strokeStyle = "#ffffff99";
    notes.forEach((finding) => finding[4]?.now && this.#paintOtherPlaces(finding, false));
    if (this.focus >= 0) this.#paintFocus();
    pen.save();
    this.#overlay(pen);
    pen.restore();
  }

  #paintGrid() {
    const [pen, { camera }] = [this.#pen, this];
    const least = 80 / camera.scale;
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    const [left, top] = camera.world(0, 0);
    const label = (/** @type {number} */ value) => String(Number(value.toPrecision(13)));
    pen.font = "11px system-ui, sans-serif";
    for (let line = 0; line * 80 < Math.max(camera.width, camera.height); line++) {
      const x = (Math.ceil(left / step) + line) * step;
      const y = (Math.floor(top / step) - line) * step;
      const [column, row] = [Math.round(camera.column(x)), Math.round(camera.row(y))];
      pen.fillStyle = "#1c2330";
      pen.fillRect(column, 0, 1, camera.height);
      pen.fillRect(0, row, camera.width, 1);
      pen.fillStyle = "#7c889e";
      if (column > 50 && column < camera.width - 70) {
        pen.fillText(label(x), column + 4, camera.height - 7);
      }
      if (row > 40 && row < camera.height - 20) pen.fillText(label(y), 7, row - 4);
    }
    pen.fillText(`${replay.axes[0]} →`, camera.width - 28, camera.height - 7);
    pen.fillText(`${replay.axes[1]} ↑`, 7, 17);
  }

  #paintBodies() {
    const [pen, spots, { camera, time }] = [this.#pen, this.#spots, this];
    /** @type {number[][]} */
    const byMark = MARK_COLOURS.map(() => []);
    this.#facingsAndParts.clear();
    replay.bodies.forEach((body, index) => {
      spots[3 * index] = NaN;
      const state = stateAt(body, time);
      if (!state) return;
      const [x, y, radius] = [camera.column(state[0]), camera.row(state[1]), state[2] * camera.scale];
      const build = state[7];
      // A part may be in sight although the centre is not.
      const reach = build?.parts.length ? Infinity : radius + MIN_RADIUS;
      if (x < -reach || y < -reach || x > camera.width + reach || y > camera.height + reach) return;
      spots[3 * index] = x;
      spots[3 * index + 1] = y;
      spots[3 * index + 2] = radius;
      if (build) this.#facingsAndParts.set(index, build);
      byMark[this.markOf(index)].push(index);
    });
    const inSight = byMark.reduce((sum, bodies) => sum + bodies.length, 0);
    // Thousands of rings are slow to paint, and at that density they cannot be told apart anyway.
    const isDense = inSight > 2500;
    for (let mark = UNEXAMINED; mark >= HIT; mark--) {
      setMarkStyle(pen, mark);
      for (const body of byMark[mark]) {
        const [x, y, radius] = [spots[3 * body], spots[3 * body + 1], spots[3 * body + 2]];
        if (isDense && radius < 4) {
          const size = Math.max(Math.round(radius * 1.6), mark === HIT ? 4 : 2);
          pen.fillRect(Math.round(x - size / 2), Math.round(y - size / 2), size, size);
        } else paintMark(pen, mark, x, y, radius);
        const build = this.#facingsAndParts.get(body);
        if (build) paintFacingAndParts(pen, mark, [x, y, radius], build, camera.scale);
      }
    }
    for (const body of isDense ? [] : byMark[HIT]) {
      const age = (time - this.#hitTimes[body]) / AFTERGLOW_MS;
      if (age >= 1) continue;
      pen.globalAlpha = 1 - age;
      this.#ring(spots[3 * body], spots[3 * body + 1], spots[3 * body + 2], 2 + 12 * age);
    }
    pen.globalAlpha = 1;
    const ghosts = this.#paintGhosts();
    if (inSight + ghosts.length <= MAX_NAMED_BODIES) this.#paintNames([...byMark.flat(), ...ghosts]);
  }

  /**
   * Paints bodies faintly where the chosen cast judged them, if they are out of the crowd, or were
   * hit and are now out of sight. Their verdicts could not be pointed at otherwise.
   * @returns {number[]} Those bodies.
   */
  #paintGhosts() {
    const [pen, { camera, time }] = [this.#pen, this];
    const ghosts = [];
    pen.globalAlpha = GHOST_OPACITY;
    for (const [body, finding] of this.#ghostFindings) {
      if (!Number.isNaN(this.#spots[3 * body]) || (finding[1] === HIT && time < finding[3])) continue;
      const [x, y, radius] = stateAsJudged(finding);
      if (!camera.sees([x - radius, y - radius, x + radius, y + radius])) continue;
      const spot = [camera.column(x), camera.row(y), radius * camera.scale];
      this.#spots.set(spot, 3 * body);
      setMarkStyle(pen, this.markOf(body));
      paintMark(pen, this.markOf(body), spot[0], spot[1], spot[2]);
      ghosts.push(body);
    }
    pen.globalAlpha = 1;
    return ghosts;
  }

  /**
   * Writes ids under bodies, leaving out any that would run into an earlier one.
   * @param {number[]} bodies
   */
  #paintNames(bodies) {
    const pen = this.#pen;
    /** @type {number[][]} */
    const written = [];
    pen.fillStyle = "#b4bfd2";
    for (const body of bodies) {
      const [x, y, radius] = this.#spots.subarray(3 * body);
      const { id } = replay.bodies[body];
      const [half, row] = [pen.measureText(id).width / 2, y + Math.max(radius, MIN_RADIUS) + 14];
      const collides = written.some(
        (other) => Math.abs(other[0] - x) < other[2] + half + 4 && Math.abs(other[1] - row) < 12,
      );
      if (collides) continue;
      written.push([x, row, half]);
      pen.fillText(id, x - half, row);
    }
  }

  /** Rings the body that is pointed at, and draws the lines of sight and positions behind its verdict. */
  #paintFocus() {
    const [pen, { camera, cast, focus }] = [this.#pen, this];
    const findings = (cast ? [cast] : replay.casts).flatMap(({ findings }) => findings.filter(([body]) => body === focus));
    findings.slice(0, MAX_ANNOTATIONS).forEach((finding) => paintSightline(pen, camera, finding, true));
    const [x, y, radius] = this.#spots.subarray(3 * focus);
    pen.strokeStyle = pen.fillStyle = "#fff";
    this.#ring(x, y, radius, 4);
    if (cast && findings.length > 0) this.#paintOtherPlaces(findings[0], true);
  }

  /**
   * Where a body was judged, and where it stood when a rewound cast came in, unless it is there now.
   * @param {Finding} finding
   * @param {boolean} isNamed
   */
  #paintOtherPlaces(finding, isNamed) {
    const [pen, { camera }] = [this.#pen, this];
    const [then, now] = [stateAsJudged(finding), finding[4]?.now];
    const [x, y] = this.#spots.subarray(3 * finding[0]);
    const radius = Math.max(then[2] * camera.scale, MIN_RADIUS);
    const pixel = (/** @type {[number, number] | State} */ at) => [camera.column(at[0]), camera.row(at[1])];
    const places = now ? { "judged here": pixel(then), "now here": pixel(now) } : { "stood here": pixel(then) };
    pen.setLineDash([3, 3]);
    for (const [words, [column, row]] of Object.entries(places)) {
      if (Math.hypot(column - x, row - y) < 2) continue;
      this.#ring(column, row, radius, 0);
      if (isNamed) pen.fillText(words, column - pen.measureText(words).width / 2, row - radius - 6);
    }
    pen.beginPath();
    for (const [column, row] of Object.values(places)) pen.lineTo(column, row);
    pen.stroke();
    pen.setLineDash([]);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   * @param {number} gap
   */
  #ring(x, y, radius, gap) {
    this.#pen.beginPath();
    this.#pen.arc(x, y, Math.max(radius, MIN_RADIUS) + gap, 0, 2 * Math.PI);
    this.#pen.stroke();
  }
}

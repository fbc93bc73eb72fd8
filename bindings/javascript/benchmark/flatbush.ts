import Flatbush from "flatbush";
import { Area } from "./area.js";
import type { Recording, Server, Spawn, Tally, Tick, Use } from "./recording.js";

/**
 * Plays ticks on flatbush, with the bodies in typed arrays. Its tree cannot change, so boxes have a margin,
 * and bodies that have left theirs are scanned until there are enough of them for a rebuild.
 */
export class FlatbushServer implements Server {
  readonly areas: Area[];
  readonly ids: Int32Array;
  readonly layers: Int32Array;
  /** For each body: x, y, radius, and the x and y that it was indexed at. */
  readonly places: Float32Array;
  readonly isStray: Uint8Array;
  readonly strays: number[] = [];
  readonly foundIds: Int32Array;
  readonly distances: Float64Array;
  index: Flatbush;

  // The cast that is being searched. Fields and one visitor are faster than a closure for each.
  area: Area;
  caster = 0;
  anyOf = 0;
  noneOf = 0;
  x = Number.NaN;
  y = Number.NaN;
  cos = Number.NaN;
  sin = Number.NaN;
  found = 0;

  constructor(
    recording: Recording,
    readonly nodeSize: number,
    readonly margin: number,
    readonly mostStrays: number,
  ) {
    const count = recording.bodies.length;
    this.areas = recording.skills
      .split("[skill_")
      .slice(1)
      .map((table) => new Area(table));
    this.area = this.areas[0];
    this.ids = new Int32Array(count);
    this.layers = new Int32Array(count);
    this.places = new Float32Array(5 * count);
    this.isStray = new Uint8Array(count);
    this.foundIds = new Int32Array(count + 1);
    this.distances = new Float64Array(count + 1);
    for (const [body, spawn] of recording.bodies.entries()) this.put(body, spawn);
    this.index = this.rebuild();
  }

  play(tick: Tick): Tally {
    const { places, margin } = this;
    for (let i = 0; i < tick.walkers.length; i++) {
      const at = 5 * tick.walkers[i];
      const x = tick.positions[2 * i];
      const y = tick.positions[2 * i + 1];
      places[at] = x;
      places[at + 1] = y;
      if (Math.abs(x - places[at + 3]) > margin || Math.abs(y - places[at + 4]) > margin) this.stray(tick.walkers[i]);
    }
    for (let i = 0; i < tick.flagged.length; i++) this.layers[tick.flagged[i]] = tick.layers[i];
    for (let i = 0; i < tick.fallen.length; i++) this.put(tick.fallen[i], tick.successors[i]);
    if (this.strays.length > this.mostStrays) this.index = this.rebuild();

    let hits = 0;
    let sum = 0;
    for (const use of tick.uses) {
      this.search(use);
      hits += this.found;
      for (let i = 0; i < this.found; i++) sum = (sum + this.foundIds[i]) | 0;
    }
    return { hits, sumOfIds: sum >>> 0 };
  }

  search(use: Use): void {
    const { places, strays } = this;
    const area = this.areas[use.skill];
    const length = Math.sqrt(use.directionX * use.directionX + use.directionY * use.directionY);
    const cos = use.directionX / length;
    const sin = use.directionY / length;
    this.area = area;
    this.caster = use.caster;
    this.anyOf = use.anyOf || -1;
    this.noneOf = use.noneOf;
    this.x = use.x;
    this.y = use.y;
    this.cos = cos;
    this.sin = sin;
    this.found = 0;
    const left = use.x - area.extent(-cos, sin);
    const bottom = use.y - area.extent(-sin, -cos);
    const right = use.x + area.extent(cos, sin);
    const top = use.y + area.extent(sin, cos);
    this.index.search(left, bottom, right, top, this.visit);
    for (let i = 0; i < strays.length; i++) {
      const at = 5 * strays[i];
      const x = places[at];
      const y = places[at + 1];
      const radius = places[at + 2];
      if (x + radius >= left && x - radius <= right && y + radius >= bottom && y - radius <= top) this.test(strays[i]);
    }
  }

  /** It keeps nothing, so that flatbush fills no array. */
  readonly visit = (body: number): boolean => {
    if (this.isStray[body] === 0) this.test(body);
    return false;
  };

  test(body: number): void {
    const layers = this.layers[body];
    if ((layers & this.anyOf) === 0 || (layers & this.noneOf) !== 0 || body === this.caster) return;
    const { area, places, foundIds, distances } = this;
    const dx = places[5 * body] - this.x;
    const dy = places[5 * body + 1] - this.y;
    const distance = dx * dx + dy * dy;
    if (area.cap !== 0 && this.found === area.cap && distance > distances[area.cap - 1]) return;
    if (!area.touches(dx, dy, places[5 * body + 2], this.cos, this.sin)) return;
    if (area.cap === 0) {
      foundIds[this.found++] = this.ids[body];
      return;
    }
    let place = this.found;
    for (; place > 0 && distances[place - 1] > distance; place--) {
      foundIds[place] = foundIds[place - 1];
      distances[place] = distances[place - 1];
    }
    foundIds[place] = this.ids[body];
    distances[place] = distance;
    this.found = Math.min(this.found + 1, area.cap);
  }

  put(body: number, spawn: Spawn): void {
    this.ids[body] = spawn.id;
    this.layers[body] = spawn.layers;
    this.places[5 * body] = spawn.x;
    this.places[5 * body + 1] = spawn.y;
    this.places[5 * body + 2] = spawn.radius;
    this.stray(body);
  }

  stray(body: number): void {
    if (this.isStray[body] === 0) this.strays.push(body);
    this.isStray[body] = 1;
  }

  rebuild(): Flatbush {
    const { places } = this;
    const index = new Flatbush(this.ids.length, this.nodeSize);
    for (let at = 0; at < places.length; at += 5) {
      const x = places[at];
      const y = places[at + 1];
      const reach = places[at + 2] + this.margin;
      places[at + 3] = x;
      places[at + 4] = y;
      index.add(x - reach, y - reach, x + reach, y + reach);
    }
    index.finish();
    this.strays.length = 0;
    this.isStray.fill(0);
    return index;
  }
}

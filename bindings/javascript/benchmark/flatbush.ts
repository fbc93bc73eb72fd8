import Flatbush from "flatbush";
import { Area } from "./area.js";
import type { Bits, Recording, Server, Spawn, Tally, Tick, Use } from "./recording.js";

/**
 * Plays ticks on flatbush, with the bodies in typed arrays. Its tree cannot change, so boxes have a margin,
 * and bodies that have left theirs are scanned until there are enough of them for a rebuild.
 */
export class FlatbushServer implements Server {
  readonly areas: Area[];
  /** Only their low halves, which is all that the tally needs. */
  readonly ids: Int32Array;
  /** For each body, the low and the high half. */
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
  anyLow = 0;
  anyHigh = 0;
  noneLow = 0;
  noneHigh = 0;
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
    this.layers = new Int32Array(2 * count);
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
    for (let i = 0; i < tick.flagged.length; i++) this.setLayers(tick.flagged[i], tick.layers[i]);
    for (let i = 0; i < tick.fallen.length; i++) this.put(tick.fallen[i], tick.successors[i]);
    if (this.strays.length > this.mostStrays) this.index = this.rebuild();

    return this.tally(tick.uses);
  }

  /**
   * hitmask may decide either way on a body whose edge is within 1e-5 of the reach from the shape's.
   * This says whether the tick has exactly its hits once the bodies of one cast grow or shrink by that.
   */
  differsByGraze(tick: Tick, found: Tally): boolean {
    const { places } = this;
    const saved = places.slice();
    return tick.uses.some((use) => {
      const plain = this.tally([use]);
      const reach = this.areas[use.skill].extent(1, 0);
      return [1e-5, -1e-5].some((share) => {
        for (let at = 2; at < places.length; at += 5) places[at] += share * (reach + places[at]);
        const grazed = this.tally([use]);
        places.set(saved);
        return (
          found.hits - plain.hits + grazed.hits === tick.expected.hits &&
          (found.sumOfIds - plain.sumOfIds + grazed.sumOfIds) >>> 0 === tick.expected.sumOfIds
        );
      });
    });
  }

  tally(uses: Use[]): Tally {
    let hits = 0;
    let sum = 0;
    for (const use of uses) {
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
    const isEveryone = (use.anyOf.low | use.anyOf.high) === 0;
    this.anyLow = isEveryone ? -1 : use.anyOf.low;
    this.anyHigh = isEveryone ? -1 : use.anyOf.high;
    this.noneLow = use.noneOf.low;
    this.noneHigh = use.noneOf.high;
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
    const low = this.layers[2 * body];
    const high = this.layers[2 * body + 1];
    if (((low & this.anyLow) | (high & this.anyHigh)) === 0) return;
    if (((low & this.noneLow) | (high & this.noneHigh)) !== 0 || body === this.caster) return;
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
    this.ids[body] = spawn.id.low;
    this.setLayers(body, spawn.layers);
    this.places[5 * body] = spawn.x;
    this.places[5 * body + 1] = spawn.y;
    this.places[5 * body + 2] = spawn.radius;
    this.stray(body);
  }

  setLayers(body: number, layers: Bits): void {
    this.layers[2 * body] = layers.low;
    this.layers[2 * body + 1] = layers.high;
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

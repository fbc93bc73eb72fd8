import { type Body, type Cast, Skills, Zone } from "hitmask";
import type { Recording, Server, Spawn, Tally, Tick, Use } from "./recording.js";

function body({ id, layers, x, y, radius, elevation }: Spawn): Body {
  return { id: id.whole, layers: layers.whole, x, y, radius, elevation };
}

export class HitmaskServer implements Server {
  readonly #zone: Zone;
  readonly #names: string[];
  readonly #handles: BigUint64Array;
  readonly #column: BigUint64Array;

  constructor(recording: Recording) {
    const skills = new Skills();
    skills.load(recording.skills);
    this.#names = skills.names();
    this.#zone = new Zone(skills);
    this.#handles = this.#zone.insertMany(recording.bodies.map(body));
    this.#column = new BigUint64Array(recording.bodies.length);
  }

  play(tick: Tick): Tally {
    const zone = this.#zone;
    zone.walk(this.#gather(tick.walkers), tick.positions);
    zone.setLayers(
      this.#gather(tick.flagged),
      tick.layers.map((layers) => layers.whole),
    );
    zone.remove(this.#gather(tick.fallen));
    const successors = zone.insertMany(tick.successors.map(body));
    for (let i = 0; i < successors.length; i++) this.#handles[tick.fallen[i]] = successors[i];

    const { ids } = zone.queryMany(tick.uses.map((use) => this.#cast(use)));
    const halves = new Int32Array(ids.buffer, ids.byteOffset, 2 * ids.length);
    let sum = 0;
    for (let i = 0; i < halves.length; i += 2) sum = (sum + halves[i]) | 0;
    return { hits: ids.length, sumOfIds: sum >>> 0 };
  }

  #gather(numbers: Uint32Array): BigUint64Array {
    // In halves, so that no bigint is made.
    const column = new Int32Array(this.#column.buffer);
    const handles = new Int32Array(this.#handles.buffer);
    for (let i = 0; i < numbers.length; i++) {
      column[2 * i] = handles[2 * numbers[i]];
      column[2 * i + 1] = handles[2 * numbers[i] + 1];
    }
    return this.#column.subarray(0, numbers.length);
  }

  #cast(use: Use): Cast {
    return {
      skill: this.#names[use.skill],
      x: use.x,
      y: use.y,
      direction: [use.directionX, use.directionY],
      caster: use.caster < 0 ? undefined : this.#handles[use.caster],
      anyOf: use.anyOf.whole || undefined,
      noneOf: use.noneOf.whole,
    };
  }
}

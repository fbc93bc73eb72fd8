import { type Cast, Skills, Zone } from "hitmask";
import type { Recording, Server, Tally, Tick, Use } from "./recording.js";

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
    this.#handles = this.#zone.insertMany(recording.bodies);
    this.#column = new BigUint64Array(recording.bodies.length);
  }

  play(tick: Tick): Tally {
    const zone = this.#zone;
    zone.walk(this.#gather(tick.walkers), tick.positions);
    zone.setLayers(this.#gather(tick.flagged), tick.layers);
    zone.remove(this.#gather(tick.fallen));
    const successors = zone.insertMany(tick.successors);
    for (let i = 0; i < successors.length; i++) this.#handles[tick.fallen[i]] = successors[i];

    const { ids } = zone.queryMany(tick.uses.map((use) => this.#cast(use)));
    const halves = new Int32Array(ids.buffer, ids.byteOffset, 2 * ids.length);
    let sum = 0;
    for (let i = 0; i < halves.length; i += 2) sum = (sum + halves[i]) | 0;
    return { hits: ids.length, sumOfIds: sum >>> 0 };
  }

  #gather(numbers: Uint32Array): BigUint64Array {
    const column = this.#column;
    const handles = this.#handles;
    for (let i = 0; i < numbers.length; i++) column[i] = handles[numbers[i]];
    return column.subarray(0, numbers.length);
  }

  #cast(use: Use): Cast {
    return {
      skill: this.#names[use.skill],
      x: use.x,
      y: use.y,
      direction: [use.directionX, use.directionY],
      caster: use.caster < 0 ? undefined : this.#handles[use.caster],
      anyOf: use.anyOf || undefined,
      noneOf: use.noneOf,
    };
  }
}

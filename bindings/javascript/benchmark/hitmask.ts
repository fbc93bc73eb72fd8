import { type Body, type Cast, type Handle, type Judge, Skills, Zone } from "hitmask";
import type { Recording, Server, Spawn, Tally, Tick, Use } from "./recording.js";

function body({ id, layers, x, y, radius, elevation }: Spawn): Body<bigint> {
  return { id: id.whole, layers: layers.whole, x, y, radius, elevation };
}

abstract class HitmaskServer implements Server {
  readonly skills = new Skills();
  readonly zone: Zone<bigint>;
  abstract readonly handles: ArrayLike<Handle>;
  readonly #names: string[];
  readonly #tickNs: number;
  #nowNs = 0;

  constructor(recording: Recording) {
    const { skills } = this;
    skills.load(recording.skills);
    this.#names = skills.names();
    this.#tickNs = recording.tickMs * 1e6;
    this.zone = new Zone(skills);
    this.zone.insertMany(recording.bodies.map(body));
    if (this.#tickNs > 0) this.zone.tick(0);
  }

  abstract play(tick: Tick): Tally;

  /** The time of the next tick, or 0 if the scene has none. */
  protected advance(): number {
    this.#nowNs += this.#tickNs;
    return this.#nowNs;
  }

  cast(use: Use): Cast {
    const isArea = use.carrier >= 0;
    return {
      skill: this.#names[use.skill],
      x: use.x,
      y: use.y,
      direction: isArea ? undefined : [use.directionX, use.directionY],
      caster: use.caster < 0 ? undefined : this.handles[use.caster],
      attachedTo: isArea ? this.handles[use.carrier] : undefined,
      timeNs: use.timeNs || undefined,
      anyOf: use.anyOf.whole || undefined,
      noneOf: use.noneOf.whole,
    };
  }
}

function isCounted(kind: string): boolean {
  return kind === "hit" || kind === "exit";
}

// Much faster than `Number` of a bigint.
const whole = new BigUint64Array(1);
const halves = new Int32Array(whole.buffer);

function count(tally: Tally, id: bigint): void {
  whole[0] = id;
  tally.hits++;
  tally.sumOfIds = (tally.sumOfIds + halves[0]) >>> 0;
}

/** One call for each kind of thing in a tick. */
export class BulkServer extends HitmaskServer {
  readonly handles = BigUint64Array.from(this.zone.bodies(), (hit) => hit.body);
  readonly #column = new BigUint64Array(this.handles.length);
  judge?: Judge<bigint>;

  play(tick: Tick): Tally {
    const { zone } = this;
    zone.walk(this.#gather(tick.walkers), tick.positions);
    const layers = tick.layers.map((bits) => bits.whole);
    zone.setLayers(this.#gather(tick.flagged), layers);
    zone.remove(this.#gather(tick.fallen));
    const successors = zone.insertMany(tick.successors.map(body));
    for (let i = 0; i < successors.length; i++) this.handles[tick.fallen[i]] = successors[i];
    zone.startMany(tick.starts.map((use) => this.cast(use)));
    const tally = { hits: 0, sumOfIds: 0 };
    const nowNs = this.advance();
    if (nowNs > 0) {
      const events = zone.tickPacked(nowNs, this.judge);
      for (let i = 0; i < events.length; i++) if (isCounted(events.kind(i))) count(tally, events.id(i));
    }
    const { ids } = zone.queryMany(tick.uses.map((use) => this.cast(use)));
    for (let i = 0; i < ids.length; i++) count(tally, ids[i]);
    return tally;
  }

  #gather(numbers: Uint32Array): BigUint64Array {
    for (let i = 0; i < numbers.length; i++) this.#column[i] = this.handles[numbers[i]];
    return this.#column.subarray(0, numbers.length);
  }
}

/** One call for each body and each cast. */
export class NaturalServer extends HitmaskServer {
  readonly handles = this.zone.bodies().map((hit) => hit.body);

  play(tick: Tick): Tally {
    const { zone, handles } = this;
    const { walkers, positions, flagged, fallen } = tick;
    for (let i = 0; i < walkers.length; i++) zone.walk(handles[walkers[i]], positions[2 * i], positions[2 * i + 1]);
    for (let i = 0; i < flagged.length; i++) zone.setLayers(handles[flagged[i]], tick.layers[i].whole);
    for (let i = 0; i < fallen.length; i++) {
      zone.remove(handles[fallen[i]]);
      handles[fallen[i]] = zone.insert(body(tick.successors[i]));
    }
    for (const use of tick.starts) zone.start(this.cast(use));
    const tally = { hits: 0, sumOfIds: 0 };
    const nowNs = this.advance();
    if (nowNs > 0) for (const { kind, id } of zone.tick(nowNs)) if (isCounted(kind)) count(tally, id);
    for (const use of tick.uses) for (const { id } of zone.query(this.cast(use))) count(tally, id);
    return tally;
  }
}

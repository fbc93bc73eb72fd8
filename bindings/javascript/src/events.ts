import { type Context, EVENT, EVENT_KINDS } from "./answers.js";
import type { EventKind } from "./codes.js";
import { word } from "./engine.js";
import { Event } from "./header.js";
import type { AsGiven, CastEvent, U64 } from "./types.js";
import { copyOut } from "./values.js";

/** A copy of a tick's events, by their index. No object is made of one until `get` asks for it. */
export class PackedEvents<Id extends U64 = AsGiven> {
  readonly length: number;
  readonly #rows: DataView;
  readonly #context: Context;

  /** @internal `out` has the pointer to the rows, and their count. */
  constructor(out: number, context: Context) {
    this.length = word(out + 4);
    this.#rows = new DataView(copyOut(word(out), this.length * Event.size));
    this.#context = context;
  }

  get(index: number): CastEvent<Id> {
    return EVENT.read(this.#rows, this.#row(index), this.#context);
  }

  kind(index: number): EventKind {
    return EVENT_KINDS[this.#rows.getUint32(this.#row(index) + Event.at.kind, true)];
  }

  skill(index: number): string {
    return this.#context.skills.nameOf(this.#rows.getUint32(this.#row(index) + Event.at.skill, true));
  }

  id(index: number): Id {
    return this.#context.ids.read(this.#row(index) + Event.at.id, this.#rows);
  }

  casterId(index: number): Id | undefined {
    const row = this.#row(index);
    const isKnown = this.#rows.getUint32(row + Event.at.hasCasterId, true) !== 0;
    return isKnown ? this.#context.ids.read(row + Event.at.casterId, this.#rows) : undefined;
  }

  #row(index: number): number {
    if (index >>> 0 !== index || index >= this.length) throw new RangeError(`no event has the index ${index}`);
    return index * Event.size;
  }
}

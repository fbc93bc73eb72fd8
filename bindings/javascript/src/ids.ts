// Gives ids back as they were given: `7` is not `7n` to `===` or to a `Map`.

import { memory } from "./engine.js";
import type { AsGiven, U64 } from "./types.js";

const HALF = 2 ** 32;
/** From this high half on, no `number` is exact. */
const UNSAFE = 2 ** 21;

/** Which ids of one kind are bigints. Only ids of another type than the first take memory. */
export class IdTypes {
  #areBigints: boolean | undefined;
  #exceptions = new Set<number>();
  #hasBigint = false;

  note(id: U64): void {
    const isBigint = typeof id === "bigint";
    this.#hasBigint ||= isBigint;
    if (isBigint && id > Number.MAX_SAFE_INTEGER) return;
    this.#areBigints ??= isBigint;
    if (isBigint !== this.#areBigints) this.#exceptions.add(Number(id));
    else if (this.#exceptions.size > 0) this.#exceptions.delete(Number(id));
  }

  copy(): IdTypes {
    const copy = new IdTypes();
    copy.#areBigints = this.#areBigints;
    copy.#exceptions = new Set(this.#exceptions);
    copy.#hasBigint = this.#hasBigint;
    return copy;
  }

  /** The id at an address. */
  read(at: number, view = memory()): AsGiven {
    const high = view.getUint32(at + 4, true);
    if (high < UNSAFE) {
      const low = view.getUint32(at, true);
      const id = high === 0 ? low : high * HALF + low;
      if (!this.#hasBigint || (this.#areBigints === true) === this.#exceptions.has(id)) return id;
    }
    return view.getBigUint64(at, true);
  }

  /** The ids of `count` rows, as numbers unless a bigint was ever given. */
  column(at: number, rowSize: number, count: number): Float64Array | BigUint64Array {
    if (this.#hasBigint) return bigColumn(at, rowSize, count);
    const view = memory();
    const ids = new Float64Array(count);
    for (let i = 0; i < count; i++, at += rowSize) {
      ids[i] = view.getUint32(at + 4, true) * HALF + view.getUint32(at, true);
    }
    return ids;
  }
}

/** A zone's kinds of ids. */
export interface ZoneIds {
  ids: IdTypes;
  tags: IdTypes;
  walls: IdTypes;
}

/** A field of `count` rows. It is copied in halves, so that no bigint is made. */
export function bigColumn(at: number, rowSize: number, count: number): BigUint64Array {
  const view = memory();
  const halves = new Int32Array(2 * count);
  for (let i = 0; i < count; i++, at += rowSize) {
    halves[2 * i] = view.getInt32(at, true);
    halves[2 * i + 1] = view.getInt32(at + 4, true);
  }
  return new BigUint64Array(halves.buffer);
}

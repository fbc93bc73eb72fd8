// Writes values to the module's memory. WebAssembly would wrap, round or zero what does not fit, so each is checked.

import { memory, memoryBytes, reserve, word } from "./engine.js";
import type { U64 } from "./types.js";

/** How one kind of value is stored. `name` is for messages. */
export interface Codec {
  size: number;
  /** The typed array that holds just such values, and so can be copied whole. */
  array?: new (
    length: number,
  ) => ArrayBufferView;
  write(at: number, value: unknown, name: string): void;
}

export function mistake(name: string, wanted: string, value: unknown): TypeError {
  const isPlain = value === null || !["object", "function", "string"].includes(typeof value);
  const shown = isPlain ? String(value) : typeof value === "string" ? JSON.stringify(value) : `this ${typeof value}`;
  return new TypeError(`${name} must be ${wanted}, not ${shown}`);
}

export function float(value: unknown, name: string): number {
  if (typeof value !== "number") throw mistake(name, "a number", value);
  return value;
}

export function u32(value: unknown, name: string): number {
  if (typeof value !== "number" || value >>> 0 !== value)
    throw mistake(name, "a whole number from 0 to 2^32 - 1", value);
  return value;
}

export function u64(value: unknown, name: string): bigint {
  if (typeof value === "bigint" && BigInt.asUintN(64, value) === value) return value;
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= 0) return BigInt(value);
  throw mistake(name, "a bigint from 0 to 2^64 - 1, or a whole number from 0 to 2^53 - 1", value);
}

export function boolean(value: unknown, name: string): boolean {
  if (typeof value !== "boolean") throw mistake(name, "true or false", value);
  return value;
}

export function codeOf(codes: Record<string, number>, value: unknown, name: string): number {
  const code = typeof value === "string" ? codes[value] : undefined;
  if (typeof code !== "number") throw mistake(name, `one of ${Object.keys(codes).join(", ")}`, value);
  return code;
}

export function listOf(value: unknown, name: string): ArrayLike<unknown> {
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)) return value as ArrayLike<unknown>;
  throw mistake(name, "an array or a typed array", value);
}

export function lengthOf(value: unknown, name: string): number {
  return listOf(value, name).length;
}

export function checkKeys(options: object, keys: readonly string[]): void {
  if (typeof options !== "object" || options === null) throw mistake("options", "an object", options);
  for (const key in options) if (!keys.includes(key)) throw mistake("an option", `one of ${keys.join(", ")}`, key);
}

export function setBits(at: number, bits: number): void {
  memory().setUint32(at, word(at) | bits, true);
}

export const F32: Codec = {
  size: 4,
  array: Float32Array,
  write: (at, value, name) => memory().setFloat32(at, float(value, name), true),
};

/** A factor, for which 0 is a mistake. */
export const NONZERO: Codec = {
  ...F32,
  write(at, value, name) {
    if (Math.fround(float(value, name)) === 0) throw mistake(name, "above 0", value);
    F32.write(at, value, name);
  },
};

export const U32: Codec = {
  size: 4,
  array: Uint32Array,
  write: (at, value, name) => memory().setUint32(at, u32(value, name), true),
};

// Several times as fast as `setBigUint64`.
const whole = new BigUint64Array(1);
const halves = new Int32Array(whole.buffer);

export const BIG: Codec = {
  size: 8,
  array: BigUint64Array,
  write(at, value, name) {
    whole[0] = u64(value, name);
    const view = memory();
    view.setInt32(at, halves[0], true);
    view.setInt32(at + 4, halves[1], true);
  },
};

/** A boolean that is one bit of a word. */
export function flag(bit: number): Codec {
  return {
    size: 4,
    write: (at, value, name) => setBits(at, boolean(value, name) ? bit : 0),
  };
}

/** A boolean that is true by default, so that its bit stands for false. */
export function unless(bit: number): Codec {
  return {
    size: 4,
    write: (at, value, name) => setBits(at, boolean(value, name) ? 0 : bit),
  };
}

/** From `least` to `most` numbers, in room for the most. */
export function several(codec: Codec, least: number, most: number): Codec {
  return {
    size: most * codec.size,
    write(at, value, name) {
      const items = listOf(value, name);
      if (items.length < least || items.length > most) {
        throw new TypeError(
          `${name} must have ${least === most ? "" : "at most "}${most} numbers, not ${items.length}`,
        );
      }
      for (let i = 0; i < items.length; i++) codec.write(at + i * codec.size, items[i], name);
    },
  };
}

/** Copies values into the frame, and gives their address. */
export function writeAll(codec: Codec, values: unknown, name: string): number {
  const items = listOf(values, name);
  const at = reserve(items.length * codec.size);
  if (codec.array !== undefined && values instanceof codec.array) {
    memoryBytes().set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), at);
    return at;
  }
  let i = 0;
  try {
    for (; i < items.length; i++) codec.write(at + i * codec.size, items[i], name);
  } catch (error) {
    if (error instanceof TypeError && items.length > 1) error.message = `row ${i}: ${error.message}`;
    throw error;
  }
  return at;
}

export function copyOut(at: number, bytes: number): ArrayBuffer {
  return memoryBytes().slice(at, at + bytes).buffer;
}

/** An address and a count, as the C interface takes an array. */
export type Span = [at: number, count: number];

export function span(codec: Codec, values: unknown, name: string): Span {
  return [writeAll(codec, values, name), lengthOf(values, name)];
}

export function handles(values: ArrayLike<U64>, name = "bodies"): Span {
  return span(BIG, values, name);
}

export function points(values: unknown, name: string): Span {
  const [at, count] = span(F32, values, name);
  if (count % 2 !== 0) throw new TypeError(`${name} must have an x and a y for each point, not ${count} numbers`);
  return [at, count / 2];
}

export function bytes(values: unknown, name: string): Span {
  if (!(values instanceof Uint8Array)) throw mistake(name, "a Uint8Array", values);
  const at = reserve(values.length);
  memoryBytes().set(values, at);
  return [at, values.length];
}

const encoder = new TextEncoder();

export function text(value: unknown, name: string): Span {
  if (typeof value !== "string") throw mistake(name, "a string", value);
  return bytes(encoder.encode(value), name);
}

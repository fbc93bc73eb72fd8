// Lets the module call a judge that is written in JavaScript.

import { c } from "./engine.js";

/**
 * A table holds only functions of WebAssembly, and this module makes one of any other:
 * `(module (import "" "f" (func (param i32 i32) (result i32))) (export "f" (func 0)))`
 */
// biome-ignore format: a section a line
const ADAPTER = Uint8Array.of(
  0, 97, 115, 109, 1, 0, 0, 0,
  1, 7, 1, 96, 2, 127, 127, 1, 127,
  2, 6, 1, 0, 1, 102, 0, 0,
  7, 5, 1, 1, 102, 0, 0,
);

// A judge may tick another zone, so there can be several. The context is a place in this list.
const judges: ((event: number) => number)[] = [];
let pointer: number | undefined;

function install(): number {
  const f = (context: number, event: number): number => judges[context](event >>> 0);
  const adapter = new WebAssembly.Instance(new WebAssembly.Module(ADAPTER), { "": { f } });
  const place = c.__indirect_function_table.grow(1);
  c.__indirect_function_table.set(place, adapter.exports.f);
  return place;
}

/** Gives `tick` a function pointer and a context that lead to `judge`, which must not throw. */
export function withJudge(
  judge: (event: number) => number,
  tick: (pointer: number, context: number) => number,
): number {
  pointer ??= install();
  try {
    return tick(pointer, judges.push(judge) - 1);
  } finally {
    judges.pop();
  }
}

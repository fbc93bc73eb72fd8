import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const module = new URL("../../../target/wasm/wasm32-unknown-unknown/release/hitmask_wasm_golden.wasm", import.meta.url);
const { instance } = await WebAssembly.instantiate(readFileSync(module));
const { fight, golden, memory } = instance.exports;
const outcome = (at) => [...new BigUint64Array(memory.buffer, at, 2)];

for (const [battle, name] of ["field", "fortress", "fortress with floors"].entries()) {
  test(`the ${name} has its golden hash in WebAssembly`, () => {
    assert.deepEqual(outcome(fight(battle)), outcome(golden(battle)));
  });
}

// Holds the committed engine against one that was built from today's sources, which HITMASK_ENGINE names.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { writePlayground } from "./driver.js";

const ROOT = new URL("../../../", import.meta.url);
const FOLDERS = ["examples/battle/", "examples/cookbook/", "examples/siege/", "crates/cli/tests/frozen/"];

/**
 * @param {string | URL} path
 * @returns {(request: object) => string}
 */
function load(path) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(gunzipSync(readFileSync(path))));
  const { memory, reserve, answer, answer_length } = /** @type {Exports} */ (exports);
  return (request) => {
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    const start = reserve(bytes.length);
    new Uint8Array(memory.buffer).set(bytes, start);
    const [at, length] = [answer(), answer_length()];
    return new TextDecoder().decode(new Uint8Array(memory.buffer, at, length));
  };
}

/** The sample scene in many states, each example as a drop, and each of their files damaged. */
function* requests() {
  const page = readFileSync(new URL(writePlayground()), "utf8");
  const { scene } = JSON.parse(page.match(/id="opening"[^>]*>([^<]+)/)?.[1] ?? "");
  yield { scene, wantsFiles: true };
  yield { scene: { ...scene, flags: { "tick-ms": ["17"] } } };
  for (let cast = 0; cast < 4; cast++) yield { scene, view: { cast } };
  for (const folder of FOLDERS.map((name) => new URL(name, ROOT))) {
    const names = readdirSync(folder).filter((name) => /^(skills\.toml|(crowd|casts|moves|walls)\.csv)$/.test(name));
    const files = names.map((name) => ({ name, base64: readFileSync(new URL(name, folder), "base64") }));
    yield { scene, upload: { files } };
    for (const [damaged, name] of names.entries()) {
      const text = readFileSync(new URL(name, folder), "utf8").replace(/\d(?=\D*$)/, "?");
      const own = { name, text };
      yield { scene, upload: { files: files.map((file, place) => (place === damaged ? own : file)) } };
    }
  }
}

const fresh = process.env.HITMASK_ENGINE;
test("the committed engine answers as today's sources do", { skip: !fresh }, () => {
  const [committed, built] = [new URL("web/playground/engine.wasm.gz", ROOT), fresh ?? ""].map(load);
  let pictures = 0;
  for (const request of requests()) {
    const answer = built(request);
    assert.ok(committed(request) === answer, "it does not: run `just playground`, and commit the module");
    pictures += Number(answer.includes('"picture"'));
  }
  assert.ok(pictures >= 7, `only ${pictures} requests gave a picture`);
});

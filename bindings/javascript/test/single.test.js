import assert from "node:assert/strict";
import { test } from "node:test";
import { arrow, ids, nova, scene, story } from "./fixture.js";

const WRITES = [
  ["walk", [], 6, 7],
  ["teleport", [], 8, 9],
  ["set", ["facingDeg"], 90],
  ["setLayers", [], 2n ** 63n],
  ["setGroups", [2], 5],
  ["setValues", [3], 0.5],
];

test("a write to one body does what a batch does", () => {
  const [single, bulk] = [scene(), scene()];
  for (const [method, kind, ...values] of WRITES) {
    single.zone[method](...kind, single.a, ...values);
    bulk.zone[method](...kind, [bulk.a], values);
    assert.deepEqual(single.zone.get(single.a), bulk.zone.get(bulk.a), method);
  }
  single.zone.cancel(single.zone.start(arrow));
  assert.deepEqual(story(single.zone.tick(1)), ["end cancelled"]);
});

test("a bad write is refused at once, with its body", () => {
  const { zone, a, b } = scene();
  zone.remove(a);
  const before = zone.save();
  for (const [method, kind, ...values] of [...WRITES, ["remove", []]]) {
    assert.throws(() => zone[method](...kind, a, ...values), { status: "no_such_body", body: a });
  }
  assert.throws(() => zone.walk(b, Number.NaN, 0), { status: "bad_value", body: b, message: /^(?!row)/ });
  assert.throws(() => zone.walk(b, 1), { name: "TypeError", message: /y must be a number/ });
  assert.throws(() => zone.cancel(5n), { status: "no_such_cast" });
  assert.deepEqual(zone.save(), before);
});

test("a query within a loop over hits leaves those hits", () => {
  const { zone } = scene();
  const splashes = zone.query(nova).map((hit) => [hit.id, ids(zone.query({ ...nova, x: zone.get(hit.body).x }))]);
  assert.deepEqual(splashes, [
    [1, [1, 2]],
    [2, [2, 1, 3]],
  ]);
});

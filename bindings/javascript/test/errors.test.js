import assert from "node:assert/strict";
import { test } from "node:test";
import { WallMap, Zone } from "hitmask";
import { arrow, caught, ids, nova, SECOND, scene, story } from "./fixture.js";

test("bad input names its cause, and changes nothing", () => {
  const { skills, zone, a } = scene();
  zone.tick(5);
  const before = zone.save();
  const body = { id: 9, x: 0, y: 0 };
  const mistakes = [
    [() => zone.insert({ ...body, id: 2 ** 53 }), /id must be a bigint/],
    [() => zone.insert({ ...body, id: 2n ** 64n }), /id must be a bigint/],
    [() => zone.insert({ ...body, layers: -1 }), /layers must be a bigint/],
    [() => zone.insertMany([body, { ...body, x: "1" }]), /row 1: x must be a number, not "1"/],
    [() => zone.insert({ id: 9, x: 0 }), /a body needs y/],
    [() => zone.insert({ ...body, raduis: 1 }), /no key "raduis"/],
    [() => zone.insert({ ...body, groups: [1, 2, 3, 4, 5] }), /groups must have at most 4/],
    [() => zone.insert(null), /a body must be an object, not null/],
    [() => zone.walk(a, [1, 2]), /x must be a number/],
    [() => zone.getMany(undefined), /bodies must be an array/],
    [() => zone.walk([a], [1]), /an x and a y/],
    [() => zone.set("speed", [a], [1]), /field must be one of radius/],
    [() => zone.query({ ...nova, scale: 0 }), /scale must be above 0/],
    [() => zone.query({ ...nova, maxTargets: 1.5 }), /maxTargets must be a whole number/],
    [() => zone.query({ ...nova, aim: [1] }), /aim must have 2 numbers/],
    [() => zone.tick(5.5), /nowNs must be/],
    [() => zone.setMap({}), /map must be a WallMap/],
    [() => skills.load("", { csv: true }), /an option must be one of format/],
  ];
  for (const [work, message] of mistakes) assert.throws(work, { name: "TypeError", message });
  const refusals = [
    [() => zone.insert({ ...body, radius: Number.NaN }), "bad_value", /^(?!row).*radius/],
    [() => zone.walk([a], [1, 2, 3, 4]), "unequal_lengths", /2/],
    [() => zone.query({ ...nova, skill: "nowa" }), "no_such_skill", /nowa/],
    [() => zone.query(arrow), "conflict", /takes no time/],
    [() => zone.get(12345n), "no_such_body", /body/],
    [() => zone.tick(4), "tick_runs_backwards", /tick/],
    [() => skills.load("nova = { shape = 'circle' }"), "bad_skill", /radius/],
    [() => Zone.restore(skills, before.subarray(0, 20)), "bad_snapshot", /snapshot/],
  ];
  for (const [work, status, message] of refusals) assert.throws(work, { name: "HitmaskError", status, message });
  assert.deepEqual(zone.save(), before);
  assert.deepEqual(ids(zone.query(nova)), [1, 2]);
});

test("a batch does its good rows, and gives their answers with the error", () => {
  const { zone } = scene();
  const error = caught(() =>
    zone.insertMany([
      { id: 8, x: Number.NaN, y: 0 },
      { id: 9, x: 1, y: 0 },
    ]),
  );
  assert.deepEqual([error.status, error.badRows], ["bad_rows", [{ index: 0, status: "bad_value" }]]);
  assert.deepEqual([error.result[0], zone.get(error.result[1]).id], [0n, 9]);
  assert.deepEqual([...caught(() => zone.queryMany([arrow, nova])).result.offsets], [0, 0, 3]);
  const lines = [Number.NaN, 0].map((x1) => ({ x1, y1: 0, x2: 1, y2: 0 }));
  assert.deepEqual([...caught(() => zone.sees(lines)).result], [0, 1]);
});

test("a judge that fails loses no event", () => {
  const judges = [
    [(zone) => zone.query(nova), "busy"],
    [(zone) => zone.free(), "busy"],
    [() => true, undefined],
  ];
  for (const [judge, status] of judges) {
    const { zone } = scene();
    zone.start(arrow);
    const error = caught(() => zone.tick(SECOND, () => judge(zone)));
    assert.deepEqual([error.status, error.cause.status], ["judge_failed", status]);
    assert.deepEqual(story(error.result), ["hit 1", "end capped"]);
    assert.deepEqual(ids(zone.query(nova)), [1, 2]);
  }
});

test("objects are freed in any order, and then refuse calls", () => {
  const { skills, zone } = scene();
  const map = new WallMap([{ id: 1, x1: 3, y1: -1, x2: 3, y2: 1 }]);
  zone.setMap(map);
  skills.free();
  map[Symbol.dispose]();
  assert.deepEqual(ids(zone.query(nova)), [1]);
  assert.throws(() => zone.setMap(map), { status: "freed" });
  assert.throws(() => new Zone(skills), { status: "freed" });
  zone.free();
  zone.free();
  assert.throws(() => zone.query(nova), { status: "freed" });
  assert.throws(() => zone.info(), { status: "freed" });
});

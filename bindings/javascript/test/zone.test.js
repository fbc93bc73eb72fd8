import assert from "node:assert/strict";
import { test } from "node:test";
import { slotOf, WallMap, wallsAroundTiles, Zone } from "hitmask";
import { arrow, ids, nova, SECOND, scene, story } from "./fixture.js";

test("ids, layers and tags keep all 64 bits", () => {
  const { zone } = scene();
  const [id, top] = [2n ** 64n - 3n, 2n ** 63n];
  const body = zone.insert({ id, x: 1, y: 0, layers: top });
  assert.deepEqual(zone.query({ ...nova, anyOf: top }), [{ body, id }]);
  const hits = zone.queryMany([
    { ...nova, anyOf: 0 },
    { ...nova, allOf: top },
  ]);
  assert.deepEqual(
    [[...hits.offsets], [...hits.ids], [...hits.bodies], [...hits.slots]],
    [[0, 0, 1], [id], [body], [slotOf(body)]],
  );
  zone.start({ ...nova, anyOf: top, tag: id - 1n });
  const [hit] = zone.tick(1);
  assert.deepEqual([hit.id, hit.tag, hit.body], [id, id - 1n, body]);
});

test("every write shows in the body", () => {
  const { zone, a, b } = scene();
  zone.teleport(BigUint64Array.of(b, a).subarray(1), Float32Array.of(0, 0, 6, 7).subarray(2));
  for (const [i, field] of ["radius", "elevation", "height", "facingDeg"].entries())
    zone.set(field, [a], Float64Array.of(i + 1));
  zone.setLayers([a], [9]);
  zone.setGroups(2, [a], Uint32Array.of(5));
  zone.setValues(3, [a], [0.5]);
  assert.deepEqual(zone.get(a), {
    id: 1,
    layers: 9n,
    x: 6,
    y: 7,
    radius: 1,
    elevation: 2,
    height: 3,
    facingDeg: 4,
    groups: [0, 0, 5, 0],
    values: [0, 0, 0, 0.5],
  });
  zone.remove([b]);
  assert.deepEqual(ids(zone.bodies()), [1, 3]);
});

test("parts, exceptions, masks, reasons and outlines", () => {
  const { zone, a, b, c } = scene();
  assert.deepEqual(
    [
      ...zone.queryMany([
        { ...nova, except: [a] },
        { ...nova, except: [b] },
      ]).ids,
    ],
    [2, 1],
  );
  assert.equal(zone.mask(nova)[0], (1 << slotOf(a)) | (1 << slotOf(b)));
  assert.deepEqual(zone.explain(nova, [c]), [{ reason: "outside", by: 2.5, wall: 0, text: "outside by 2.5" }]);
  const rings = zone.outline({ ...nova, scale: 2 }, 0.01);
  assert.equal(rings.length, 1);
  assert.ok(Math.abs(Math.hypot(rings[0][2], rings[0][3]) - 10) < 0.02);
  zone.setParts(c, [{ forward: -3, radius: 1 }]);
  assert.deepEqual(ids(zone.query(nova)), [1, 2, 3]);
});

test("shapes from code, with holes and groups", () => {
  const { skills, zone, a, b, c } = scene();
  const square = (half) => [
    [-half, -half],
    [half, -half],
    [half, half],
    [-half, half],
  ];
  skills.addShape(
    "moat",
    [
      { shape: "polygon", corners: square(9) },
      { shape: "hole", corners: square(3) },
    ],
    { order: "farthest" },
  );
  assert.deepEqual(ids(zone.query({ ...nova, skill: "moat" })), [3, 2]);
  skills.addShape("heal", [{ shape: "circle", radius: 9 }], { sameGroup: [1], hitsCaster: true, order: "id" });
  zone.setGroups(1, [a, b, c], [7, 7, 8]);
  assert.deepEqual(ids(zone.query({ ...nova, skill: "heal", caster: a })), [1, 2]);
  assert.deepEqual(ids(zone.query({ ...nova, skill: "heal", groups: [{ kind: 1, group: 8 }] })), [3]);
  assert.deepEqual(skills.describe("heal"), {
    isInstant: true,
    needsTarget: false,
    needsCaster: true,
    needsAimPoint: false,
  });
});

test("a CSV file replaces a skill in a running zone", () => {
  const { skills, zone } = scene();
  skills.load("skill;shape;radius\nnova;circle;1,75\n", { format: "csv", decimal: "comma" });
  assert.deepEqual(ids(zone.query(nova)), [1]);
  assert.deepEqual(skills.names(), ["nova", "arrow"]);
});

test("history", () => {
  const { zone, a } = scene();
  zone.keepHistory(2n * SECOND);
  zone.tick(SECOND);
  zone.walk([a], [50, 0]);
  zone.tick(2n * SECOND);
  assert.deepEqual(ids(zone.query(nova)), [2]);
  assert.deepEqual(ids(zone.query({ ...nova, rewindNs: SECOND })), [1, 2]);
  assert.equal(zone.get(a, SECOND).x, 2);
});

test("walls and doors", () => {
  const { zone } = scene();
  const walls = wallsAroundTiles(Uint8Array.of(0, 1), 2, 2, [3, -1]);
  assert.equal(walls.length, 4);
  zone.setMap(new WallMap(walls));
  const lines = [4, 9].map((x2) => ({ x1: 0, y1: 0, x2, y2: 0 }));
  assert.deepEqual([...zone.sees(lines)], [1, 0]);
  assert.deepEqual(
    zone.firstWalls(lines).map((hit) => hit?.distance),
    [undefined, 5],
  );
  const door = { id: 9n, layers: 1n, x1: 1, y1: -1, x2: 1, y2: 1, top: 3 };
  zone.addDoors([door]);
  assert.deepEqual(zone.doors(), [door]);
  assert.deepEqual([...zone.sees(lines)], [0, 0]);
  zone.removeDoors([9]);
  assert.deepEqual(zone.doors(), []);
});

test("casts in flight are steered, listed, saved and cancelled", () => {
  const { skills, zone, a } = scene();
  const cast = zone.start({ ...arrow, facingDeg: 90, caster: a, tag: 5 });
  zone.tick(SECOND / 2n);
  zone.steer([cast], [-2, 0]);
  zone.tick(SECOND);
  const [{ x, y, skill, radius }] = zone.flights([cast]);
  assert.deepEqual([x, y, skill, radius], [-5, 5, "arrow", undefined]);
  assert.equal(zone.outline(cast, 0.1).length, 1);

  const copy = Zone.restore(skills, zone.save(), { nowNs: 9n * SECOND });
  assert.equal(copy.info().lastTickNs, 9n * SECOND);
  copy.cancel(copy.flights().map((flight) => flight.cast));
  assert.deepEqual(story(copy.tick(10n * SECOND)), ["end cancelled"]);
  assert.equal(zone.cancelBy(a), 1);
});

test("an aura follows a body, and says whom it misses", () => {
  const { skills, zone, a, b, c } = scene();
  skills.load(
    "aura = { shape = 'circle', radius = 2, until_cancelled = true, intervals_ms = [1000], rehit = 'reentry' }",
  );
  const aura = zone.start({ ...nova, skill: "aura" });
  zone.watch(aura, [c]);
  assert.deepEqual(story(zone.tick(0)).sort(), ["hit 1", "miss outside"]);
  assert.deepEqual([zone.putOut(aura, a), zone.putOut(aura, b)], [true, false]);
  zone.attach(aura, c);
  assert.ok(story(zone.tick(SECOND)).includes("hit 3"));
});

test("a judge spares bodies, and may use other zones", () => {
  const { skills, zone } = scene();
  const other = scene().zone;
  zone.start(arrow);
  const events = zone.tick(SECOND, (hit) => {
    skills.load("more = { shape = 'circle', radius = 1 }");
    other.start(nova);
    assert.deepEqual(story(other.tick(hit.timeNs, () => "stop")), ["end stopped"]);
    other.queryMany(Array(2000).fill(nova));
    return hit.id === 1 ? "pass" : "hit";
  });
  assert.deepEqual(story(events), ["hit 2", "end capped"]);
});

test("answers outlive later calls and the growth of memory", () => {
  const { zone } = scene();
  const hits = zone.queryMany([nova]);
  const crowd = zone.insertMany(Array.from({ length: 100_000 }, (_, i) => ({ id: i + 9, x: i + 100, y: 0 })));
  assert.equal(zone.get(crowd[99_999]).id, 100_008);
  assert.equal(zone.queryMany([]).ids.length, 0);
  assert.deepEqual([...hits.ids], [1, 2]);
});

test("packed events are those of a tick, and outlive the next", () => {
  const { skills, zone, c } = scene();
  zone.start({ ...nova, caster: c, tag: 4 });
  zone.start(arrow);
  const twin = new Zone(skills);
  twin.copyFrom(zone);
  const [events, packed] = [zone.tick(SECOND), twin.tickPacked(SECOND)];
  assert.equal(twin.tickPacked(2n * SECOND).length, 0);
  assert.equal(packed.length, 5);
  for (const [i, event] of events.entries()) {
    assert.deepEqual(packed.get(i), event);
    for (const key of ["kind", "skill", "id", "casterId"]) assert.equal(packed[key](i), event[key]);
  }
  for (const index of [-1, 0.5, 5]) assert.throws(() => packed.id(index), RangeError);
});

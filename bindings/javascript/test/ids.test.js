import assert from "node:assert/strict";
import { test } from "node:test";
import { WallMap, Zone } from "hitmask";
import { caught, nova, scene } from "./fixture.js";

const idsOf = (hits) => hits.map((hit) => hit.id);

for (const type of [Number, BigInt]) {
  test(`an id that goes in as a ${type.name} comes back as one`, () => {
    const zone = new Zone(scene().skills);
    const [id, casterId, tag, wall] = [7, 2 ** 53 - 1, 8, 9].map(type);
    const players = new Map([[id, "Ada"]]);
    const body = zone.insert({ id, x: 1, y: 0 });
    const caster = zone.insert({ id: casterId, x: 0, y: 3 });
    zone.setMap(new WallMap([{ id: wall, x1: -1, y1: 2, x2: 1, y2: 2 }]));
    assert.equal(players.get(zone.query(nova)[0].id), "Ada");
    assert.equal(players.get(zone.queryMany([nova]).ids[0]), "Ada");
    assert.equal(players.get(zone.get(body).id), "Ada");
    assert.equal(zone.explain(nova, [caster])[0].wall, wall);
    zone.start({ ...nova, caster, tag });
    const [hit] = zone.tick(1);
    assert.deepEqual([hit.id, hit.casterId, hit.tag], [id, casterId, tag]);
  });
}

test("types may be mixed, and a row that is skipped changes none", () => {
  const { zone } = scene();
  const body = zone.insert({ id: 7n, x: 1, y: 0 });
  caught(() => zone.insert({ id: 1n, x: Number.NaN, y: 0 }));
  assert.deepEqual(idsOf(zone.query(nova)), [7n, 1, 2]);
  zone.remove(body);
  zone.insert({ id: 7, x: 1, y: 0 });
  assert.deepEqual(idsOf(zone.query(nova)), [7, 1, 2]);

  const wall = { x1: 0, y1: 1, x2: 1, y2: 1 };
  zone.addDoors([{ ...wall, id: 5n }]);
  zone.setMap(new WallMap([{ ...wall, id: 6 }]));
  assert.deepEqual(idsOf(zone.doors()), [5n]);
});

test("a restored zone gives numbers where they are exact, or bigints if it is told to", () => {
  const { skills, zone } = scene();
  const large = 2n ** 53n + 1n;
  zone.insert({ id: large, x: 1, y: 0 });
  const restored = Zone.restore(skills, zone.save());
  assert.deepEqual(idsOf(restored.query(nova)), [large, 1, 2]);
  assert.deepEqual([...restored.queryMany([nova]).ids], [large, 1n, 2n]);
  assert.deepEqual(idsOf(Zone.restore(skills, zone.save(), { bigints: ["ids"] }).query(nova)), [large, 1n, 2n]);
  assert.throws(() => Zone.restore(skills, zone.save(), { bigints: ["skills"] }), TypeError);
});

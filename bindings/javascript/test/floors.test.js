import assert from "node:assert/strict";
import { test } from "node:test";
import { WallMap } from "hitmask";
import { caught, ids, nova, scene } from "./fixture.js";

const floor = {
  vertices: Float32Array.of(-9, -9, 3, 9, -9, 3, 9, 9, 3, -9, 9, 3),
  indices: Uint16Array.of(0, 1, 2, 0, 2, 3),
  clearance: 0.5,
};

test("a floor hides the bodies below it", () => {
  const { zone, a } = scene();
  zone.setMap(new WallMap([], { ...floor, ids: [70, 60], layers: [1, 2] }));
  zone.insert({ id: 8, x: 2, y: 0, elevation: 3 });
  const above = { ...nova, elevation: 3 };
  assert.deepEqual(ids(zone.query(above)), [8]);
  assert.equal(zone.explain(above, [a])[0].wall, 70);
  const down = { x1: 0, y1: 0, x2: 4, y2: 0, elevation1: 6 };
  const [met, ofOtherLayer] = zone.firstWalls([down, { ...down, wallLayers: 2 }]);
  assert.ok(Math.abs(met.elevation - 3) < 0.01);
  assert.equal(ofOtherLayer, null);
});

test("the ground is at most the clearance above", () => {
  const { zone } = scene();
  zone.setMap(new WallMap([], { ...floor, firstId: 40 }));
  assert.deepEqual(zone.ground(0, 2, 2.75), { triangle: 41, elevation: 3 });
  assert.deepEqual(zone.grounds([2, 0, 2.75, 2, 0, 0]), [{ triangle: 40, elevation: 3 }, null]);
  assert.equal(caught(() => zone.ground(0, 0, Number.NaN)).status, "bad_value");
  assert.throws(() => zone.grounds([0, 0]), TypeError);
});

test("sight may go to the edge or come from the caster", () => {
  const { skills, zone, a, c } = scene();
  zone.setMap(new WallMap([{ id: 1, x1: 7.75, y1: -9, x2: 7.75, y2: 9 }], floor));
  skills.addShape("edge", [{ shape: "circle", radius: 1 }], { sightEdge: true });
  skills.addShape("blast", [{ shape: "circle", radius: 1 }], { sightFromCaster: true });
  assert.deepEqual(ids(zone.query({ skill: "edge", x: 7, y: 0 })), [3]);
  assert.deepEqual(ids(zone.query({ skill: "blast", x: 4, y: 0, caster: a })), [2]);
  assert.deepEqual(ids(zone.query({ skill: "blast", x: 4, y: 0, caster: c })), []);
});

test("a bad mesh is refused", () => {
  const refusal = (changes) => caught(() => new WallMap([], { ...floor, ...changes }));
  assert.equal(refusal({ indices: [0, 1, 4] }).status, "bad_value");
  assert.equal(refusal({ layers: [1] }).status, "unequal_lengths");
  assert.ok(refusal({ vertices: null }) instanceof TypeError);
  assert.ok(refusal({ faces: [0, 1, 2] }) instanceof TypeError);
});

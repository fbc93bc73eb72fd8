import assert from "node:assert/strict";
import { test } from "node:test";
import { Skills, Zone } from "hitmask";
import { ids, SECOND } from "./fixture.js";

/** Bodies 1 and 2 stand east and north of the origin, and 3 and 4 upstairs, west and south. All face north. */
function world() {
  const skills = new Skills();
  skills.define("group_kind", "party", 0);
  skills.load(`
    nova = { shape = 'circle', radius = 5, order = 'id', above = 1, below = 1 }
    beam = { shape = 'rect', length = 5, width = 1 }
    pick = { shape = 'circle', radius = 5, order = 'random', max_targets = 1 }
    heal = { shape = 'circle', radius = 5, same_group = ['party'] }
    spark = { shape = 'circle', radius = 1, copies = 1024 }
    [burst]
    shape = 'circle'
    radius = 5
    copies = 40
    then = [{ skill = 'spark', on = 'hit', delay_ms = 9000 }]`);
  const zone = new Zone(skills);
  const [east, north, upstairs] = zone.insertMany([
    { id: 1, x: 2, y: 0, facingDeg: 90 },
    { id: 2, x: 0, y: 2, facingDeg: 90, height: 4 },
    { id: 3, x: -2, y: 0, facingDeg: 90, elevation: 10 },
    { id: 4, x: 0, y: -2, facingDeg: 90, elevation: 10 },
  ]);
  const play = (row) => {
    zone.start(row);
    return zone.tick(zone.info().lastTickNs);
  };
  const assertHits = (row, expected) => {
    assert.deepEqual(ids(zone.query(row)), expected);
    assert.deepEqual(ids(play(row).filter((event) => event.kind === "hit")), expected);
  };
  return { skills, zone, east, north, upstairs, play, assertHits };
}

const cast = (skill, keys = {}) => ({ skill, x: 0, y: 0, ...keys });

test("walls block", () => {
  const { skills, zone, north, assertHits } = world();
  const circle = (targeting, keys) => {
    skills.addShape("circle", [{ shape: "circle", radius: 5 }], { order: "id", ...targeting });
    return cast("circle", keys);
  };
  zone.addDoors([{ id: 9, x1: 1, y1: -1, x2: 1, y2: 1, top: 1 }]);
  assertHits(circle({}), [2, 3, 4]);
  assertHits(circle({ wallsBlock: true }), [2, 3, 4]);
  assertHits(circle({ wallsBlock: false }), [1, 2, 3, 4]);
  assertHits(circle({ eyeHeight: 4 }), [1, 2, 3, 4]);
  assertHits(circle({}, { caster: north }), [1, 3, 4]);
  assertHits(circle({ eyeHeight: 0 }, { caster: north }), [3, 4]);
});

test("a pose is completed from the caster and the target", () => {
  const { north, upstairs, assertHits } = world();
  assertHits(cast("nova", { caster: upstairs }), [4]);
  assertHits(cast("nova", { caster: upstairs, elevation: 0 }), [1, 2]);
  assertHits(cast("beam", { target: north }), [2]);
  assertHits(cast("beam", { target: north, facingDeg: 0 }), [1]);
  assertHits(cast("beam", { caster: upstairs, aim: [0, 0] }), [2]);
});

test("a random order differs unless it has a seed", () => {
  const { play } = world();
  const victims = (row) => new Set(Array.from({ length: 50 }, () => play(row)[0].id)).size;
  assert.deepEqual([victims(cast("pick")), victims(cast("pick", { seed: 0 }))], [4, 1]);
});

test("a cast starts at the last tick", () => {
  const { zone, play } = world();
  zone.tick(60n * SECOND);
  assert.equal(play(cast("nova"))[0].timeNs, 60n * SECOND);
  assert.equal(play(cast("nova", { timeNs: 0 }))[0].timeNs, 0n);
});

test("what cannot be answered is refused", () => {
  const { zone } = world();
  for (const call of [(row) => zone.query(row), (row) => zone.start(row)]) {
    assert.throws(() => call(cast("heal")), { status: "no_caster" });
    assert.throws(() => call(cast("nova", { rewindNs: 1 })), { status: "no_history" });
  }
});

test("a cast may name the time that the player saw", () => {
  const { zone, east, assertHits } = world();
  zone.keepHistory(5n * SECOND);
  zone.tick(0);
  zone.walk([east], [50, 0]);
  zone.tick(SECOND);
  assertHits(cast("nova"), [2]);
  assertHits(cast("nova", { seenAtNs: 0 }), [1, 2]);
});

test("a limit ends a family, and not the tick", () => {
  const { zone } = world();
  zone.start(cast("burst"));
  assert.equal(zone.tick(SECOND).at(-1).reason, "limit");
  assert.throws(() => zone.tick(0), { status: "tick_runs_backwards", result: undefined });
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { arrow, caught, ids, nova, SECOND, scene } from "./fixture.js";

const PLAYER = 2n ** 63n + 9n;

/** The player's view holds the bodies 1 and 2. */
function world() {
  const { skills, zone, a, b, c } = scene();
  skills.load(`
    [view]
    shape = 'circle'
    radius = 5
    until_cancelled = true
    rehit = 'reentry'
    exit_margin = 2
    passive = true`);
  const player = zone.insert({ id: PLAYER, x: 0, y: 0 });
  const view = zone.start({ skill: "view", x: 0, y: 0, caster: player, tag: 7, noneOf: 8 });
  zone.tick(0);
  const exitsAt = (nowNs) =>
    zone
      .tick(nowNs)
      .filter((event) => event.kind === "exit")
      .map((exit) => `${exit.id} ${exit.reason}`)
      .sort();
  return { zone, a, b, c, player, view, exitsAt };
}

test("an area names its bodies, and a body its areas", () => {
  const { zone, a, b, c, player, view } = world();
  const trigger = zone.start({ skill: "view", x: 12, y: 0 });
  zone.tick(SECOND);
  assert.deepEqual(ids(zone.inside(view)).sort(), [1, 2]);
  assert.deepEqual(zone.areasHolding(a), [{ cast: view, tag: 7, skill: "view", caster: player, casterId: PLAYER }]);
  assert.deepEqual(zone.areasHolding(c), [{ cast: trigger, tag: 0, skill: "view", caster: 0n }]);
  assert.deepEqual(zone.areasHoldingMany([c, player, b]), {
    offsets: Uint32Array.of(0, 1, 1, 2),
    casts: BigUint64Array.of(trigger, view),
    tags: Float64Array.of(0, 7),
    skills: ["view", "view"],
    casters: BigUint64Array.of(0n, player),
    casterIds: BigUint64Array.of(0n, PLAYER),
    hasCasterIds: Uint8Array.of(0, 1),
  });
  assert.deepEqual([...zone.areasHoldingMany([]).offsets], [0]);
});

test("what is no area or no body is refused", () => {
  const { zone, a, c } = world();
  assert.equal(caught(() => zone.inside(zone.start(arrow))).status, "conflict");
  zone.remove([c]);
  assert.equal(caught(() => zone.areasHolding(c)).status, "no_such_body");
  assert.deepEqual([...caught(() => zone.areasHoldingMany([c, a])).result.offsets], [0, 0, 1]);
});

test("an exit says why", () => {
  const { zone, a, b, c, view, exitsAt } = world();
  zone.walk([b], [7, 0]);
  assert.deepEqual(exitsAt(SECOND), [], "it is within the margin");
  zone.walk([b], [8, 0]);
  zone.putOut(view, a);
  assert.deepEqual(exitsAt(2n * SECOND), ["1 put_out", "2 left"]);
  zone.walk([b, c], [3, 0, 3, 0]);
  assert.deepEqual(exitsAt(3n * SECOND), []);
  zone.remove([a]);
  zone.setLayers([b], [8]);
  assert.deepEqual(exitsAt(4n * SECOND), ["1 gone", "2 filtered"]);
  zone.cancel([view]);
  assert.deepEqual(exitsAt(5n * SECOND), ["3 ended"]);
});

test("a stun leaves passive casts", () => {
  const { zone, player, view, exitsAt } = world();
  zone.start({ ...arrow, caster: player });
  assert.equal(zone.cancelBy(player), 1);
  assert.deepEqual(exitsAt(SECOND), []);
  assert.equal(zone.inside(view).length, 2);
});

test("an event has the id of a caster that is gone", () => {
  const { zone, player, view } = world();
  zone.cancel([view]);
  zone.remove([player]);
  zone.start(nova);
  const events = zone.tick(SECOND);
  assert.equal(events.length, 6);
  for (const event of events) assert.equal(event.casterId, event.cast === view ? PLAYER : undefined);
});

// What a running server needs: a judge, rollback, reloading, recordings and counters.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Skills, Zone } from "hitmask";
import { ids, nova, SECOND, scene, story } from "./fixture.js";

const view = (radius) => `view = { shape = 'circle', radius = ${radius}, until_cancelled = true, rehit = 'reentry' }`;

test("a judge reads bodies, and stops a cast after a hit", () => {
  const { zone } = scene();
  zone.start(nova);
  const events = zone.tick(1, (hit) => (zone.get(hit.body).x < 3 ? "pass" : "hit_and_stop"));
  assert.deepEqual(story(events), ["hit 2", "end stopped"]);
});

test("a copy rolls a zone back, with its handles, skills and types of ids", () => {
  const { skills, zone, a } = scene();
  skills.load(view(3));
  const cast = zone.start({ ...nova, skill: "view", tag: 5n });
  zone.tick(1);
  const spare = new Zone(new Skills());
  spare.copyFrom(zone);
  assert.deepEqual(ids(spare.query(nova)), [1, 2]);
  zone.remove(a);
  zone.tick(2);
  zone.copyFrom(spare);
  assert.deepEqual(zone.inside(cast), [{ body: a, id: 1 }]);
  zone.walk(a, 50, 0);
  const [exit] = zone.tick(2);
  assert.deepEqual([exit.kind, exit.id, exit.tag], ["exit", 1, 5n]);
  assert.throws(() => zone.copyFrom(zone), { name: "HitmaskError" });
  assert.throws(() => zone.copyFrom(skills), TypeError);
});

test("a reload moves lasting areas", () => {
  const { skills, zone } = scene();
  skills.load(view(3));
  zone.start({ ...nova, skill: "view" });
  assert.deepEqual(story(zone.tick(1)), ["hit 1"]);
  skills.load(view(5));
  assert.deepEqual(story(zone.tick(2)), ["hit 2"]);
});

test("a query stands at its caster", () => {
  const { skills, zone, c } = scene();
  skills.load("stomp = { shape = 'circle', radius = 5, at = 'caster' }");
  assert.deepEqual(ids(zone.query({ ...nova, skill: "stomp", caster: c })), [2]);
});

test("a zone records and counts", () => {
  const { zone } = scene();
  assert.throws(() => zone.recording(), { status: "conflict" });
  zone.record(10n * SECOND);
  const short = zone.recording();
  zone.start(nova);
  zone.tick(1);
  assert.ok(zone.recording().length > short.length);
  const { bytes, ...counts } = zone.counters();
  assert.deepEqual(counts, { bodies: 3, casts: 0, tests: 1, events: 3 });
  assert.ok(bytes > 0);
});

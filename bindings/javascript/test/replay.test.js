import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init, Skills, WallMap, Zone } from "hitmask";
import { Ending, EventKind, ExitReason, Field, Name } from "#header";
import { wordsOf } from "../dist/codes.js";

await init();

function replay(script) {
  const skills = new Skills();
  const handles = new Map();
  const kept = { text: [], walls: [], casts: [] };
  let zone = new Zone(skills);
  let map;
  let events;
  let hits;
  let checked = 0;
  for (const line of script.trimEnd().split("\n")) {
    const words = line.split(" ");
    const n = words.map(Number);
    const big = (at) => BigInt(words[at]);
    const body = (at) => handles.get(n[at]);
    const wall = () => ({ id: n[1], x1: n[2], y1: n[3], x2: n[4], y2: n[5] });
    const cast = () => ({
      skill: words[1],
      tag: n[2],
      seed: n[2],
      timeNs: n[3],
      rewindNs: n[4],
      x: n[6],
      y: n[7],
      facingDeg: n[5] & 4096 ? n[8] : undefined,
      aim: n[5] & 8 ? [n[9], n[10]] : undefined,
      caster: body(11),
      target: body(12),
      anyOf: n[5] & 1 ? n[13] : undefined,
      allOf: n[14],
      noneOf: n[15],
    });
    const calls = {
      define: () => skills.define(wordsOf(Name)[n[1]], words[2], n[3]),
      text: () => kept.text.push(`${line.slice(5)}\n`),
      load: () => skills.load(kept.text.splice(0).join("")),
      cone: () =>
        skills.addShape(words[1], [{ shape: "sector", radius: n[2], angleDeg: n[3] }], {
          maxTargets: n[4],
          order: "nearest",
        }),
      wall: () => kept.walls.push(wall()),
      map() {
        map = new WallMap(kept.walls);
        zone.setMap(map);
      },
      door: () => zone.addDoors([wall()]),
      open: () => zone.removeDoors([n[1]]),
      history: () => zone.keepHistory(n[1]),
      insert() {
        const [, id, layers, x, y, radius, elevation, height, facingDeg] = n;
        const row = { id, layers, x, y, radius, elevation, height, facingDeg };
        handles.set(n[1], zone.insert({ ...row, groups: n.slice(9, 13), values: n.slice(13) }));
      },
      parts() {
        const part = (_, i) => ({ forward: n[2 + 3 * i], side: n[3 + 3 * i], radius: n[4 + 3 * i] });
        zone.setParts(body(1), Array.from({ length: (n.length - 2) / 3 }, part));
      },
      remove: () => zone.remove(body(1)),
      walk: () => zone.walk(body(1), n[2], n[3]),
      teleport: () => zone.teleport(body(1), n[2], n[3]),
      set: () => zone.set(wordsOf(Field)[n[1]], body(2), n[3]),
      layers: () => zone.setLayers(body(1), n[2]),
      start: () => zone.start(cast()),
      tick() {
        events = zone.tick(n[1]);
        assert.equal(events.length, n[2], line);
      },
      event() {
        const e = events[n[1]];
        const reasons = wordsOf(e.kind === "exit" ? ExitReason : Ending);
        assert.deepEqual([e.kind, e.skill, e.reason], [wordsOf(EventKind)[n[2]], words[3], reasons[n[11]]], line);
        assert.deepEqual([e.tag, e.timeNs, e.rewindNs, e.id, e.wall], [n[4], big(5), big(6), n[7], n[8]], line);
        assert.deepEqual([e.copy, e.hop, e.distance, e.x, e.y, e.atX, e.atY], [n[9], n[10], ...n.slice(12)], line);
        checked++;
      },
      ask: () => kept.casts.push(cast()),
      query() {
        hits = zone.queryMany(kept.casts.splice(0));
      },
      hits() {
        const ids = hits.ids.subarray(hits.offsets[n[1]], hits.offsets[n[1] + 1]);
        assert.deepEqual([...ids], n.slice(2), line);
      },
      restore() {
        zone = Zone.restore(skills, zone.save(), { map });
        for (const { id, body } of zone.bodies()) handles.set(id, body);
      },
    };
    calls[words[0]]();
  }
  return checked;
}

for (const example of ["battle", "cookbook"]) {
  test(`the ${example} gives exactly its events`, () => {
    assert.ok(replay(readFileSync(new URL(`../target/scripts/${example}.script`, import.meta.url), "utf8")) > 50);
  });
}

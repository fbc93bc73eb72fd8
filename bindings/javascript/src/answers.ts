// Copies answers out of the module's memory, so that they stay good for as long as their user likes.
// Each kind of row is one object literal, which is several times as fast as a loop over its fields.

import { wordsOf } from "./codes.js";
import { memory, textAt, word } from "./engine.js";
import * as header from "./header.js";
import { bigColumn, type IdTypes, type ZoneIds } from "./ids.js";
import type { Skills } from "./skills.js";
import type * as T from "./types.js";
import { copyOut, u64 } from "./values.js";

/** What gives a row's numbers their meaning. */
export interface Context extends ZoneIds {
  skills: Skills;
}

export interface Reader<Value, Known = Context> {
  size: number;
  read(view: DataView, at: number, context: Known): Value;
}

export const EVENT_KINDS = wordsOf(header.EventKind);
const ENDINGS = wordsOf(header.Ending);
const EXIT_REASONS = wordsOf(header.ExitReason);
const REASONS = wordsOf(header.Reason);

const f32 = (view: DataView, at: number): number => view.getFloat32(at, true);
const u32 = (view: DataView, at: number): number => view.getUint32(at, true);
const big = (view: DataView, at: number): bigint => view.getBigUint64(at, true);

/** A body's bit in a mask. Slots count from 0 and are used again, so they can index an array of your own. */
export function slotOf(body: T.Handle): number {
  return Number(u64(body, "body") & BigInt(header.Interface.slot_mask));
}

export function readAll<Value, Known>(row: Reader<Value, Known>, at: number, count: number, context: Known): Value[] {
  const view = memory();
  const values: Value[] = [];
  for (let i = 0; i < count; i++) values.push(row.read(view, at + i * row.size, context));
  return values;
}

/** The rows of an answer whose pointer and count are at `out`. */
export function readAnswer<Value, Known>(row: Reader<Value, Known>, out: number, context: Known): Value[] {
  return readAll(row, word(out), word(out + 4), context);
}

/** The first list of an answer whose pointers to rows and to offsets are at `out`. */
export function readFirstList<Value>(row: Reader<Value>, out: number, context: Context): Value[] {
  return readAll(row, word(out), word(word(out + 4) + 4), context);
}

/** `out` has the pointers to the hits and to their offsets. */
export function readHits(out: number, casts: number, context: Context): T.Hits {
  const { size, at } = header.Hit;
  const offsets = new Uint32Array(copyOut(word(out + 4), 4 * (casts + 1)));
  const count = offsets[casts];
  const bodies = bigColumn(word(out) + at.body, size, count);
  const halves = new Int32Array(bodies.buffer);
  const slots = new Uint32Array(count);
  for (let i = 0; i < count; i++) slots[i] = halves[2 * i] & header.Interface.slot_mask;
  return { offsets, bodies, ids: context.ids.column(word(out) + at.id, size, count), slots };
}

/** `out` has the pointers to the holders and to their offsets. */
export function readHolders(out: number, bodies: number, context: Context): T.Holders {
  const { size, at } = header.Holder;
  const offsets = new Uint32Array(copyOut(word(out + 4), 4 * (bodies + 1)));
  const [first, count] = [word(out), offsets[bodies]];
  return {
    offsets,
    casts: bigColumn(first + at.cast, size, count),
    tags: context.tags.column(first + at.tag, size, count),
    skills: Array.from({ length: count }, (_, i) => context.skills.nameOf(word(first + size * i + at.skill))),
    casters: bigColumn(first + at.caster, size, count),
    casterIds: context.ids.column(first + at.casterId, size, count),
    hasCasterIds: new Uint8Array(count).map((_, i) => word(first + size * i + at.hasCasterId)),
  };
}

/** `out` has the pointers to the points and to their offsets, and the count of rings. */
export function readRings(out: number): Float32Array[] {
  const { size } = header.Point;
  return Array.from({ length: word(out + 8) }, (_, ring) => {
    const start = word(word(out + 4) + 4 * ring);
    const end = word(word(out + 4) + 4 * ring + 4);
    return new Float32Array(copyOut(word(out) + size * start, size * (end - start)));
  });
}

export const COUNT: Reader<number> = { size: 4, read: u32 };

export const HIT: Reader<T.Hit> = {
  size: header.Hit.size,
  read: (view, row, { ids }) => ({
    body: big(view, row + header.Hit.at.body),
    id: ids.read(row + header.Hit.at.id, view),
  }),
};

export const BODY_STATE: Reader<T.BodyState> = {
  size: header.Body.size,
  read(view, row, { ids }) {
    const { at } = header.Body;
    return {
      id: ids.read(row + at.id),
      layers: big(view, row + at.layers),
      x: f32(view, row + at.x),
      y: f32(view, row + at.y),
      radius: f32(view, row + at.radius),
      elevation: f32(view, row + at.elevation),
      height: f32(view, row + at.height),
      facingDeg: f32(view, row + at.facingDeg),
      groups: [0, 4, 8, 12].map((offset) => u32(view, row + at.groups + offset)),
      values: [0, 4, 8, 12].map((offset) => f32(view, row + at.values + offset)),
    };
  },
};

/** `big` for a field that often equals the one before, which saves making a bigint. */
function repeating(): typeof big {
  const last = { low: 0, high: 0, value: 0n };
  return (view, at) => {
    const low = view.getInt32(at, true);
    const high = view.getInt32(at + 4, true);
    if (low !== last.low || high !== last.high) {
      last.low = low;
      last.high = high;
      last.value = big(view, at);
    }
    return last.value;
  };
}

const [time, rewind, caster, cast] = Array.from({ length: 4 }, repeating);

export const EVENT: Reader<T.CastEvent> = {
  size: header.Event.size,
  read(view, row, { skills, ids, tags, walls }) {
    const { at } = header.Event;
    const kind = EVENT_KINDS[u32(view, row + at.kind)];
    const reasons = kind === "end" ? ENDINGS : kind === "exit" ? EXIT_REASONS : REASONS;
    return {
      kind,
      skill: skills.nameOf(u32(view, row + at.skill)),
      tag: tags.read(row + at.tag, view),
      timeNs: time(view, row + at.timeNs),
      body: big(view, row + at.body),
      id: ids.read(row + at.id, view),
      caster: caster(view, row + at.caster),
      casterId: u32(view, row + at.hasCasterId) ? ids.read(row + at.casterId, view) : undefined,
      cast: cast(view, row + at.cast),
      root: cast(view, row + at.root),
      rewindNs: rewind(view, row + at.rewindNs),
      wall: walls.read(row + at.wall, view),
      distance: view.getFloat64(row + at.distance, true),
      x: f32(view, row + at.x),
      y: f32(view, row + at.y),
      atX: f32(view, row + at.atX),
      atY: f32(view, row + at.atY),
      fromX: f32(view, row + at.fromX),
      fromY: f32(view, row + at.fromY),
      copy: u32(view, row + at.copy),
      hop: u32(view, row + at.hop),
      reason: reasons[u32(view, row + at.reason)],
      by: f32(view, row + at.by),
      isGone: u32(view, row + at.isGone) !== 0,
    };
  },
};

export const HOLDER: Reader<T.Holder> = {
  size: header.Holder.size,
  read(view, row, { skills, ids, tags }) {
    const { at } = header.Holder;
    const holder: T.Holder = {
      cast: big(view, row + at.cast),
      tag: tags.read(row + at.tag),
      caster: big(view, row + at.caster),
      skill: skills.nameOf(u32(view, row + at.skill)),
    };
    if (u32(view, row + at.hasCasterId)) holder.casterId = ids.read(row + at.casterId);
    return holder;
  },
};

export const FLIGHT: Reader<T.Flight> = {
  size: header.Flight.size,
  read(view, row, { skills, tags }) {
    const { at } = header.Flight;
    const flight: T.Flight = {
      cast: big(view, row + at.cast),
      root: big(view, row + at.root),
      tag: tags.read(row + at.tag),
      caster: big(view, row + at.caster),
      target: big(view, row + at.target),
      launchNs: big(view, row + at.launchNs),
      skill: skills.nameOf(u32(view, row + at.skill)),
      copy: u32(view, row + at.copy),
      x: f32(view, row + at.x),
      y: f32(view, row + at.y),
      elevation: f32(view, row + at.elevation),
      direction: [f32(view, row + at.directionX), f32(view, row + at.directionY)],
      scale: f32(view, row + at.scale),
      aimDistance: f32(view, row + at.aimDistance),
      isLaunched: u32(view, row + at.isLaunched) !== 0,
    };
    if (u32(view, row + at.hasRadius)) flight.radius = f32(view, row + at.radius);
    return flight;
  },
};

export const VERDICT: Reader<T.Verdict> = {
  size: header.Verdict.size,
  read(view, row, { walls }) {
    const { at } = header.Verdict;
    return {
      reason: REASONS[u32(view, row + at.reason)],
      by: f32(view, row + at.by),
      wall: walls.read(row + at.wall),
      text: textAt(row + at.text),
    };
  },
};

export const WALL_STATE: Reader<T.Wall, { walls: IdTypes }> = {
  size: header.Wall.size,
  read(view, row, { walls }) {
    const { at } = header.Wall;
    const wall: T.Wall = {
      id: walls.read(row + at.id),
      layers: big(view, row + at.layers),
      x1: f32(view, row + at.x1),
      y1: f32(view, row + at.y1),
      x2: f32(view, row + at.x2),
      y2: f32(view, row + at.y2),
    };
    for (const key of ["bottom", "top"] as const) {
      if (u32(view, row + at.given) & header.Given[key]) wall[key] = f32(view, row + at[key]);
    }
    return wall;
  },
};

export const WALL_HIT: Reader<T.WallHit | null> = {
  size: header.WallHit.size,
  read(view, row, { walls }) {
    const { at } = header.WallHit;
    if (!u32(view, row + at.isMet)) return null;
    return {
      wall: walls.read(row + at.wall),
      distance: view.getFloat64(row + at.distance, true),
      x: f32(view, row + at.x),
      y: f32(view, row + at.y),
      elevation: f32(view, row + at.elevation),
    };
  },
};

export const GROUND: Reader<T.Ground | null> = {
  size: header.Ground.size,
  read(view, row, { walls }) {
    const { at } = header.Ground;
    if (!u32(view, row + at.isFound)) return null;
    return { triangle: walls.read(row + at.triangle), elevation: f32(view, row + at.elevation) };
  },
};

export const ZONE_INFO: Reader<T.ZoneInfo> = {
  size: header.ZoneInfo.size,
  read(view, row) {
    const { at } = header.ZoneInfo;
    return {
      lastTickNs: big(view, row + at.lastTickNs),
      nextDueNs: big(view, row + at.nextDueNs),
      historyNs: big(view, row + at.historyNs),
      maxRewindNs: big(view, row + at.maxRewindNs),
      bodies: u32(view, row + at.bodies),
      casts: u32(view, row + at.casts),
    };
  },
};

export const COUNTERS: Reader<T.Counters> = {
  size: header.Counters.size,
  read(view, row) {
    const count = (key: keyof T.Counters): number => Number(big(view, row + header.Counters.at[key]));
    return {
      bodies: count("bodies"),
      casts: count("casts"),
      tests: count("tests"),
      events: count("events"),
      bytes: count("bytes"),
    };
  },
};

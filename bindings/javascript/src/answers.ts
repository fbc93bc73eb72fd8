// Copies answers out of the module's memory, so that they stay good for as long as their user likes.

import { ENDINGS, EXIT_REASONS, REASONS } from "./codes.js";
import { c, memory, word } from "./engine.js";
import { Owned } from "./owned.js";
import { EVENT, FLIGHT, HOLDER } from "./rows.js";
import type { Skills } from "./skills.js";
import type { CastEvent, Flight, Handle, Hits, Holder, Holders } from "./types.js";
import { type Codec, copyOut, u64 } from "./values.js";

const SLOT_MASK = 0xffffff;

/** A body's bit in a mask. Slots count from 0 and are used again, so they can index an array of your own. */
export function slotOf(body: Handle): number {
  return Number(u64(body, "body") & BigInt(SLOT_MASK));
}

export function newResults(): Owned {
  return new Owned(
    "this zone",
    (out) => c.hitmask_results_new(out),
    (address) => c.hitmask_results_free(address),
  );
}

/** `out` has the pointers to the hits and to their offsets. */
export function readHits(out: number, casts: number): Hits {
  const offsets = new Uint32Array(copyOut(word(out + 4), 4 * (casts + 1)));
  const count = offsets[casts];
  // In halves of 32 bits, so that no bigint is made.
  const rows = new Int32Array(memory().buffer, word(out), 4 * count);
  const columns = new Int32Array(5 * count);
  for (let i = 0; i < count; i++) {
    const low = rows[4 * i];
    columns[2 * i] = low;
    columns[2 * i + 1] = rows[4 * i + 1];
    columns[2 * (count + i)] = rows[4 * i + 2];
    columns[2 * (count + i) + 1] = rows[4 * i + 3];
    columns[4 * count + i] = low & SLOT_MASK;
  }
  return {
    offsets,
    bodies: new BigUint64Array(columns.buffer, 0, count),
    ids: new BigUint64Array(columns.buffer, 8 * count, count),
    slots: new Uint32Array(columns.buffer, 16 * count, count),
  };
}

/** `out` has the pointers to the holders and to their offsets. */
export function readHolders(out: number, bodies: number, skills: Skills): Holders {
  const offsets = new Uint32Array(copyOut(word(out + 4), 4 * (bodies + 1)));
  const count = offsets[bodies];
  const width = HOLDER.size / 4;
  // A copy, since looking up a skill's name may grow the memory.
  const rows = new Uint32Array(copyOut(word(out), HOLDER.size * count));
  const column = (key: string): BigUint64Array => {
    const halves = new Uint32Array(2 * count);
    for (let i = 0, at = HOLDER.places[key][0] / 4; i < count; i++, at += width) {
      halves[2 * i] = rows[at];
      halves[2 * i + 1] = rows[at + 1];
    }
    return new BigUint64Array(halves.buffer);
  };
  const skillAt = HOLDER.places.skill[0] / 4;
  return {
    offsets,
    casts: column("cast"),
    tags: column("tag"),
    skills: Array.from({ length: count }, (_, i) => skills.nameOf(rows[width * i + skillAt])),
    casters: column("caster"),
    casterIds: column("casterId"),
    hasCasterIds: new Uint8Array(count).map((_, i) => rows[width * i + HOLDER.givenAt / 4]),
  };
}

/** `out` has the pointers to the points and to their offsets, and the count of rings. */
export function readRings(out: number): Float32Array[] {
  return Array.from({ length: word(out + 8) }, (_, ring) => {
    const start = word(word(out + 4) + 4 * ring);
    const end = word(word(out + 4) + 4 * ring + 4);
    return new Float32Array(copyOut(word(out) + 8 * start, 8 * (end - start)));
  });
}

export function eventsOf(skills: Skills): Codec<CastEvent> {
  return {
    ...EVENT,
    read(at) {
      const event = EVENT.read(at);
      const reason = (event.kind === "end" ? ENDINGS : event.kind === "exit" ? EXIT_REASONS : REASONS)[
        event.reason - 1
      ];
      return { ...event, skill: skills.nameOf(event.skill), reason };
    },
  };
}

export function holdersOf(skills: Skills): Codec<Holder> {
  return {
    ...HOLDER,
    read(at) {
      const holder = HOLDER.read(at);
      return { ...holder, skill: skills.nameOf(holder.skill) };
    },
  };
}

export function flightsOf(skills: Skills): Codec<Flight> {
  return {
    ...FLIGHT,
    read(at) {
      const flight = FLIGHT.read(at);
      return { ...flight, skill: skills.nameOf(flight.skill) };
    },
  };
}

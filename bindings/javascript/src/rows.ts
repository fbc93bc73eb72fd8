// The C interface's rows as plain objects. A test holds the offsets against the header.

import { EVENT_KINDS, ORDERS, REASONS, SHAPES } from "./codes.js";
import { textAt, word } from "./engine.js";
import type * as T from "./types.js";
import {
  BIG,
  type Codec,
  F32,
  F64,
  flag,
  listOf,
  mistake,
  NONZERO,
  oneOf,
  setBits,
  several,
  U32,
  unless,
} from "./values.js";

/** A field's offset and kind, and whether it is required or has a flag in `given`. */
type Place = [offset: number, codec: Codec, given?: number];
const REQUIRED = -1;

export interface Row<Value> extends Codec<Value> {
  places: Record<string, Place>;
  /** The offset of the flags that say which optional fields it has. */
  givenAt: number;
}

function row<Value>(noun: string, size: number, places: Record<keyof Value, Place>, givenAt = 0): Row<Value> {
  const fields = Object.entries<Place>(places).map(([key, [offset, codec, given = 0]]) => ({
    key,
    offset,
    codec,
    given,
  }));
  const byKey = new Map(fields.map((field) => [field.key, field]));
  const required = fields.filter((field) => field.given === REQUIRED).map((field) => field.key);
  // Rows of a batch mostly have the same keys in the same order, which saves looking them up.
  const recent = [...fields];
  return {
    size,
    places,
    givenAt,
    write(at, value) {
      if (typeof value !== "object" || value === null) throw mistake(noun, "an object", value);
      const object = value as Record<string, unknown>;
      let given = 0;
      let missing = required.length;
      let place = 0;
      for (const key in object) {
        if (recent[place]?.key !== key) {
          const found = byKey.get(key);
          if (found === undefined) {
            throw new TypeError(`${noun} has no key ${JSON.stringify(key)}, only ${[...byKey.keys()].join(", ")}`);
          }
          recent[place] = found;
        }
        const field = recent[place++];
        const item = object[key];
        if (item === undefined) continue;
        // The compiler inlines the common kinds only where they are named.
        if (field.codec === F32) F32.write(at + field.offset, item, key);
        else if (field.codec === BIG) BIG.write(at + field.offset, item, key);
        else field.codec.write(at + field.offset, item, key);
        if (field.given === REQUIRED) missing--;
        else given |= field.given;
      }
      if (missing > 0) {
        const own = { ...object };
        throw new TypeError(`${noun} needs ${required.filter((key) => own[key] === undefined).join(" and ")}`);
      }
      if (given !== 0) setBits(at + givenAt, given);
    },
    read(at) {
      const object: Record<string, unknown> = {};
      for (const { key, offset, codec, given } of fields) {
        if (given <= 0 || word(at + givenAt) & given) object[key] = codec.read(at + offset);
      }
      return object as Value;
    },
  };
}

/** A field that the row's user writes or translates, since that takes more than the row. */
const APART: Codec = { size: 4, write() {}, read: word };
export const POINT = several(F32, 2, 2);
const BOOLEAN = flag(1);
const GROUP_KINDS: Codec = {
  ...U32,
  write(at, value, name) {
    for (const kind of Array.from(listOf(value, name))) {
      if (![0, 1, 2, 3].includes(kind as number)) throw mistake(`a kind in ${name}`, "0, 1, 2 or 3", kind);
      setBits(at, 1 << (kind as number));
    }
  },
};

export const BODY = row<T.BodyState>("a body", 80, {
  id: [0, BIG, REQUIRED],
  layers: [8, BIG],
  x: [16, F32, REQUIRED],
  y: [20, F32, REQUIRED],
  radius: [24, F32],
  elevation: [28, F32],
  height: [32, F32],
  facingDeg: [36, F32],
  groups: [40, several(U32, 0, 4)],
  values: [56, several(F32, 0, 4)],
});

export const BODY_PART = row<T.BodyPart>("a part", 12, {
  forward: [0, F32],
  side: [4, F32],
  radius: [8, F32, REQUIRED],
});

export const HIT = row<T.Hit>("a hit", 16, {
  body: [0, BIG],
  id: [8, BIG],
});

export const CAST = row<T.Cast>(
  "a cast",
  160,
  {
    skill: [0, APART, REQUIRED],
    x: [8, F32, REQUIRED],
    y: [12, F32, REQUIRED],
    elevation: [16, F32, 2048],
    facingDeg: [20, F32, 4096],
    direction: [24, POINT, 4],
    caster: [32, BIG],
    anyOf: [40, BIG, 1],
    allOf: [48, BIG],
    noneOf: [56, BIG],
    aim: [64, POINT, 8],
    aimElevation: [72, F32, 16],
    scale: [76, NONZERO, 65536],
    maxTargets: [80, U32, 2],
    except: [84, APART],
    groups: [84, APART],
    range: [92, F32, 32],
    seed: [96, BIG, 8192],
    rewindNs: [104, BIG],
    timeNs: [112, BIG, 16384],
    tag: [120, BIG],
    target: [128, BIG],
    attachedTo: [136, BIG],
    speed: [144, NONZERO, 131072],
    seenAtNs: [152, BIG, 32768],
  },
  4,
);

export const EXTRA = row<{ kind: number; index: number; value: T.U64 }>("an extra", 16, {
  kind: [0, U32],
  index: [4, U32],
  value: [8, BIG],
});

export const EVENT = row<Omit<T.CastEvent, "skill" | "reason"> & { skill: number; reason: number }>(
  "an event",
  144,
  {
    kind: [0, oneOf(EVENT_KINDS, 1)],
    skill: [4, APART],
    tag: [8, BIG],
    timeNs: [16, BIG],
    body: [24, BIG],
    id: [32, BIG],
    caster: [40, BIG],
    cast: [48, BIG],
    root: [56, BIG],
    rewindNs: [64, BIG],
    wall: [72, BIG],
    distance: [80, F64],
    x: [88, F32],
    y: [92, F32],
    atX: [96, F32],
    atY: [100, F32],
    fromX: [104, F32],
    fromY: [108, F32],
    copy: [112, U32],
    hop: [116, U32],
    reason: [120, APART],
    by: [124, F32],
    isGone: [128, BOOLEAN],
    casterId: [136, BIG, 1],
  },
  132,
);

export const HOLDER = row<Omit<T.Holder, "skill"> & { skill: number }>(
  "a holder",
  48,
  {
    cast: [0, BIG],
    tag: [8, BIG],
    caster: [16, BIG],
    casterId: [24, BIG, 1],
    skill: [36, APART],
  },
  32,
);

export const FLIGHT = row<Omit<T.Flight, "skill"> & { skill: number }>(
  "a flight",
  112,
  {
    cast: [0, BIG],
    root: [8, BIG],
    tag: [16, BIG],
    caster: [24, BIG],
    target: [32, BIG],
    launchNs: [40, BIG],
    skill: [48, APART],
    copy: [52, U32],
    x: [56, F32],
    y: [60, F32],
    elevation: [64, F32],
    direction: [68, POINT],
    scale: [76, F32],
    aimDistance: [80, F32],
    radius: [84, F32, 1],
    isLaunched: [92, BOOLEAN],
  },
  88,
);

export const VERDICT = row<T.Verdict>("a verdict", 64, {
  reason: [0, oneOf(REASONS, 1)],
  by: [4, F32],
  wall: [8, BIG],
  text: [16, { ...APART, read: textAt }],
});

export const SHAPE_PART = row<T.ShapePart>("a part", 56, {
  shape: [0, oneOf(SHAPES, 1), REQUIRED],
  corners: [4, { ...U32, write: (at, value, name) => U32.write(at, listOf(value, name).length, name) }],
  radius: [8, F32],
  innerRadius: [12, F32],
  angleDeg: [16, F32],
  length: [20, F32],
  width: [24, F32],
  endWidth: [28, F32],
  back: [32, F32],
  turnDeg: [36, F32],
  offsetForward: [40, F32],
  offsetSide: [44, F32],
});

export const TARGETING = row<T.Targeting>(
  "a targeting",
  48,
  {
    wallLayers: [0, BIG, 256],
    hitsCaster: [12, flag(1)],
    hitByCenter: [12, flag(2)],
    wallsBlock: [12, unless(16)],
    sightFlanks: [12, flag(8)],
    sightEdge: [12, flag(32)],
    sightFromCaster: [12, flag(64)],
    maxTargets: [16, U32, 2],
    order: [20, oneOf(ORDERS, 0)],
    orderBy: [24, U32],
    sameGroup: [28, GROUP_KINDS],
    otherGroup: [32, GROUP_KINDS],
    above: [36, F32, 64],
    below: [40, F32, 128],
    eyeHeight: [44, F32, 262144],
  },
  8,
);

export const WALL = row<T.Wall & { id: bigint; layers: bigint }>(
  "a wall",
  48,
  {
    id: [0, BIG, REQUIRED],
    layers: [8, BIG],
    x1: [16, F32, REQUIRED],
    y1: [20, F32, REQUIRED],
    x2: [24, F32, REQUIRED],
    y2: [28, F32, REQUIRED],
    bottom: [32, F32, 512],
    top: [36, F32, 1024],
  },
  40,
);

export const LINE = row<T.Line>(
  "a line",
  40,
  {
    wallLayers: [0, BIG, 256],
    x1: [8, F32, REQUIRED],
    y1: [12, F32, REQUIRED],
    x2: [16, F32, REQUIRED],
    y2: [20, F32, REQUIRED],
    elevation1: [24, F32],
    elevation2: [28, F32],
  },
  32,
);

export const WALL_HIT = row<T.WallHit & { isMet: boolean }>("a wall's hit", 32, {
  wall: [0, BIG],
  distance: [8, F64],
  x: [16, F32],
  y: [20, F32],
  isMet: [24, BOOLEAN],
  elevation: [28, F32],
});

export const GROUND = row<T.Ground & { isFound: boolean }>("the ground", 16, {
  triangle: [0, BIG],
  elevation: [8, F32],
  isFound: [12, BOOLEAN],
});

export const ZONE_INFO = row<T.ZoneInfo>("a zone's state", 64, {
  lastTickNs: [0, BIG],
  nextDueNs: [8, BIG],
  historyNs: [16, BIG],
  maxRewindNs: [24, BIG],
  bodies: [32, U32],
  casts: [36, U32],
});

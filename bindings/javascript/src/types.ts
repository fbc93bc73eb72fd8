// The plain data that calls take and give. A number that is left out is 0, unless its comment says more.

import type { Answer, Ending, EventKind, ExitReason, Order, Reason, Shape } from "./codes.js";

/** 64 bits without a sign. A `number` must be whole and below 2^53. */
export type U64 = bigint | number;
/** An id or a tag that comes back as it was given: as a `number` or as a `bigint`. */
// biome-ignore lint/suspicious/noExplicitAny: only the program knows which, and a union would fit neither
export type AsGiven = any;
/** Ids or tags. They are numbers, unless the zone was ever given one as a `bigint`. */
export type Column<Id extends U64 = AsGiven> = Id extends bigint ? BigUint64Array : Float64Array;
/** Names a body or a cast in one zone. It is never `0n`, which stands for none. */
export type Handle = bigint;
export type Handles = BigUint64Array | readonly Handle[];
/** A `Float32Array` is copied at once. Other numbers are rounded to 32 bits. */
export type Floats = Float32Array | Float64Array | readonly number[];
export type Point = readonly [x: number, y: number];

/** A disc that skills can hit. */
export interface Body<Id extends U64 = U64> {
  /** Your name for it. It comes back with every hit and breaks ties, so keep it unique. */
  id: Id;
  x: number;
  y: number;
  radius?: number;
  /** The bits that filters look at. */
  layers?: U64;
  /** Where its feet are over the plane. */
  elevation?: number;
  height?: number;
  /** From +x toward +y. */
  facingDeg?: number;
  /** Its group of up to four kinds, such as party and guild; 0 is none. */
  groups?: readonly number[];
  /** Up to four numbers to order hits by, such as health. */
  values?: readonly number[];
}

/** A copy of a body. */
export interface BodyState<Id extends U64 = AsGiven> extends Required<Body<Id>> {
  layers: bigint;
}

/** A further disc of a body, in the body's own frame. */
export interface BodyPart {
  forward?: number;
  /** Along the facing turned by +90 degrees. */
  side?: number;
  radius: number;
}

/**
 * One use of a skill. It faces its `aim`, unless that is its own position; else `direction`; else `facingDeg`. With
 * none of these, it is aimed at its `target`. An `aim` on its own position, with nothing else, gives it the caster's
 * facing.
 */
export interface Cast {
  skill: string;
  x: number;
  y: number;
  /** What the skill's `above` and `below` count from; the caster's, if left out. */
  elevation?: number;
  facingDeg?: number;
  /** A vector of any length but 0. */
  direction?: Point;
  aim?: Point;
  /** The cast's own, if left out. */
  aimElevation?: number;
  /** It is not hit, and filters on groups compare with it. */
  caster?: Handle;
  /** Only bodies with one of these layers: with 0 nobody, and if left out everyone. */
  anyOf?: U64;
  allOf?: U64;
  noneOf?: U64;
  /** Bodies to leave out, which may be gone. */
  except?: Handles;
  /** Groups in place of the caster's. With several of one kind, sharing any counts. */
  groups?: readonly { kind: number; group: number }[];
  /** Multiplies the shape's size; 1 if left out. */
  scale?: number;
  /** In place of the skill's. */
  maxTargets?: number;
  /** In place of the skill's. */
  range?: number;
  /** In place of the skill's. */
  speed?: number;
  /** What a random order hashes the ids with. If left out, it differs from cast to cast. */
  seed?: U64;
  /** The player's lag: bodies are judged as they were so long ago. It needs `Zone.keepHistory`. */
  rewindNs?: U64;
  /** In place of `rewindNs`: the time that the player saw, on the clock of the ticks. */
  seenAtNs?: U64;
  /** When it starts, on the clock of the ticks; at the last tick, if left out. A query ignores this. */
  timeNs?: U64;
  /** A number of yours that comes back with its events. */
  tag?: U64;
  /** The body that it goes for. A query uses it for its aim and hits_target. */
  target?: Handle;
  /** A body that it follows. A query refuses this. */
  attachedTo?: Handle;
}

/** A body that was found. */
export interface Hit<Id extends U64 = AsGiven> {
  body: Handle;
  id: Id;
}

/** The hits of many casts, as columns. Those of cast `i` are from `offsets[i]` up to `offsets[i + 1]`. */
export interface Hits<Id extends U64 = AsGiven> {
  offsets: Uint32Array;
  ids: Column<Id>;
  bodies: BigUint64Array;
  /** Each body's `slotOf`, to index arrays of your own without a `bigint`. */
  slots: Uint32Array;
}

/** An area that holds a body. Its keys are those of an event. */
export interface Holder<Id extends U64 = AsGiven> {
  cast: Handle;
  tag: AsGiven;
  skill: string;
  caster: Handle;
  casterId?: Id;
}

/** The areas that hold many bodies, as columns. Those of body `i` are from `offsets[i]` up to `offsets[i + 1]`. */
export interface Holders<Id extends U64 = AsGiven> {
  offsets: Uint32Array;
  casts: BigUint64Array;
  tags: Column;
  skills: string[];
  casters: BigUint64Array;
  casterIds: Column<Id>;
  /** 1 where the caster's id is known. Elsewhere both are 0. */
  hasCasterIds: Uint8Array;
}

/** Something that happened to a cast. Numbers that its kind has no use for are 0. */
export interface CastEvent<Id extends U64 = AsGiven> {
  kind: EventKind;
  skill: string;
  tag: AsGiven;
  /** When it happened, which is seldom the time of the tick. */
  timeNs: bigint;
  /** The body of a hit, an exit or a miss. */
  body: Handle;
  id: Id;
  caster: Handle;
  /** The caster's id, which outlives its handle. It is `undefined` without one, or if that was gone long before. */
  casterId?: Id;
  cast: Handle;
  /** What `start` gave. It differs from `cast` for further copies, and for skills that others have started. */
  root: Handle;
  /** How far the cast was really rewound. */
  rewindNs: bigint;
  /** The id of the wall that was met, or that hid the body of a miss. */
  wall: AsGiven;
  /** From the cast's position to the body or the wall. */
  distance: number;
  /** Where the shape's origin was. */
  x: number;
  y: number;
  /** The body's centre at the contact. */
  atX: number;
  atY: number;
  /** Where a hit comes from. A knock-back goes from there through `atX` and `atY`. */
  fromX: number;
  fromY: number;
  /** Which of the cast's copies it is, from 0. */
  copy: number;
  /** Which jump of a chain a hit is, from 1. */
  hop: number;
  /** Why the cast ended, why the body is no longer inside, or why it was missed. */
  reason: Ending | ExitReason | Reason | undefined;
  /** By how much it was missed. */
  by: number;
  /** Whether the body of an exit was removed. */
  isGone: boolean;
}

/** Decides a hit that is about to happen. The event lacks `x`, `y`, `distance` and `rewindNs`. */
export type Judge<Id extends U64 = AsGiven> = (hit: CastEvent<Id>) => Answer;

/** A cast under way, as of the last tick. */
export interface Flight {
  cast: Handle;
  root: Handle;
  tag: AsGiven;
  caster: Handle;
  target: Handle;
  /** When its wind-up ends. */
  launchNs: bigint;
  isLaunched: boolean;
  skill: string;
  copy: number;
  x: number;
  y: number;
  elevation: number;
  /** A unit vector. */
  direction: Point;
  scale: number;
  /** The length of a shape that reaches for an aim point. */
  aimDistance: number;
  /** That of a widening circle or of a front. */
  radius?: number;
}

/** Why a body was hit or missed. */
export interface Verdict {
  reason: Reason;
  /** By how much it was missed: a length, or for `wrong_side` degrees. */
  by: number;
  /** The id of the wall that hides it. */
  wall: AsGiven;
  /** A few words for a log, such as "outside by 0.25". */
  text: string;
}

/** A part of a shape, in a frame whose +x is the cast's facing. The keys mean what those of a skill file do. */
export interface ShapePart {
  shape: Shape;
  corners?: readonly Point[];
  radius?: number;
  innerRadius?: number;
  angleDeg?: number;
  length?: number;
  width?: number;
  endWidth?: number;
  back?: number;
  turnDeg?: number;
  offsetForward?: number;
  offsetSide?: number;
}

/** Whom a shape hits. With no keys, that is everyone in sight but the caster, in any order. */
export interface Targeting {
  maxTargets?: number;
  order?: Order;
  /** The value, from 0 to 3, that `lowest` and `highest` go by. */
  orderBy?: number;
  hitsCaster?: boolean;
  hitByCenter?: boolean;
  /** Whether a hit needs a free line to the body's centre; true if left out. */
  wallsBlock?: boolean;
  /** How far above the cast its lines of sight start; the caster's height, if left out. */
  eyeHeight?: number;
  /** A free line to either flank will do as well. */
  sightFlanks?: boolean;
  /** As `sightFlanks`, and the point of a body's edge that is nearest to the eye will do too. */
  sightEdge?: boolean;
  /** Lines of sight start at the caster's eye, wherever the shape lies. */
  sightFromCaster?: boolean;
  /** A wall that has layers blocks only with one of these. */
  wallLayers?: U64;
  /** Kinds of group, from 0 to 3: a body shares one of them with the caster. */
  sameGroup?: readonly number[];
  /** A body shares none of these kinds with the caster. */
  otherGroup?: readonly number[];
  /** A body's feet are at most this far above the cast. */
  above?: number;
  /** Its top is at most this far below the cast. */
  below?: number;
}

/** A wall of a map, or a door: a segment that blocks from both sides. */
export interface Wall {
  /** Your name for it, which several may share. */
  id: U64;
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  layers?: U64;
  /** It blocks only from this elevation up. */
  bottom?: number;
  /** It blocks only up to this elevation. */
  top?: number;
}

/** A straight line to hold against the walls. */
export interface Line {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  elevation1?: number;
  elevation2?: number;
  /** A wall that has layers counts only with one of these; if left out, all do. */
  wallLayers?: U64;
}

/** Where a line first meets a wall. */
export interface WallHit {
  wall: AsGiven;
  distance: number;
  /** A point just before the wall, where a body can be put. */
  x: number;
  y: number;
  /** The line's elevation at that point. */
  elevation: number;
}

/** Floors, roofs, ramps, terrain and upright faces. Each triangle is a wall in every way. An empty array is left out. */
export interface Mesh {
  /** Three numbers for each vertex: the two of the plane, and then the elevation. */
  vertices: Floats;
  /** Three vertices for each triangle, from 0. Without them, every three vertices are a triangle. */
  indices?: Uint32Array | Uint16Array | readonly number[];
  /** The id of the first triangle, from which the others count on; 0 if left out. */
  firstId?: U64;
  /** An id for each triangle, in place of `firstId`. */
  ids?: BigUint64Array | readonly U64[];
  /** Wall layers for each triangle. */
  layers?: BigUint64Array | readonly U64[];
  /** Feet sink into uneven ground, so an eye and the points looked at are at least this far above them. */
  clearance: number;
}

/** The ground at a point. */
export interface Ground {
  /** The triangle's id: the lowest of those at that elevation. */
  triangle: AsGiven;
  elevation: number;
}

/** How a zone stands. */
export interface ZoneInfo {
  lastTickNs: bigint;
  /** When a cast next has something to do, or 2^64 - 1 for never. */
  nextDueNs: bigint;
  historyNs: bigint;
  /** How far back a cast can go just now. */
  maxRewindNs: bigint;
  bodies: number;
  /** How many casts have yet to report their end. */
  casts: number;
}

/** A zone's size, and its work in the last tick. */
export interface Counters {
  bodies: number;
  /** The casts in flight. */
  casts: number;
  /** The shapes that were tested, in that tick and in the queries since the one before. */
  tests: number;
  events: number;
  /** The memory of the zone's state and of its recording. */
  bytes: number;
}

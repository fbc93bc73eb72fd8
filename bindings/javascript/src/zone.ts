import * as answers from "./answers.js";
import { writeCasts } from "./casts.js";
import type { Field } from "./codes.js";
import { type Call, c, frame, reserve, scratch, word } from "./engine.js";
import { HitmaskError } from "./error.js";
import { PackedEvents } from "./events.js";
import * as header from "./header.js";
import { IdTypes } from "./ids.js";
import { withJudge } from "./judge.js";
import { WallMap } from "./map.js";
import { newResults, Owned } from "./owned.js";
import { BODY, BODY_PART, LINE, WALL } from "./rows.js";
import { Skills } from "./skills.js";
import { batch, check, ofOnlyRow, only, refusal } from "./status.js";
import type * as T from "./types.js";
import * as values from "./values.js";

const { COUNT, EVENT, FLIGHT, HIT, HOLDER, readAll, readAnswer, readFirstList } = answers;
const { BIG, F32, U32, codeOf, copyOut, float, handles, lengthOf, mistake, points, span, u32, u64 } = values;

export interface RestoreOptions {
  /** The map that the saved zone was on. */
  map?: WallMap;
  /** Shifts all times, so that the last tick was at this time of a new clock. */
  nowNs?: T.U64;
  /** Cancels the casts whose skills have changed or are missing, in place of refusing them. */
  cancelChangedSkills?: boolean;
  /** Accepts a map with other walls. */
  allowOtherMap?: boolean;
  /** What comes back as `bigint` even below 2^53: a snapshot does not know the types that were given. */
  bigints?: readonly ("ids" | "tags" | "walls")[];
}

/** Bodies, doors, history and casts in flight. `Id` is the type of your ids for bodies. */
export class Zone<Id extends T.U64 = T.AsGiven> {
  #context: answers.Context;
  readonly #results: Owned;
  #zone: Owned;

  /** An empty zone that casts these skills, and those that are loaded into them later. */
  constructor(skills: Skills) {
    if (!(skills instanceof Skills)) throw mistake("skills", "a Skills", skills);
    this.#context = { skills, ids: new IdTypes(), tags: new IdTypes(), walls: new IdTypes() };
    this.#zone = new Owned("this zone", (out) => c.hitmask_zone_new(skills.owned.address, out), free);
    this.#results = newResults();
  }

  /** A zone that goes on as the saved one would have. Its handles are new: find them with `bodies` and `flights`. */
  static restore<Id extends T.U64 = T.AsGiven>(
    skills: Skills,
    snapshot: Uint8Array,
    options: RestoreOptions = {},
  ): Zone<Id> {
    values.checkKeys(options, ["map", "nowNs", "cancelChangedSkills", "allowOtherMap", "bigints"]);
    const { map, nowNs, cancelChangedSkills = false, allowOtherMap = false, bigints = [] } = options;
    let flags = nowNs === undefined ? 0 : header.Restore.new_clock;
    if (values.boolean(cancelChangedSkills, "cancelChangedSkills")) flags |= header.Restore.cancel_changed_skills;
    if (values.boolean(allowOtherMap, "allowOtherMap")) flags |= header.Restore.allow_other_map;
    const now = u64(nowNs ?? 0, "nowNs");
    for (const kind of Array.from(values.listOf(bigints, "bigints")))
      codeOf({ ids: 0, tags: 0, walls: 0 }, kind, "bigints");
    const zone = new Zone<Id>(skills);
    const restore = (out: number): number => {
      const saved = values.bytes(snapshot, "snapshot");
      return c.hitmask_zone_restore(
        skills.owned.address,
        map === undefined ? 0 : addressOf(map),
        ...saved,
        flags,
        now,
        out,
      );
    };
    zone.#zone.free();
    zone.#zone = new Owned("this zone", restore, free);
    const context = zone.#context;
    for (const kind of bigints) context[kind].note(0n);
    for (const { id } of zone.bodies()) context.ids.note(id);
    for (const { tag } of zone.flights()) context.tags.note(tag);
    if (map !== undefined) zone.#noteWalls(map);
    return zone;
  }

  /** The whole state. Skills and the map are named, not copied. */
  save(): Uint8Array {
    return this.#list(c.hitmask_zone_save, readBytes);
  }

  info(): T.ZoneInfo {
    return frame(() => this.#each(answers.ZONE_INFO, 1, c.hitmask_zone_info)[0]);
  }

  /** Its size, and its work in the last tick, for a server's metrics. */
  counters(): T.Counters {
    return frame(() => this.#each(answers.COUNTERS, 1, c.hitmask_zone_counters)[0]);
  }

  /** Becomes a copy of another zone, as for a rollback, with its map and skills. The handles of `source` hold here. */
  copyFrom(source: Zone<Id>): void {
    if (!(source instanceof Zone)) throw mistake("source", "a Zone", source);
    frame(() => check(this.#call(c.hitmask_zone_copy, source.#zone.address)));
    const { skills, ids, tags, walls } = source.#context;
    this.#context = { skills, ids: ids.copy(), tags: tags.copy(), walls: walls.copy() };
  }

  /** Keeps at least so much of its life from now on for `recording`, or with 0 none. */
  record(lengthNs: T.U64): void {
    frame(() => check(this.#call(c.hitmask_zone_record, u64(lengthNs, "lengthNs"))));
  }

  /** What it has recorded, as a file for `hitmask draw --recording`. */
  recording(): Uint8Array {
    const make = (out: number): number => this.#call(c.hitmask_zone_recording, out);
    const recording = new Owned("this recording", make, c.hitmask_recording_free);
    try {
      return this.#list((_zone, ...answer) => c.hitmask_recording_bytes(recording.address, ...answer), readBytes);
    } finally {
      recording.free();
    }
  }

  /** Keeps so much of the past for rewound casts, from the next tick on: up to an hour, or with 0 none. */
  keepHistory(lengthNs: T.U64): void {
    frame(() => check(this.#call(c.hitmask_zone_keep_history, u64(lengthNs, "lengthNs"))));
  }

  free(): void {
    this.#zone.free();
    this.#results.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }

  insert(body: T.Body<Id>): T.Handle {
    return only(() => this.insertMany([body]));
  }

  insertMany(bodies: readonly T.Body<Id>[]): BigUint64Array {
    const note = (row: number): void => this.#context.ids.note(bodies[row].id);
    return frame(() => this.#make(c.hitmask_insert, span(BODY, bodies, "bodies"), note));
  }

  /** Takes out one body, or many. */
  remove(bodies: T.Handle | T.Handles): void {
    if (typeof bodies === "bigint") checkBody(c.hitmask_remove(this.#address(bodies), scratch, 1), bodies);
    else frame(() => check(this.#call(c.hitmask_remove, ...handles(bodies))));
  }

  /** Moves a body, in a straight line from where it stood at the last tick. */
  walk(body: T.Handle, x: number, y: number): void;
  /** Moves many. `positions` has an x and a y for each. */
  walk(bodies: T.Handles, positions: T.Floats): void;
  walk(bodies: T.Handle | T.Handles, to: number | T.Floats, y?: number): void {
    if (typeof bodies === "bigint")
      checkBody(c.hitmask_walk(this.#address(bodies), scratch, 1, point(to, y), 1), bodies);
    else this.#moveMany(c.hitmask_walk, bodies, to);
  }

  /** Moves a body without crossing the ground between. */
  teleport(body: T.Handle, x: number, y: number): void;
  teleport(bodies: T.Handles, positions: T.Floats): void;
  teleport(bodies: T.Handle | T.Handles, to: number | T.Floats, y?: number): void {
    if (typeof bodies === "bigint")
      checkBody(c.hitmask_teleport(this.#address(bodies), scratch, 1, point(to, y), 1), bodies);
    else this.#moveMany(c.hitmask_teleport, bodies, to);
  }

  /** Changes the radius, elevation, height or facing. */
  set(field: Field, body: T.Handle, number: number): void;
  set(field: Field, bodies: T.Handles, numbers: T.Floats): void;
  set(field: Field, bodies: T.Handle | T.Handles, to: number | T.Floats): void {
    this.#write(c.hitmask_set_numbers, codeOf(header.Field, field, "field"), bodies, F32, to, field);
  }

  setLayers(body: T.Handle, layers: T.U64): void;
  setLayers(bodies: T.Handles, layers: BigUint64Array | readonly T.U64[]): void;
  setLayers(bodies: T.Handle | T.Handles, to: unknown): void {
    this.#write(setLayers, 0, bodies, BIG, to, "layers");
  }

  /** Changes the value `kind`, from 0 to 3. */
  setValues(kind: number, body: T.Handle, number: number): void;
  setValues(kind: number, bodies: T.Handles, numbers: T.Floats): void;
  setValues(kind: number, bodies: T.Handle | T.Handles, to: unknown): void {
    this.#write(c.hitmask_set_values, u32(kind, "kind"), bodies, F32, to, "values");
  }

  /** Changes the group of the kind `kind`, from 0 to 3. The group 0 is none. */
  setGroups(kind: number, body: T.Handle, group: number): void;
  setGroups(kind: number, bodies: T.Handles, groups: Uint32Array | readonly number[]): void;
  setGroups(kind: number, bodies: T.Handle | T.Handles, to: unknown): void {
    this.#write(c.hitmask_set_groups, u32(kind, "kind"), bodies, U32, to, "groups");
  }

  /** Replaces a body's further discs: up to 32, or none. It is hit once if any disc is. */
  setParts(body: T.Handle, parts: readonly T.BodyPart[]): void {
    frame(() => check(this.#call(c.hitmask_set_parts, u64(body, "body"), ...span(BODY_PART, parts, "parts"))));
  }

  /** A copy of a body: as it is, or as a cast with this `rewindNs` sees it. */
  get(body: T.Handle, rewindNs: T.U64 = 0n): T.BodyState<Id> {
    return only(() => this.getMany([body], rewindNs));
  }

  getMany(bodies: T.Handles, rewindNs: T.U64 = 0n): T.BodyState<Id>[] {
    return frame(() =>
      this.#each(
        answers.BODY_STATE,
        lengthOf(bodies, "bodies"),
        c.hitmask_get_bodies,
        ...handles(bodies),
        u64(rewindNs, "rewindNs"),
      ),
    );
  }

  /** Every body, by slot. */
  bodies(): T.Hit<Id>[] {
    return this.#list(c.hitmask_list_bodies, (out) => readAnswer(HIT, out, this.#context));
  }

  /** Whom an instant skill hits, in the skill's order. */
  query(cast: T.Cast): T.Hit<Id>[] {
    return only(() => [this.#query([cast], (out) => readFirstList(HIT, out, this.#context))]);
  }

  /** The same for a whole tick's casts, as columns. */
  queryMany(casts: readonly T.Cast[]): T.Hits<Id> {
    return this.#query(casts, (out) => answers.readHits(out, casts.length, this.#context) as T.Hits<Id>);
  }

  /** A query's answer as bits: bit `slot % 32` of word `slot >>> 5`, for every slot. */
  mask(cast: T.Cast): Uint32Array {
    return frame(() => {
      const [row, , ...extras] = writeCasts(this.#context.skills, [cast]);
      const out = reserve(8);
      check(this.#call(c.hitmask_mask, row, ...extras, this.#results.address, out, out + 4));
      return new Uint32Array(copyOut(word(out), 8 * word(out + 4)));
    });
  }

  /** Why a query hits or misses each of these bodies. For a cast in flight, see `watch`. */
  explain(cast: T.Cast, bodies: T.Handles): T.Verdict[] {
    return frame(() => {
      const [row, , ...extras] = writeCasts(this.#context.skills, [cast]);
      return this.#each(
        answers.VERDICT,
        lengthOf(bodies, "bodies"),
        c.hitmask_explain,
        row,
        ...extras,
        ...handles(bodies),
      );
    });
  }

  /**
   * The edge of a cast's shape, or of one in flight: closed rings of x and y that stray from it by at most `tolerance`.
   * Outer rings run counter-clockwise, and holes clockwise.
   */
  outline(cast: T.Cast | T.Handle, tolerance: number): Float32Array[] {
    return frame(() => {
      const isInFlight = typeof cast === "bigint";
      const subject = isInFlight ? u64(cast, "cast") : writeCasts(this.#context.skills, [cast])[0];
      const outline = isInFlight ? c.hitmask_outline_flight : c.hitmask_outline;
      const out = reserve(12);
      check(this.#call(outline, subject, float(tolerance, "tolerance"), this.#results.address, out, out + 4, out + 8));
      return answers.readRings(out);
    });
  }

  /** Starts a cast of any skill at its `timeNs`. What it does comes as the events of ticks. */
  start(cast: T.Cast): T.Handle {
    return only(() => this.startMany([cast]));
  }

  startMany(casts: readonly T.Cast[]): BigUint64Array {
    const note = (row: number): void => {
      const { tag } = casts[row];
      if (tag !== undefined) this.#context.tags.note(tag);
    };
    return frame(() => this.#make(c.hitmask_start, writeCasts(this.#context.skills, casts), note));
  }

  /**
   * Works off all that is due up to `nowNs`, and gives the events in the order of their times. Call it once a tick,
   * after moving the bodies. A judge has its say on each hit, and may call only `get` and `getMany` of this zone.
   * If it throws, it is asked no more, the hits stand, and the error has the tick's events as its `result`.
   */
  tick(nowNs: T.U64, judge?: T.Judge<Id>): T.CastEvent<Id>[] {
    return this.#tick(nowNs, judge, (out) => readAnswer(EVENT, out, this.#context));
  }

  /** The same without an object for each event, for ticks with thousands. */
  tickPacked(nowNs: T.U64, judge?: T.Judge<Id>): PackedEvents<Id> {
    return this.#tick(nowNs, judge, (out) => new PackedEvents(out, this.#context));
  }

  /** Ends casts as of the last tick, with their copies and all that they have started. The next tick reports it. */
  cancel(casts: T.Handle | T.Handles): void {
    if (typeof casts === "bigint") only(() => [this.cancel([casts])]);
    else frame(() => check(this.#call(c.hitmask_cancel, ...handles(casts, "casts"))));
  }

  /** Cancels a caster's casts, as a stun does, and gives their number. It leaves those of passive skills. */
  cancelBy(caster: T.Handle): number {
    return frame(() => this.#each(COUNT, 1, c.hitmask_cancel_by, u64(caster, "caster"))[0]);
  }

  /** Turns still or straight casts to face along vectors: an x and a y for each. */
  steer(casts: T.Handles, directions: T.Floats): void {
    frame(() => check(this.#call(c.hitmask_steer, ...handles(casts, "casts"), ...points(directions, "directions"))));
  }

  /** Makes a still cast or a wind-up follow a body, or with `null` stay where it is. */
  attach(cast: T.Handle, body: T.Handle | null): void {
    frame(() => check(this.#call(c.hitmask_attach, u64(cast, "cast"), body === null ? 0n : u64(body, "body"))));
  }

  /** Puts a body out of a shape with `rehit = "reentry"`, and says whether it was inside. */
  putOut(cast: T.Handle, body: T.Handle): boolean {
    return frame(() => this.#each(COUNT, 1, c.hitmask_put_out, u64(cast, "cast"), u64(body, "body"))[0] === 1);
  }

  /** The bodies inside a cast with `rehit = "reentry"`, in no order: all that its events have hit and not let go. */
  inside(cast: T.Handle): T.Hit<Id>[] {
    return frame(() => {
      const out = reserve(8);
      check(this.#call(c.hitmask_inside, u64(cast, "cast"), this.#results.address, out, out + 4));
      return readAnswer(HIT, out, this.#context);
    });
  }

  /**
   * The casts that have a body inside, in no order. With views, that is who sees it. A body that is gone is refused
   * only if no area still holds it.
   */
  areasHolding(body: T.Handle): T.Holder<Id>[] {
    return only(() => [this.#holders([body], (out) => readFirstList(HOLDER, out, this.#context))]);
  }

  /** The same for all bodies of a broadcast, which is much faster. */
  areasHoldingMany(bodies: T.Handles): T.Holders<Id> {
    return this.#holders(bodies, (out, count) => answers.readHolders(out, count, this.#context) as T.Holders<Id>);
  }

  /** From now on, each of the cast's tests reports a `miss` for each of these bodies that it does not hit. */
  watch(cast: T.Handle, bodies: T.Handles): void {
    frame(() => check(this.#call(c.hitmask_watch, u64(cast, "cast"), ...handles(bodies))));
  }

  /** Where these casts are. Without any, it is all that have not ended, in no order. */
  flights(casts?: T.Handles): T.Flight[] {
    if (casts === undefined) return this.#list(c.hitmask_list_flights, (out) => readAnswer(FLIGHT, out, this.#context));
    return frame(() => this.#each(FLIGHT, lengthOf(casts, "casts"), c.hitmask_get_flights, ...handles(casts, "casts")));
  }

  /** Puts the zone on a map, in place of any before. The doors stay. */
  setMap(map: WallMap): void {
    frame(() => check(this.#call(c.hitmask_zone_set_map, addressOf(map))));
    this.#noteWalls(map);
  }

  /** Adds walls to this zone alone, such as a gate that shuts. */
  addDoors(doors: readonly T.Wall[]): void {
    const note = (row: number): void => this.#context.walls.note(doors[row].id);
    frame(() => noting(this.#call(c.hitmask_add_doors, ...span(WALL, doors, "doors")), doors.length, note, () => {}));
  }

  /** Removes every door with one of these ids. */
  removeDoors(ids: BigUint64Array | readonly T.U64[]): void {
    frame(() => check(this.#call(c.hitmask_remove_doors, ...span(BIG, ids, "ids"))));
  }

  /** In no order. */
  doors(): T.Wall[] {
    return this.#list(c.hitmask_list_doors, (out) => readAnswer(answers.WALL_STATE, out, this.#context));
  }

  /** 1 for each line that no wall or door blocks, and else 0. Neighbouring lines from one point are judged faster. */
  sees(lines: readonly T.Line[]): Uint8Array {
    return frame(() => {
      const [rows, count] = span(LINE, lines, "lines");
      const out = reserve(count);
      return batch(
        this.#call(c.hitmask_sees, rows, count, this.#results.address, out),
        () => new Uint8Array(copyOut(out, count)),
      );
    });
  }

  /** Where each line first meets a wall or a door, as for a blink, or `null`. */
  firstWalls(lines: readonly T.Line[]): (T.WallHit | null)[] {
    return frame(() =>
      this.#each(answers.WALL_HIT, lengthOf(lines, "lines"), c.hitmask_first_walls, ...span(LINE, lines, "lines")),
    );
  }

  /** The highest triangle at a point that is at most the map's clearance above this elevation, or `null`. */
  ground(x: number, y: number, elevation: number): T.Ground | null {
    return only(() => this.grounds([float(x, "x"), float(y, "y"), float(elevation, "elevation")]));
  }

  /** The same for many points, with an x, a y and an elevation for each. */
  grounds(positions: T.Floats): (T.Ground | null)[] {
    return frame(() => {
      const [first, numbers] = span(F32, positions, "positions");
      if (numbers % 3 !== 0) throw new TypeError(`positions must have three numbers for each point, not ${numbers}`);
      return this.#each(answers.GROUND, numbers / 3, c.hitmask_grounds, first, numbers / 3);
    });
  }

  // The address is taken after the arguments are written, since a getter among them could free the zone.
  #call(call: Call, ...words: (number | bigint)[]): number {
    return call(this.#zone.address, ...words);
  }

  /** The zone's address, for a call that finds its one body at `scratch`. */
  #address(body: T.Handle): number {
    BIG.write(scratch, body, "body");
    return this.#zone.address;
  }

  #moveMany(call: Call, bodies: T.Handles, positions: unknown): void {
    frame(() => check(this.#call(call, ...handles(bodies), ...points(positions, "positions"))));
  }

  #write(call: Call, kind: number, bodies: T.Handle | T.Handles, codec: values.Codec, to: unknown, name: string): void {
    if (typeof bodies === "bigint") {
      codec.write(scratch + 8, to, name);
      checkBody(call(this.#address(bodies), kind, scratch, 1, scratch + 8, 1), bodies);
    } else {
      frame(() => check(this.#call(call, kind, ...handles(bodies), ...span(codec, to, name))));
    }
  }

  #tick<Events>(nowNs: T.U64, judge: T.Judge<Id> | undefined, read: (out: number) => Events): Events {
    if (judge !== undefined && typeof judge !== "function") throw mistake("judge", "a function", judge);
    return frame(() => {
      const now = u64(nowNs, "nowNs");
      const out = reserve(8);
      const answer = [this.#results.address, out, out + 4];
      let error: HitmaskError | undefined;
      const ask = (hit: number): number => {
        try {
          if (error === undefined)
            return codeOf(header.Answer, judge?.(readAll(EVENT, hit, 1, this.#context)[0]), "its answer");
        } catch (cause) {
          error = new HitmaskError(
            "judge_failed",
            `the judge failed${cause instanceof Error ? `: ${cause.message}` : ""}`,
            { cause },
          );
        }
        return header.Answer.hit;
      };
      const status = judge
        ? withJudge(ask, (pointer, context) => this.#call(c.hitmask_tick_with, now, pointer, context, ...answer))
        : this.#call(c.hitmask_tick, now, ...answer);
      const events = read(out);
      if (status !== 0) error ??= refusal(status);
      if (error === undefined) return events;
      if (error.status === "judge_failed") error.result = events;
      throw error;
    });
  }

  #noteWalls(map: WallMap): void {
    const doors = this.doors();
    this.#context.walls = map.ids.copy();
    for (const { id } of doors) this.#context.walls.note(id);
  }

  /** A call that writes a handle for each of its rows. */
  #make(call: Call, rows: number[], note: (row: number) => void): BigUint64Array {
    const size = 8 * rows[1];
    const out = reserve(size);
    return noting(this.#call(call, ...rows, out), rows[1], note, () => new BigUint64Array(copyOut(out, size)));
  }

  /** A call that writes `count` rows to its last argument. */
  #each<Row>(row: answers.Reader<Row>, count: number, call: Call, ...words: (number | bigint)[]): Row[] {
    const out = reserve(count * row.size);
    return batch(this.#call(call, ...words, out), () => readAll(row, out, count, this.#context));
  }

  /** A call whose answer is a pointer and a count. */
  #list<Answer>(call: Call, read: (out: number) => Answer): Answer {
    return frame(() => {
      const out = reserve(8);
      check(this.#call(call, this.#results.address, out, out + 4));
      return read(out);
    });
  }

  #holders<Answer>(bodies: T.Handles, read: (out: number, count: number) => Answer): Answer {
    return frame(() => {
      const [first, count] = handles(bodies);
      const out = reserve(8);
      const status = this.#call(c.hitmask_areas_holding, first, count, this.#results.address, out, out + 4);
      return batch(status, () => read(out, count));
    });
  }

  #query<Answer>(casts: readonly T.Cast[], read: (out: number) => Answer): Answer {
    return frame(() => {
      const rows = writeCasts(this.#context.skills, casts);
      const out = reserve(8);
      return batch(this.#call(c.hitmask_query, ...rows, this.#results.address, out, out + 4), () => read(out));
    });
  }
}

/** `batch`, which also tells `note` of each row that was done. */
function noting<Answer>(status: number, count: number, note: (row: number) => void, read: () => Answer): Answer {
  return batch(status, () => {
    const skipped = status === 0 ? undefined : new Set(refusal(status).badRows.map((row) => row.index));
    for (let row = 0; row < count; row++) if (!skipped?.has(row)) note(row);
    return read();
  });
}

/** Writes a point behind the body at `scratch`, and gives its address. */
function point(x: unknown, y: unknown): number {
  F32.write(scratch + 8, x, "x");
  F32.write(scratch + 12, y, "y");
  return scratch + 8;
}

function checkBody(status: number, body: T.Handle): void {
  if (status !== 0)
    throw Object.assign(
      frame(() => ofOnlyRow(refusal(status))),
      { body },
    );
}

/** With a kind, like the other writes. */
const setLayers: Call = (zone, _kind, ...columns) => c.hitmask_set_layers(zone, ...columns);

function readBytes(out: number): Uint8Array {
  return new Uint8Array(copyOut(word(out), word(out + 4)));
}

function free(address: number): number {
  return c.hitmask_zone_free(address);
}

function addressOf(map: WallMap): number {
  if (!(map instanceof WallMap)) throw mistake("map", "a WallMap", map);
  return map.owned.address;
}

import { eventsOf, flightsOf, holdersOf, newResults, readHits, readHolders, readRings } from "./answers.js";
import { writeCasts } from "./casts.js";
import { ANSWERS, FIELDS, type Field } from "./codes.js";
import { type Call, c, frame, reserve, word } from "./engine.js";
import { HitmaskError } from "./error.js";
import { withJudge } from "./judge.js";
import { WallMap } from "./map.js";
import { Owned } from "./owned.js";
import { BODY, BODY_PART, GROUND, HIT, LINE, VERDICT, WALL, WALL_HIT, ZONE_INFO } from "./rows.js";
import { Skills } from "./skills.js";
import { batch, check, only, refusal } from "./status.js";
import type * as T from "./types.js";
import * as values from "./values.js";

const {
  BIG,
  F32,
  U32,
  copyOut,
  float,
  handles,
  lengthOf,
  mistake,
  placeOf,
  points,
  readAll,
  readAnswer,
  span,
  u32,
  u64,
} = values;

export interface RestoreOptions {
  /** The map that the saved zone was on. */
  map?: WallMap;
  /** Shifts all times, so that the last tick was at this time of a new clock. */
  nowNs?: T.U64;
  /** Cancels the casts whose skills have changed or are missing, in place of refusing them. */
  cancelChangedSkills?: boolean;
  /** Accepts a map with other walls. */
  allowOtherMap?: boolean;
}

/** Bodies, doors, history and casts in flight. */
export class Zone {
  readonly #skills: Skills;
  readonly #results: Owned;
  #zone: Owned;

  /** An empty zone that casts these skills, and those that are loaded into them later. */
  constructor(skills: Skills) {
    if (!(skills instanceof Skills)) throw mistake("skills", "a Skills", skills);
    this.#skills = skills;
    this.#zone = new Owned("this zone", (out) => c.hitmask_zone_new(skills.owned.address, out), free);
    this.#results = newResults();
  }

  /** A zone that goes on as the saved one would have. Its handles are new: find them with `bodies` and `flights`. */
  static restore(skills: Skills, snapshot: Uint8Array, options: RestoreOptions = {}): Zone {
    values.checkKeys(options, ["map", "nowNs", "cancelChangedSkills", "allowOtherMap"]);
    const { map, nowNs, cancelChangedSkills = false, allowOtherMap = false } = options;
    let flags = nowNs === undefined ? 0 : 1;
    if (values.boolean(cancelChangedSkills, "cancelChangedSkills")) flags |= 2;
    if (values.boolean(allowOtherMap, "allowOtherMap")) flags |= 4;
    const now = u64(nowNs ?? 0, "nowNs");
    const zone = new Zone(skills);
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
    return zone;
  }

  /** The whole state. Skills and the map are named, not copied. */
  save(): Uint8Array {
    return this.#list(c.hitmask_zone_save, (out) => new Uint8Array(copyOut(word(out), word(out + 4))));
  }

  info(): T.ZoneInfo {
    return frame(() => {
      const out = reserve(ZONE_INFO.size);
      check(this.#call(c.hitmask_zone_info, out));
      return ZONE_INFO.read(out);
    });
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

  insert(body: T.Body): T.Handle {
    return only(() => this.insertMany([body]));
  }

  insertMany(bodies: readonly T.Body[]): BigUint64Array {
    return frame(() => this.#make(c.hitmask_insert, span(BODY, bodies, "bodies")));
  }

  remove(bodies: T.Handles): void {
    frame(() => check(this.#call(c.hitmask_remove, ...handles(bodies))));
  }

  /** Moves bodies, in a straight line from where they stood at the last tick. `positions` has an x and a y for each. */
  walk(bodies: T.Handles, positions: T.Floats): void {
    frame(() => check(this.#call(c.hitmask_walk, ...handles(bodies), ...points(positions, "positions"))));
  }

  /** Moves bodies without crossing the ground between. */
  teleport(bodies: T.Handles, positions: T.Floats): void {
    frame(() => check(this.#call(c.hitmask_teleport, ...handles(bodies), ...points(positions, "positions"))));
  }

  /** Changes the radius, elevation, height or facing of bodies. */
  set(field: Field, bodies: T.Handles, numbers: T.Floats): void {
    const code = 1 + placeOf(FIELDS, field, "field");
    frame(() => check(this.#call(c.hitmask_set_numbers, code, ...handles(bodies), ...span(F32, numbers, field))));
  }

  setLayers(bodies: T.Handles, layers: BigUint64Array | readonly T.U64[]): void {
    frame(() => check(this.#call(c.hitmask_set_layers, ...handles(bodies), ...span(BIG, layers, "layers"))));
  }

  /** Changes the value `kind`, from 0 to 3, of bodies. */
  setValues(kind: number, bodies: T.Handles, numbers: T.Floats): void {
    frame(() =>
      check(this.#call(c.hitmask_set_values, u32(kind, "kind"), ...handles(bodies), ...span(F32, numbers, "values"))),
    );
  }

  /** Puts bodies into groups of the kind `kind`, from 0 to 3. The group 0 is none. */
  setGroups(kind: number, bodies: T.Handles, groups: Uint32Array | readonly number[]): void {
    frame(() =>
      check(this.#call(c.hitmask_set_groups, u32(kind, "kind"), ...handles(bodies), ...span(U32, groups, "groups"))),
    );
  }

  /** Replaces a body's further discs: up to 32, or none. It is hit once if any disc is. */
  setParts(body: T.Handle, parts: readonly T.BodyPart[]): void {
    frame(() => check(this.#call(c.hitmask_set_parts, u64(body, "body"), ...span(BODY_PART, parts, "parts"))));
  }

  /** A copy of a body: as it is, or as a cast with this `rewindNs` sees it. */
  get(body: T.Handle, rewindNs: T.U64 = 0n): T.BodyState {
    return only(() => this.getMany([body], rewindNs));
  }

  getMany(bodies: T.Handles, rewindNs: T.U64 = 0n): T.BodyState[] {
    return frame(() =>
      this.#each(BODY, lengthOf(bodies, "bodies"), c.hitmask_get_bodies, ...handles(bodies), u64(rewindNs, "rewindNs")),
    );
  }

  /** Every body, by slot. */
  bodies(): T.Hit[] {
    return this.#list(c.hitmask_list_bodies, (out) => readAnswer(HIT, out));
  }

  /** Whom an instant skill hits, in the skill's order. */
  query(cast: T.Cast): T.Hit[] {
    return only(() => [this.#query([cast], (out) => readAll(HIT, word(out), word(word(out + 4) + 4)))]);
  }

  /** The same for a whole tick's casts, which is much faster. */
  queryMany(casts: readonly T.Cast[]): T.Hits {
    return this.#query(casts, (out) => readHits(out, casts.length));
  }

  /** A query's answer as bits: bit `slot % 32` of word `slot >>> 5`, for every slot. */
  mask(cast: T.Cast): Uint32Array {
    return frame(() => {
      const [row, , ...extras] = writeCasts(this.#skills, [cast]);
      const out = reserve(8);
      check(this.#call(c.hitmask_mask, row, ...extras, this.#results.address, out, out + 4));
      return new Uint32Array(copyOut(word(out), 8 * word(out + 4)));
    });
  }

  /** Why a query hits or misses each of these bodies. For a cast in flight, see `watch`. */
  explain(cast: T.Cast, bodies: T.Handles): T.Verdict[] {
    return frame(() => {
      const [row, , ...extras] = writeCasts(this.#skills, [cast]);
      return this.#each(VERDICT, lengthOf(bodies, "bodies"), c.hitmask_explain, row, ...extras, ...handles(bodies));
    });
  }

  /**
   * The edge of a cast's shape, or of one in flight: closed rings of x and y that stray from it by at most `tolerance`.
   * Outer rings run counter-clockwise, and holes clockwise.
   */
  outline(cast: T.Cast | T.Handle, tolerance: number): Float32Array[] {
    return frame(() => {
      const isInFlight = typeof cast === "bigint";
      const subject = isInFlight ? u64(cast, "cast") : writeCasts(this.#skills, [cast])[0];
      const outline = isInFlight ? c.hitmask_outline_flight : c.hitmask_outline;
      const out = reserve(12);
      check(this.#call(outline, subject, float(tolerance, "tolerance"), this.#results.address, out, out + 4, out + 8));
      return readRings(out);
    });
  }

  /** Starts a cast of any skill at its `timeNs`. What it does comes as the events of ticks. */
  start(cast: T.Cast): T.Handle {
    return only(() => this.startMany([cast]));
  }

  startMany(casts: readonly T.Cast[]): BigUint64Array {
    return frame(() => this.#make(c.hitmask_start, writeCasts(this.#skills, casts)));
  }

  /**
   * Works off all that is due up to `nowNs`, and gives the events in the order of their times. Call it once a tick,
   * after moving the bodies. A judge has its say on each hit, and must not call this zone. If it throws, it is asked
   * no more, the hits stand, and the error has the tick's events as its `result`.
   */
  tick(nowNs: T.U64, judge?: T.Judge): T.CastEvent[] {
    if (judge !== undefined && typeof judge !== "function") throw mistake("judge", "a function", judge);
    return frame(() => {
      const now = u64(nowNs, "nowNs");
      const rows = eventsOf(this.#skills);
      const out = reserve(8);
      const answer = [this.#results.address, out, out + 4];
      let error: HitmaskError | undefined;
      const ask = (hit: number): number => {
        try {
          if (error === undefined) return placeOf(ANSWERS, judge?.(rows.read(hit)), "its answer");
        } catch (cause) {
          error = new HitmaskError(
            "judge_failed",
            `the judge failed${cause instanceof Error ? `: ${cause.message}` : ""}`,
            { cause },
          );
        }
        return ANSWERS.indexOf("hit");
      };
      const status = judge
        ? withJudge(ask, (pointer, context) => this.#call(c.hitmask_tick_with, now, pointer, context, ...answer))
        : this.#call(c.hitmask_tick, now, ...answer);
      const events = readAnswer(rows, out);
      if (status !== 0) error ??= refusal(status);
      if (error === undefined) return events;
      if (error.status === "judge_failed") error.result = events;
      throw error;
    });
  }

  /** Ends casts as of the last tick, with their copies and all that they have started. The next tick reports it. */
  cancel(casts: T.Handles): void {
    frame(() => check(this.#call(c.hitmask_cancel, ...handles(casts, "casts"))));
  }

  /** Cancels a caster's casts, as a stun does, and gives their number. It leaves those of passive skills. */
  cancelBy(caster: T.Handle): number {
    return frame(() => this.#each(U32, 1, c.hitmask_cancel_by, u64(caster, "caster"))[0]);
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
    return frame(() => this.#each(U32, 1, c.hitmask_put_out, u64(cast, "cast"), u64(body, "body"))[0] === 1);
  }

  /** The bodies inside a cast with `rehit = "reentry"`, in no order: all that its events have hit and not let go. */
  inside(cast: T.Handle): T.Hit[] {
    return frame(() => {
      const out = reserve(8);
      check(this.#call(c.hitmask_inside, u64(cast, "cast"), this.#results.address, out, out + 4));
      return readAnswer(HIT, out);
    });
  }

  /**
   * The casts that have a body inside, in no order. With views, that is who sees it. A body that is gone is refused
   * only if no area still holds it.
   */
  areasHolding(body: T.Handle): T.Holder[] {
    const rows = holdersOf(this.#skills);
    return only(() => [this.#holders([body], (out) => readAll(rows, word(out), word(word(out + 4) + 4)))]);
  }

  /** The same for all bodies of a broadcast, which is much faster. */
  areasHoldingMany(bodies: T.Handles): T.Holders {
    return this.#holders(bodies, (out, count) => readHolders(out, count, this.#skills));
  }

  /** From now on, each of the cast's tests reports a `miss` for each of these bodies that it does not hit. */
  watch(cast: T.Handle, bodies: T.Handles): void {
    frame(() => check(this.#call(c.hitmask_watch, u64(cast, "cast"), ...handles(bodies))));
  }

  /** Where these casts are. Without any, it is all that have not ended, in no order. */
  flights(casts?: T.Handles): T.Flight[] {
    const rows = flightsOf(this.#skills);
    if (casts === undefined) return this.#list(c.hitmask_list_flights, (out) => readAnswer(rows, out));
    return frame(() => this.#each(rows, lengthOf(casts, "casts"), c.hitmask_get_flights, ...handles(casts, "casts")));
  }

  /** Puts the zone on a map, in place of any before. The doors stay. */
  setMap(map: WallMap): void {
    frame(() => check(this.#call(c.hitmask_zone_set_map, addressOf(map))));
  }

  /** Adds walls to this zone alone, such as a gate that shuts. */
  addDoors(doors: readonly T.Wall[]): void {
    frame(() => check(this.#call(c.hitmask_add_doors, ...span(WALL, doors, "doors"))));
  }

  /** Removes every door with one of these ids. */
  removeDoors(ids: BigUint64Array | readonly T.U64[]): void {
    frame(() => check(this.#call(c.hitmask_remove_doors, ...span(BIG, ids, "ids"))));
  }

  /** In no order. */
  doors(): T.Wall[] {
    return this.#list(c.hitmask_list_doors, (out) => readAnswer(WALL, out));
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
    const read = (at: number): T.WallHit | null => {
      const { isMet, ...hit } = WALL_HIT.read(at);
      return isMet ? hit : null;
    };
    return frame(() =>
      this.#each({ ...WALL_HIT, read }, lengthOf(lines, "lines"), c.hitmask_first_walls, ...span(LINE, lines, "lines")),
    );
  }

  /** The highest triangle at a point that is at most the map's clearance above this elevation, or `null`. */
  ground(x: number, y: number, elevation: number): T.Ground | null {
    return only(() => this.grounds([float(x, "x"), float(y, "y"), float(elevation, "elevation")]));
  }

  /** The same for many points, with an x, a y and an elevation for each. */
  grounds(positions: T.Floats): (T.Ground | null)[] {
    const read = (at: number): T.Ground | null => {
      const { isFound, ...ground } = GROUND.read(at);
      return isFound ? ground : null;
    };
    return frame(() => {
      const [first, numbers] = span(F32, positions, "positions");
      if (numbers % 3 !== 0) throw new TypeError(`positions must have three numbers for each point, not ${numbers}`);
      return this.#each({ ...GROUND, read }, numbers / 3, c.hitmask_grounds, first, numbers / 3);
    });
  }

  // The address is taken after the arguments are written, since a getter among them could free the zone.
  #call(call: Call, ...words: (number | bigint)[]): number {
    return call(this.#zone.address, ...words);
  }

  /** A call that writes a handle for each of its rows. */
  #make(call: Call, rows: number[]): BigUint64Array {
    const size = 8 * rows[1];
    const out = reserve(size);
    return batch(this.#call(call, ...rows, out), () => new BigUint64Array(copyOut(out, size)));
  }

  /** A call that writes `count` rows to its last argument. */
  #each<Row>(row: values.Codec<Row>, count: number, call: Call, ...words: (number | bigint)[]): Row[] {
    const out = reserve(count * row.size);
    return batch(this.#call(call, ...words, out), () => readAll(row, out, count));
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
      const rows = writeCasts(this.#skills, casts);
      const out = reserve(8);
      return batch(this.#call(c.hitmask_query, ...rows, this.#results.address, out, out + 4), () => read(out));
    });
  }
}

function free(address: number): number {
  return c.hitmask_zone_free(address);
}

function addressOf(map: WallMap): number {
  if (!(map instanceof WallMap)) throw mistake("map", "a WallMap", map);
  return map.owned.address;
}

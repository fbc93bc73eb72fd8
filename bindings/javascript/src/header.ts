// Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.

export const Status = {
  ok: 0,
  bad_rows: 1,
  bad_argument: 2,
  bad_value: 3,
  unequal_lengths: 4,
  too_many: 5,
  no_such_body: 6,
  no_such_cast: 7,
  no_such_skill: 8,
  no_such_door: 9,
  no_aim_point: 10,
  no_target: 11,
  no_caster: 12,
  conflict: 13,
  bad_skill: 14,
  tick_runs_backwards: 15,
  bad_snapshot: 16,
  snapshot_mismatch: 17,
  busy: 18,
  panic: 19,
  no_history: 20,
  no_position: 21,
} as const;

export const Interface = {
  version: 2,
  slot_mask: 16777215,
} as const;

export const Name = {
  layer: 1,
  group_kind: 2,
  value: 3,
  wall_layer: 4,
} as const;

export const Load = {
  csv: 1,
  ignore_other_keys: 2,
  decimal_comma: 4,
  decimal_point: 8,
} as const;

export const Skill = {
  is_instant: 1,
  needs_target: 2,
  needs_caster: 4,
  needs_aim_point: 8,
} as const;

export const Shape = {
  circle: 1,
  ring: 2,
  sector: 3,
  rect: 4,
  rect_to_aim: 5,
  trapezoid: 6,
  capsule: 7,
  capsule_to_aim: 8,
  cross: 9,
  polygon: 10,
  hole: 11,
} as const;

export const Order = {
  any: 0,
  nearest: 1,
  farthest: 2,
  id: 3,
  random: 4,
  lowest: 5,
  highest: 6,
} as const;

export const Rule = {
  hits_caster: 1,
  hit_by_center: 2,
  sight_flanks: 8,
  ignores_walls: 16,
  sight_edge: 32,
  sight_from_caster: 64,
} as const;

export const Given = {
  anyOf: 1,
  maxTargets: 2,
  direction: 4,
  aim: 8,
  aimElevation: 16,
  range: 32,
  above: 64,
  below: 128,
  wallLayers: 256,
  bottom: 512,
  top: 1024,
  elevation: 2048,
  facingDeg: 4096,
  seed: 8192,
  timeNs: 16384,
  seenAtNs: 32768,
  scale: 65536,
  speed: 131072,
  eyeHeight: 262144,
  position: 524288,
} as const;

export const ExtraKind = {
  except: 1,
  group: 2,
} as const;

export const Field = {
  radius: 1,
  elevation: 2,
  height: 3,
  facingDeg: 4,
} as const;

export const EventKind = {
  hit: 1,
  exit: 2,
  miss: 3,
  end: 4,
  wall: 5,
} as const;

export const Ending = {
  finished: 1,
  capped: 2,
  reached_target: 3,
  target_gone: 4,
  owner_gone: 5,
  stopped: 6,
  cancelled: 7,
  wall: 8,
  limit: 9,
} as const;

export const ExitReason = {
  gone: 1,
  put_out: 2,
  ended: 3,
  left: 4,
  filtered: 5,
} as const;

export const Reason = {
  hit: 1,
  gone: 2,
  caster: 3,
  wrong_layer: 4,
  no_caster: 5,
  wrong_group: 6,
  too_high: 7,
  too_low: 8,
  left_out: 9,
  not_the_target: 10,
  outside: 11,
  wrong_side: 12,
  hidden: 13,
  already_hit: 14,
  spared: 15,
  beyond_cap: 16,
  wrong_value: 17,
  target: 18,
} as const;

export const Answer = {
  hit: 0,
  pass: 1,
  stop: 2,
  hit_and_stop: 3,
} as const;

export const Restore = {
  new_clock: 1,
  cancel_changed_skills: 2,
  allow_other_map: 4,
} as const;

export const Body = {
  size: 80,
  at: {
    id: 0,
    layers: 8,
    x: 16,
    y: 20,
    radius: 24,
    elevation: 28,
    height: 32,
    facingDeg: 36,
    groups: 40,
    values: 56,
  },
  types: {
    id: "U64",
    layers: "U64",
    x: "F32",
    y: "F32",
    radius: "F32",
    elevation: "F32",
    height: "F32",
    facingDeg: "F32",
    groups: "U32",
    values: "F32",
  },
} as const;

export const Point = {
  size: 8,
  at: {
    x: 0,
    y: 4,
  },
  types: {
    x: "F32",
    y: "F32",
  },
} as const;

export const BodyPart = {
  size: 12,
  at: {
    forward: 0,
    side: 4,
    radius: 8,
  },
  types: {
    forward: "F32",
    side: "F32",
    radius: "F32",
  },
} as const;

export const Hit = {
  size: 16,
  at: {
    body: 0,
    id: 8,
  },
  types: {
    body: "U64",
    id: "U64",
  },
} as const;

export const Cast = {
  size: 160,
  at: {
    skill: 0,
    given: 4,
    x: 8,
    y: 12,
    elevation: 16,
    facingDeg: 20,
    directionX: 24,
    directionY: 28,
    caster: 32,
    anyOf: 40,
    allOf: 48,
    noneOf: 56,
    aimX: 64,
    aimY: 68,
    aimElevation: 72,
    scale: 76,
    maxTargets: 80,
    firstExtra: 84,
    extraCount: 88,
    range: 92,
    seed: 96,
    rewindNs: 104,
    timeNs: 112,
    tag: 120,
    target: 128,
    attachedTo: 136,
    speed: 144,
    seenAtNs: 152,
  },
  types: {
    skill: "U32",
    given: "U32",
    x: "F32",
    y: "F32",
    elevation: "F32",
    facingDeg: "F32",
    directionX: "F32",
    directionY: "F32",
    caster: "U64",
    anyOf: "U64",
    allOf: "U64",
    noneOf: "U64",
    aimX: "F32",
    aimY: "F32",
    aimElevation: "F32",
    scale: "F32",
    maxTargets: "U32",
    firstExtra: "U32",
    extraCount: "U32",
    range: "F32",
    seed: "U64",
    rewindNs: "U64",
    timeNs: "U64",
    tag: "U64",
    target: "U64",
    attachedTo: "U64",
    speed: "F32",
    seenAtNs: "U64",
  },
} as const;

export const Extra = {
  size: 16,
  at: {
    kind: 0,
    index: 4,
    value: 8,
  },
  types: {
    kind: "U32",
    index: "U32",
    value: "U64",
  },
} as const;

export const Event = {
  size: 144,
  at: {
    kind: 0,
    skill: 4,
    tag: 8,
    timeNs: 16,
    body: 24,
    id: 32,
    caster: 40,
    cast: 48,
    root: 56,
    rewindNs: 64,
    wall: 72,
    distance: 80,
    x: 88,
    y: 92,
    atX: 96,
    atY: 100,
    fromX: 104,
    fromY: 108,
    copy: 112,
    hop: 116,
    reason: 120,
    by: 124,
    isGone: 128,
    hasCasterId: 132,
    casterId: 136,
  },
  types: {
    kind: "U32",
    skill: "U32",
    tag: "U64",
    timeNs: "U64",
    body: "U64",
    id: "U64",
    caster: "U64",
    cast: "U64",
    root: "U64",
    rewindNs: "U64",
    wall: "U64",
    distance: "F64",
    x: "F32",
    y: "F32",
    atX: "F32",
    atY: "F32",
    fromX: "F32",
    fromY: "F32",
    copy: "U32",
    hop: "U32",
    reason: "U32",
    by: "F32",
    isGone: "U32",
    hasCasterId: "U32",
    casterId: "U64",
  },
} as const;

export const Holder = {
  size: 48,
  at: {
    cast: 0,
    tag: 8,
    caster: 16,
    casterId: 24,
    hasCasterId: 32,
    skill: 36,
  },
  types: {
    cast: "U64",
    tag: "U64",
    caster: "U64",
    casterId: "U64",
    hasCasterId: "U32",
    skill: "U32",
  },
} as const;

export const Flight = {
  size: 112,
  at: {
    cast: 0,
    root: 8,
    tag: 16,
    caster: 24,
    target: 32,
    launchNs: 40,
    skill: 48,
    copy: 52,
    x: 56,
    y: 60,
    elevation: 64,
    directionX: 68,
    directionY: 72,
    scale: 76,
    aimDistance: 80,
    radius: 84,
    hasRadius: 88,
    isLaunched: 92,
  },
  types: {
    cast: "U64",
    root: "U64",
    tag: "U64",
    caster: "U64",
    target: "U64",
    launchNs: "U64",
    skill: "U32",
    copy: "U32",
    x: "F32",
    y: "F32",
    elevation: "F32",
    directionX: "F32",
    directionY: "F32",
    scale: "F32",
    aimDistance: "F32",
    radius: "F32",
    hasRadius: "U32",
    isLaunched: "U32",
  },
} as const;

export const BadRow = {
  size: 8,
  at: {
    index: 0,
    status: 4,
  },
  types: {
    index: "U32",
    status: "U32",
  },
} as const;

export const Verdict = {
  size: 64,
  at: {
    reason: 0,
    by: 4,
    wall: 8,
    text: 16,
  },
  types: {
    reason: "U32",
    by: "F32",
    wall: "U64",
    text: "U8",
  },
} as const;

export const ShapePart = {
  size: 56,
  at: {
    kind: 0,
    corners: 4,
    radius: 8,
    innerRadius: 12,
    angleDeg: 16,
    length: 20,
    width: 24,
    endWidth: 28,
    back: 32,
    turnDeg: 36,
    offsetForward: 40,
    offsetSide: 44,
  },
  types: {
    kind: "U32",
    corners: "U32",
    radius: "F32",
    innerRadius: "F32",
    angleDeg: "F32",
    length: "F32",
    width: "F32",
    endWidth: "F32",
    back: "F32",
    turnDeg: "F32",
    offsetForward: "F32",
    offsetSide: "F32",
  },
} as const;

export const Targeting = {
  size: 48,
  at: {
    wallLayers: 0,
    given: 8,
    rules: 12,
    maxTargets: 16,
    order: 20,
    orderBy: 24,
    sameGroup: 28,
    otherGroup: 32,
    above: 36,
    below: 40,
    eyeHeight: 44,
  },
  types: {
    wallLayers: "U64",
    given: "U32",
    rules: "U32",
    maxTargets: "U32",
    order: "U32",
    orderBy: "U32",
    sameGroup: "U32",
    otherGroup: "U32",
    above: "F32",
    below: "F32",
    eyeHeight: "F32",
  },
} as const;

export const Wall = {
  size: 48,
  at: {
    id: 0,
    layers: 8,
    x1: 16,
    y1: 20,
    x2: 24,
    y2: 28,
    bottom: 32,
    top: 36,
    given: 40,
  },
  types: {
    id: "U64",
    layers: "U64",
    x1: "F32",
    y1: "F32",
    x2: "F32",
    y2: "F32",
    bottom: "F32",
    top: "F32",
    given: "U32",
  },
} as const;

export const Line = {
  size: 40,
  at: {
    wallLayers: 0,
    x1: 8,
    y1: 12,
    x2: 16,
    y2: 20,
    elevation1: 24,
    elevation2: 28,
    given: 32,
  },
  types: {
    wallLayers: "U64",
    x1: "F32",
    y1: "F32",
    x2: "F32",
    y2: "F32",
    elevation1: "F32",
    elevation2: "F32",
    given: "U32",
  },
} as const;

export const WallHit = {
  size: 32,
  at: {
    wall: 0,
    distance: 8,
    x: 16,
    y: 20,
    isMet: 24,
    elevation: 28,
  },
  types: {
    wall: "U64",
    distance: "F64",
    x: "F32",
    y: "F32",
    isMet: "U32",
    elevation: "F32",
  },
} as const;

export const Point3 = {
  size: 12,
  at: {
    x: 0,
    y: 4,
    elevation: 8,
  },
  types: {
    x: "F32",
    y: "F32",
    elevation: "F32",
  },
} as const;

export const Ground = {
  size: 16,
  at: {
    triangle: 0,
    elevation: 8,
    isFound: 12,
  },
  types: {
    triangle: "U64",
    elevation: "F32",
    isFound: "U32",
  },
} as const;

export const ZoneInfo = {
  size: 64,
  at: {
    lastTickNs: 0,
    nextDueNs: 8,
    historyNs: 16,
    maxRewindNs: 24,
    bodies: 32,
    casts: 36,
  },
  types: {
    lastTickNs: "U64",
    nextDueNs: "U64",
    historyNs: "U64",
    maxRewindNs: "U64",
    bodies: "U32",
    casts: "U32",
  },
} as const;

export const Counters = {
  size: 64,
  at: {
    bodies: 0,
    casts: 8,
    tests: 16,
    events: 24,
    bytes: 32,
  },
  types: {
    bodies: "U64",
    casts: "U64",
    tests: "U64",
    events: "U64",
    bytes: "U64",
  },
} as const;

export type FunctionName =
  | "hitmask_insert"
  | "hitmask_remove"
  | "hitmask_walk"
  | "hitmask_teleport"
  | "hitmask_set_layers"
  | "hitmask_set_numbers"
  | "hitmask_set_values"
  | "hitmask_set_groups"
  | "hitmask_set_parts"
  | "hitmask_get_bodies"
  | "hitmask_list_bodies"
  | "hitmask_start"
  | "hitmask_tick"
  | "hitmask_tick_with"
  | "hitmask_cancel"
  | "hitmask_cancel_by"
  | "hitmask_steer"
  | "hitmask_attach"
  | "hitmask_put_out"
  | "hitmask_inside"
  | "hitmask_areas_holding"
  | "hitmask_watch"
  | "hitmask_get_flights"
  | "hitmask_list_flights"
  | "hitmask_version"
  | "hitmask_message"
  | "hitmask_bad_rows"
  | "hitmask_query"
  | "hitmask_mask"
  | "hitmask_explain"
  | "hitmask_outline"
  | "hitmask_outline_flight"
  | "hitmask_zone_record"
  | "hitmask_zone_recording"
  | "hitmask_recording_bytes"
  | "hitmask_recording_free"
  | "hitmask_skills_new"
  | "hitmask_skills_free"
  | "hitmask_skills_define"
  | "hitmask_skills_load"
  | "hitmask_skills_add_shape"
  | "hitmask_skills_find"
  | "hitmask_skills_describe"
  | "hitmask_map_new"
  | "hitmask_map_with_mesh"
  | "hitmask_map_free"
  | "hitmask_walls_around_tiles"
  | "hitmask_zone_set_map"
  | "hitmask_add_doors"
  | "hitmask_remove_doors"
  | "hitmask_list_doors"
  | "hitmask_sees"
  | "hitmask_first_walls"
  | "hitmask_grounds"
  | "hitmask_results_new"
  | "hitmask_results_free"
  | "hitmask_zone_new"
  | "hitmask_zone_free"
  | "hitmask_zone_info"
  | "hitmask_zone_counters"
  | "hitmask_zone_copy"
  | "hitmask_zone_keep_history"
  | "hitmask_zone_save"
  | "hitmask_zone_restore";

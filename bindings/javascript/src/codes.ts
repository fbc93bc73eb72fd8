// The C interface's codes as words, each list in the order of its numbers.

export const STATUSES = [
  "bad_rows",
  "bad_argument",
  "bad_value",
  "unequal_lengths",
  "too_many",
  "no_such_body",
  "no_such_cast",
  "no_such_skill",
  "no_such_door",
  "no_aim_point",
  "no_target",
  "no_caster",
  "conflict",
  "bad_skill",
  "tick_runs_backwards",
  "bad_snapshot",
  "snapshot_mismatch",
  "busy",
  "panic",
  "no_history",
] as const;
export const NAME_KINDS = ["layer", "group_kind", "value", "wall_layer"] as const;
export const SHAPES = [
  "circle",
  "ring",
  "sector",
  "rect",
  "rect_to_aim",
  "trapezoid",
  "capsule",
  "capsule_to_aim",
  "cross",
  "polygon",
  "hole",
] as const;
export const ORDERS = ["any", "nearest", "farthest", "id", "random", "lowest", "highest"] as const;
export const FIELDS = ["radius", "elevation", "height", "facingDeg"] as const;
export const EVENT_KINDS = ["hit", "exit", "miss", "end", "wall"] as const;
export const ENDINGS = [
  "finished",
  "capped",
  "reached_target",
  "target_gone",
  "owner_gone",
  "stopped",
  "cancelled",
  "wall",
  "limit",
] as const;
export const EXIT_REASONS = ["gone", "put_out", "ended", "left", "filtered"] as const;
export const REASONS = [
  "hit",
  "gone",
  "caster",
  "wrong_layer",
  "no_caster",
  "wrong_group",
  "too_high",
  "too_low",
  "left_out",
  "not_the_target",
  "outside",
  "wrong_side",
  "hidden",
  "already_hit",
  "spared",
  "beyond_cap",
  "wrong_value",
  "target",
] as const;
export const ANSWERS = ["hit", "pass", "stop"] as const;

/** Why a call was refused. Later releases may add to this, and to the other unions of words. */
export type Status = (typeof STATUSES)[number] | "judge_failed" | "freed";
/** What a name in a file of skills stands for. */
export type NameKind = (typeof NAME_KINDS)[number];
/** The kind of a part of a shape. A `hole` belongs to the polygon before it. */
export type Shape = (typeof SHAPES)[number];
/** The order of hits. Ties go to the lower id. */
export type Order = (typeof ORDERS)[number];
/** What `Zone.set` writes. */
export type Field = (typeof FIELDS)[number];
/** What happened to a cast. */
export type EventKind = (typeof EVENT_KINDS)[number];
/** Why a cast ended. */
export type Ending = (typeof ENDINGS)[number];
/** Why a body is no longer inside an area. */
export type ExitReason = (typeof EXIT_REASONS)[number];
/** Why a body was hit or missed. */
export type Reason = (typeof REASONS)[number];
/** A judge's say. After `pass` the body uses up no place, and after `stop` the cast ends. */
export type Answer = (typeof ANSWERS)[number];

// hitmask: who does this skill hit? Exact hit tests for game servers.
// Generated from the Rust source; do not edit. README.md has the conventions in full.
//
// - A call returns a status, and hitmask_message() says why it failed. A failed call has changed
//   nothing, but after BAD_ROWS all other rows are done.
// - Zero a row before you fill it. Rows have no padding and no pointers, and must be aligned.
// - A pointer may be null where its count is 0. An array that a call writes has as many rows as
//   the call's `count`, and those of bad rows are all zeros.
// - No pointer of yours is kept. Answers that HitmaskResults owns are null when they are empty.
// - Handles are never 0, and may pass 2^53. They differ from run to run: store ids.
// - Times are nanoseconds of your own clock. Names are UTF-8 with a length.
// - The calling thread needs the default floating-point mode: rounding to nearest, no flushing of
//   subnormals to zero, and no traps. Code built with -ffast-math may change that mode.
// - When memory runs out, the process aborts. Every size has a limit that is checked first.

#ifndef HITMASK_H
#define HITMASK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// BEGIN DECLARATIONS: no preprocessor from here on, so LuaJIT's ffi.cdef can read them.

// The outcome of a call. Treat an unknown status as a failure.
typedef enum HitmaskStatus {
    // Done.
    HITMASK_STATUS_OK = 0,
    // Some rows were skipped, and all others were done. See `hitmask_bad_rows`.
    HITMASK_STATUS_BAD_ROWS = 1,
    // A null or misaligned pointer, an unknown code or flag, a field without its flag, a reserved
    // field that is not 0, or a name that is not UTF-8.
    HITMASK_STATUS_BAD_ARGUMENT = 2,
    // A number is NaN, infinite or out of its range.
    HITMASK_STATUS_BAD_VALUE = 3,
    // Columns differ in length.
    HITMASK_STATUS_UNEQUAL_LENGTHS = 4,
    // A count is past a limit.
    HITMASK_STATUS_TOO_MANY = 5,
    // The body was removed, or belongs to another zone.
    HITMASK_STATUS_NO_SUCH_BODY = 6,
    // The cast has ended, or belongs to another zone.
    HITMASK_STATUS_NO_SUCH_CAST = 7,
    // No skill has this name or number.
    HITMASK_STATUS_NO_SUCH_SKILL = 8,
    // No door has this id.
    HITMASK_STATUS_NO_SUCH_DOOR = 9,
    // The skill needs an aim point.
    HITMASK_STATUS_NO_AIM_POINT = 10,
    // The skill needs a target.
    HITMASK_STATUS_NO_TARGET = 11,
    // The skill needs a caster.
    HITMASK_STATUS_NO_CASTER = 12,
    // A setting does not go with the rest, such as a query of a skill that takes time.
    HITMASK_STATUS_CONFLICT = 13,
    // A file of skills, or a shape, has mistakes. The message has a line for each.
    HITMASK_STATUS_BAD_SKILL = 14,
    // A tick's time lies before the last one's.
    HITMASK_STATUS_TICK_RUNS_BACKWARDS = 15,
    // The bytes are no snapshot, or are cut short, damaged or from a later release.
    HITMASK_STATUS_BAD_SNAPSHOT = 16,
    // The map, or a skill in flight, is not the one that the snapshot was saved with.
    HITMASK_STATUS_SNAPSHOT_MISMATCH = 17,
    // The object is in use, by another thread or by the call that is calling you back.
    HITMASK_STATUS_BUSY = 18,
    // A bug in hitmask. An object that it left half changed can only be freed.
    HITMASK_STATUS_PANIC = 19,
    // The call looks into the past, but the zone keeps no history.
    HITMASK_STATUS_NO_HISTORY = 20,
    // The cast has a caster but no position.
    HITMASK_STATUS_NO_POSITION = 21,
} HitmaskStatus;

// Facts about this header and its handles.
typedef enum HitmaskInterface {
    // The number of releases that have added to the interface. See `hitmask_version`.
    HITMASK_INTERFACE_VERSION = 2,
    // `handle & this` is a body's slot: its bit in a mask. Slots count from 0 and are used again,
    // so they can index an array of your own.
    HITMASK_INTERFACE_SLOT_MASK = 16777215,
} HitmaskInterface;

// What a name in a file of skills stands for.
typedef enum HitmaskName {
    // Bits of a body's layers, for `any_of`, `all_of` and `none_of`.
    HITMASK_NAME_LAYER = 1,
    // A kind of group, from 0 to 3, for `same_group` and `other_group`.
    HITMASK_NAME_GROUP_KIND = 2,
    // One of a body's values, from 0 to 3, for `order_by`.
    HITMASK_NAME_VALUE = 3,
    // Bits of a wall's layers, for `wall_layers`.
    HITMASK_NAME_WALL_LAYER = 4,
} HitmaskName;

// Flags of `hitmask_skills_load`.
typedef enum HitmaskLoad {
    // The text is CSV, not TOML.
    HITMASK_LOAD_CSV = 1,
    // Skills may have keys of the game's own.
    HITMASK_LOAD_IGNORE_OTHER_KEYS = 2,
    // CSV writes `1,5`, where its own numbers do not settle that.
    HITMASK_LOAD_DECIMAL_COMMA = 4,
    // CSV writes `1.5`.
    HITMASK_LOAD_DECIMAL_POINT = 8,
} HitmaskLoad;

// Flags that describe a skill.
typedef enum HitmaskSkill {
    // The skill takes no time, so it can be queried as well as started.
    HITMASK_SKILL_IS_INSTANT = 1,
    // A cast needs a target.
    HITMASK_SKILL_NEEDS_TARGET = 2,
    // A cast needs a caster, or for a filter on groups alone, groups among its extras.
    HITMASK_SKILL_NEEDS_CASTER = 4,
    // A cast needs an aim point.
    HITMASK_SKILL_NEEDS_AIM_POINT = 8,
} HitmaskSkill;

// The kinds of a part of a shape, and the fields that each takes.
typedef enum HitmaskShape {
    // `radius`.
    HITMASK_SHAPE_CIRCLE = 1,
    // `inner_radius`, `radius`.
    HITMASK_SHAPE_RING = 2,
    // `inner_radius`, `radius`, `angle_deg`.
    HITMASK_SHAPE_SECTOR = 3,
    // `length`, `width`, `back`.
    HITMASK_SHAPE_RECT = 4,
    // `width`, `back`. The shape reaches to the aim point.
    HITMASK_SHAPE_RECT_TO_AIM = 5,
    // `length`, `width`, `end_width`.
    HITMASK_SHAPE_TRAPEZOID = 6,
    // `length`, `radius`.
    HITMASK_SHAPE_CAPSULE = 7,
    // `radius`. The shape reaches to the aim point.
    HITMASK_SHAPE_CAPSULE_TO_AIM = 8,
    // `length`, `width`.
    HITMASK_SHAPE_CROSS = 9,
    // `corners`.
    HITMASK_SHAPE_POLYGON = 10,
    // `corners` alone: a hole in the polygon before it.
    HITMASK_SHAPE_HOLE = 11,
} HitmaskShape;

// The order of hits. Ties go to the lower id.
typedef enum HitmaskOrder {
    // Whichever is quickest; under a cap, the nearest first.
    HITMASK_ORDER_ANY = 0,
    // By the distance to the body's centre.
    HITMASK_ORDER_NEAREST = 1,
    // The reverse of NEAREST.
    HITMASK_ORDER_FARTHEST = 2,
    // By id.
    HITMASK_ORDER_ID = 3,
    // By a hash of the id and a seed, which by default differs from cast to cast.
    HITMASK_ORDER_RANDOM = 4,
    // By the value `order_by`, the least first.
    HITMASK_ORDER_LOWEST = 5,
    // The reverse of LOWEST.
    HITMASK_ORDER_HIGHEST = 6,
} HitmaskOrder;

// Flags of a shape's targeting.
typedef enum HitmaskRule {
    // The caster can be hit too.
    HITMASK_RULE_HITS_CASTER = 1,
    // The shape must touch a body's centre.
    HITMASK_RULE_HIT_BY_CENTER = 2,
    // A free line to either flank of a body will do, as well as one to its centre.
    HITMASK_RULE_SIGHT_FLANKS = 8,
    // A hit needs no free line.
    HITMASK_RULE_IGNORES_WALLS = 16,
    // As SIGHT_FLANKS, and the point of a body's edge that is nearest to the eye will do too.
    HITMASK_RULE_SIGHT_EDGE = 32,
    // Lines of sight start at the caster's eye, wherever the shape lies.
    HITMASK_RULE_SIGHT_FROM_CASTER = 64,
} HitmaskRule;

// Flags that say which optional fields of a row are given.
//
// Up to TOP, a field without its flag must be 0. So an empty `any_of` means nobody, and never comes
// to mean everyone. From ELEVATION on, any value but 0 counts as given, and only a 0 needs its flag.
typedef enum HitmaskGiven {
    // `any_of`.
    HITMASK_GIVEN_ANY_OF = 1,
    // `max_targets`.
    HITMASK_GIVEN_MAX_TARGETS = 2,
    // `direction_x` and `direction_y`.
    HITMASK_GIVEN_DIRECTION = 4,
    // `aim_x` and `aim_y`.
    HITMASK_GIVEN_AIM = 8,
    // `aim_elevation`.
    HITMASK_GIVEN_AIM_ELEVATION = 16,
    // `range`.
    HITMASK_GIVEN_RANGE = 32,
    // `above`.
    HITMASK_GIVEN_ABOVE = 64,
    // `below`.
    HITMASK_GIVEN_BELOW = 128,
    // `wall_layers`.
    HITMASK_GIVEN_WALL_LAYERS = 256,
    // `bottom`.
    HITMASK_GIVEN_BOTTOM = 512,
    // `top`.
    HITMASK_GIVEN_TOP = 1024,
    // `elevation`.
    HITMASK_GIVEN_ELEVATION = 2048,
    // `facing_deg`.
    HITMASK_GIVEN_FACING_DEG = 4096,
    // `seed`.
    HITMASK_GIVEN_SEED = 8192,
    // `time_ns`.
    HITMASK_GIVEN_TIME_NS = 16384,
    // `seen_at_ns`.
    HITMASK_GIVEN_SEEN_AT_NS = 32768,
    // `scale`.
    HITMASK_GIVEN_SCALE = 65536,
    // `speed`.
    HITMASK_GIVEN_SPEED = 131072,
    // `eye_height`.
    HITMASK_GIVEN_EYE_HEIGHT = 262144,
    // A cast's `x` and `y`.
    HITMASK_GIVEN_POSITION = 524288,
} HitmaskGiven;

// The kinds of a cast's extras.
typedef enum HitmaskExtraKind {
    // `value` is the handle of a body to leave out, which may be gone.
    HITMASK_EXTRA_KIND_EXCEPT = 1,
    // `value` is a group of the kind `index`, in place of the caster's; 0 is none. With several of
    // one kind, sharing any of them counts.
    HITMASK_EXTRA_KIND_GROUP = 2,
} HitmaskExtraKind;

// What `hitmask_set_numbers` writes.
typedef enum HitmaskField {
    // The radius.
    HITMASK_FIELD_RADIUS = 1,
    // The elevation.
    HITMASK_FIELD_ELEVATION = 2,
    // The height.
    HITMASK_FIELD_HEIGHT = 3,
    // The facing.
    HITMASK_FIELD_FACING_DEG = 4,
} HitmaskField;

// What happened to a cast. Skip events of a kind that you do not know.
typedef enum HitmaskEventKind {
    // A body was hit.
    HITMASK_EVENT_KIND_HIT = 1,
    // A body is no longer inside a shape with `rehit = "reentry"`.
    HITMASK_EVENT_KIND_EXIT = 2,
    // A body named to `hitmask_watch` was not hit.
    HITMASK_EVENT_KIND_MISS = 3,
    // The cast is over. This is its last event.
    HITMASK_EVENT_KIND_END = 4,
    // A shot has met a wall, or a cast would have been placed behind one.
    HITMASK_EVENT_KIND_WALL = 5,
} HitmaskEventKind;

// Why a cast ended.
typedef enum HitmaskEnding {
    // The cast ran its course.
    HITMASK_ENDING_FINISHED = 1,
    // The cast hit as many bodies as its cap allows.
    HITMASK_ENDING_CAPPED = 2,
    // A locked or homing cast hit its target.
    HITMASK_ENDING_REACHED_TARGET = 3,
    // The cast's target was removed.
    HITMASK_ENDING_TARGET_GONE = 4,
    // The cast needed its caster, or the body that it was attached to, and that body was removed.
    HITMASK_ENDING_OWNER_GONE = 5,
    // The judge stopped the cast.
    HITMASK_ENDING_STOPPED = 6,
    // The cast was cancelled.
    HITMASK_ENDING_CANCELLED = 7,
    // The cast met a wall.
    HITMASK_ENDING_WALL = 8,
    // The casts that its root has started have passed a limit. That ends them all, and no other
    // cast.
    HITMASK_ENDING_LIMIT = 9,
} HitmaskEnding;

// Why a body is no longer inside an area. Of several reasons, the one listed first is given.
typedef enum HitmaskExitReason {
    // The body was removed from the zone.
    HITMASK_EXIT_REASON_GONE = 1,
    // `hitmask_put_out` was called.
    HITMASK_EXIT_REASON_PUT_OUT = 2,
    // The cast has ended.
    HITMASK_EXIT_REASON_ENDED = 3,
    // The body is outside the shape, by more than any `exit_margin`.
    HITMASK_EXIT_REASON_LEFT = 4,
    // The body fails a filter, or a wall hides it.
    HITMASK_EXIT_REASON_FILTERED = 5,
} HitmaskExitReason;

// Why a body was hit or missed. Of several reasons, the one listed first is given.
typedef enum HitmaskReason {
    // The body was hit.
    HITMASK_REASON_HIT = 1,
    // The body is not in the zone, or was not at the time that the cast is rewound to.
    HITMASK_REASON_GONE = 2,
    // The body is the caster.
    HITMASK_REASON_CASTER = 3,
    // The body fails a filter on layers.
    HITMASK_REASON_WRONG_LAYER = 4,
    // A filter on groups has no caster to compare with.
    HITMASK_REASON_NO_CASTER = 5,
    // The body fails a filter on groups.
    HITMASK_REASON_WRONG_GROUP = 6,
    // The body is too far above the cast; `by` is the excess.
    HITMASK_REASON_TOO_HIGH = 7,
    // The body is too far below the cast; `by` is the excess.
    HITMASK_REASON_TOO_LOW = 8,
    // The cast's extras exclude the body.
    HITMASK_REASON_LEFT_OUT = 9,
    // A locked or homing cast is after another body.
    HITMASK_REASON_NOT_THE_TARGET = 10,
    // The shape misses the body; `by` is the gap.
    HITMASK_REASON_OUTSIDE = 11,
    // The hit comes from another side than the skill's approach; `by` is the excess in degrees.
    HITMASK_REASON_WRONG_SIDE = 12,
    // `wall` hides the body.
    HITMASK_REASON_HIDDEN = 13,
    // The cast has hit the body before.
    HITMASK_REASON_ALREADY_HIT = 14,
    // The judge let the body pass, or stopped the cast before it.
    HITMASK_REASON_SPARED = 15,
    // Other bodies filled the cap.
    HITMASK_REASON_BEYOND_CAP = 16,
    // The body fails a filter on a value.
    HITMASK_REASON_WRONG_VALUE = 17,
    // The body is the target, which the skill spares.
    HITMASK_REASON_TARGET = 18,
} HitmaskReason;

// What the judge of `hitmask_tick_with` says of a hit that is about to happen.
typedef enum HitmaskAnswer {
    // The body is hit.
    HITMASK_ANSWER_HIT = 0,
    // The body is not hit, and does not count toward a cap.
    HITMASK_ANSWER_PASS = 1,
    // The body is not hit, and the cast ends here.
    HITMASK_ANSWER_STOP = 2,
    // The body is hit, and the cast ends here.
    HITMASK_ANSWER_HIT_AND_STOP = 3,
} HitmaskAnswer;

// Flags of `hitmask_zone_restore`.
typedef enum HitmaskRestore {
    // Shifts all times, so that the last tick was at `now_ns` of a new clock.
    HITMASK_RESTORE_NEW_CLOCK = 1,
    // Cancels the casts whose skills have changed or are missing, in place of refusing them.
    HITMASK_RESTORE_CANCEL_CHANGED_SKILLS = 2,
    // Accepts a map with other walls.
    HITMASK_RESTORE_ALLOW_OTHER_MAP = 4,
} HitmaskRestore;

// Fixed walls and triangles, and an index over them. A map never changes, so any thread may use it
// at any time.
typedef struct HitmaskMap HitmaskMap;

// A copy of what a zone has recorded. It never changes, so any thread may use it at any time.
typedef struct HitmaskRecording HitmaskRecording;

// Owns the answers whose length you cannot know beforehand. Keep one for each thread, and a steady
// tick allocates nothing.
//
// An answer stays valid until the next answer of its kind in the same object, or until the object
// is freed. So you may query while you read a tick's events.
typedef struct HitmaskResults HitmaskResults;

// Skills by number, and the names that their files may use. Any thread may use the table at any
// time.
typedef struct HitmaskSkills HitmaskSkills;

// Bodies, doors, history and casts in flight. Calls that take it as `const` may run at once.
typedef struct HitmaskZone HitmaskZone;

// A disc that skills can hit. 80 bytes.
typedef struct HitmaskBody {
    // Your id for the body. It comes back with every hit, and breaks ties, so keep it unique.
    uint64_t id;
    // The bits that filters look at.
    uint64_t layers;
    // Its centre, along the plane's first axis.
    float x;
    // Its centre, along the second axis.
    float y;
    // Its radius; 0 makes it a point.
    float radius;
    // Where its feet are over the plane.
    float elevation;
    // How far it reaches up from there.
    float height;
    // Where it faces, from the first axis toward the second.
    float facing_deg;
    // Its group of each kind, such as party and guild; 0 is none.
    uint32_t groups[4];
    // Numbers to order hits by, such as health.
    float values[4];
    // Must be 0.
    uint32_t reserved[2];
} HitmaskBody;

// A point in the plane. 8 bytes.
typedef struct HitmaskPoint {
    // Along the first axis.
    float x;
    // Along the second.
    float y;
} HitmaskPoint;

// An extra disc of a body, in the body's own frame. 12 bytes.
typedef struct HitmaskBodyPart {
    // Along the facing.
    float forward;
    // Along the facing turned by +90 degrees.
    float side;
    // Its radius.
    float radius;
} HitmaskBodyPart;

// A body that was found. 16 bytes.
typedef struct HitmaskHit {
    // Its handle.
    uint64_t body;
    // Its id.
    uint64_t id;
} HitmaskHit;

// One use of a skill, to query or to start. Zero it, and set what you need.
//
// The cast faces its aim point, unless that is its own position; else its direction; else
// `facing_deg`. With none of these, it is aimed at its target. An aim point on its own position,
// with nothing else, gives it the caster's facing. 160 bytes.
typedef struct HitmaskCast {
    // The skill's number.
    uint32_t skill;
    // `HitmaskGiven`: ANY_OF, MAX_TARGETS, DIRECTION, AIM, AIM_ELEVATION, RANGE; and for a 0 that
    // is meant, POSITION, ELEVATION, FACING_DEG, SEED, TIME_NS, SEEN_AT_NS, SCALE, SPEED.
    uint32_t given;
    // The shape's origin, along the plane's first axis. A cast with a caster needs a position,
    // unless it is attached or its skill stands at the caster.
    float x;
    // The shape's origin, along the second axis.
    float y;
    // What the skill's `above` and `below` count from; by default the caster's.
    float elevation;
    // From the first axis toward the second.
    float facing_deg;
    // If given, a vector of any length but 0 to face along.
    float direction_x;
    // The y that goes with `direction_x`.
    float direction_y;
    // The caster's handle, or 0. The caster is not hit, and its groups are those that filters
    // compare with.
    uint64_t caster;
    // If given, only bodies with at least one of these layers. The skill's own filters hold too.
    uint64_t any_of;
    // Only bodies with all of these layers.
    uint64_t all_of;
    // Only bodies with none of these layers.
    uint64_t none_of;
    // If given, the aim point.
    float aim_x;
    // The y that goes with `aim_x`.
    float aim_y;
    // If given, the aim point's elevation; by default the cast's.
    float aim_elevation;
    // A factor for the shape's size; by default 1. A 0 with its flag is refused.
    float scale;
    // If given, a cap in place of the skill's.
    uint32_t max_targets;
    // The index of the cast's first extra in the call's `extras`.
    uint32_t first_extra;
    // How many extras the cast has.
    uint32_t extra_count;
    // If given, a range in place of a straight or homing skill's.
    float range;
    // What a random order hashes the ids with; by default it differs from cast to cast.
    uint64_t seed;
    // The player's lag: bodies are judged as they were this long ago, as far as the history goes.
    // The zone must keep a history.
    uint64_t rewind_ns;
    // When the cast starts: by default at the last tick, or at 0 before the first. The time may
    // lie before or after the last tick. A query ignores this.
    uint64_t time_ns;
    // A number of yours that comes back with its events. A query ignores this.
    uint64_t tag;
    // The handle of the cast's target, or 0. A query uses it for its aim and `hits_target`.
    uint64_t target;
    // The handle of a body that the cast follows, or 0. A query refuses this.
    uint64_t attached_to;
    // A speed in place of the skill's. A 0 with its flag is refused.
    float speed;
    // Must be 0.
    uint32_t reserved;
    // In place of `rewind_ns`: the time that the player saw, by the clock of the ticks.
    uint64_t seen_at_ns;
} HitmaskCast;

// An entry of a cast's lists, such as a body to leave out. Casts may share extras. 16 bytes.
typedef struct HitmaskExtra {
    // A `HitmaskExtraKind`.
    uint32_t kind;
    // As the kind says, or else 0.
    uint32_t index;
    // As the kind says.
    uint64_t value;
} HitmaskExtra;

// Something that happened to a cast. Fields that its kind has no use for are 0. 144 bytes.
typedef struct HitmaskEvent {
    // A `HitmaskEventKind`.
    uint32_t kind;
    // The number of the cast's skill.
    uint32_t skill;
    // The cast's tag.
    uint64_t tag;
    // When it happened, which is seldom the time of the tick.
    uint64_t time_ns;
    // Of a hit, an exit or a miss: the body's handle.
    uint64_t body;
    // That body's id.
    uint64_t id;
    // The caster's handle, which may be stale, or 0.
    uint64_t caster;
    // The cast's handle.
    uint64_t cast;
    // The handle that `hitmask_start` gave. It differs from `cast` for further copies, and for
    // skills that others have started.
    uint64_t root;
    // How far the cast was really rewound.
    uint64_t rewind_ns;
    // The id of the wall that was met, or that hid the body of a miss.
    uint64_t wall;
    // From the cast's position to the body of a hit or an exit, or to the wall.
    double distance;
    // Where the shape's origin was. For a WALL event, it is just before the wall.
    float x;
    // The y that goes with `x`.
    float y;
    // The body's centre at the contact.
    float at_x;
    // The y that goes with `at_x`.
    float at_y;
    // Where a hit comes from. A knock-back goes from there through `at`.
    float from_x;
    // The y that goes with `from_x`.
    float from_y;
    // Which of the cast's copies it is, from 0.
    uint32_t copy;
    // Which jump of a chain a hit is, from 1; otherwise 0.
    uint32_t hop;
    // Of an end, a `HitmaskEnding`. Of an exit, a `HitmaskExitReason`. Of a miss, a `HitmaskReason`.
    uint32_t reason;
    // Of a miss, the amount that its reason describes.
    float by;
    // 1 if the body of an exit was removed, and so has no `at`.
    uint32_t is_gone;
    // 1 if `caster_id` is known: the cast has a caster, which was not gone long before.
    uint32_t has_caster_id;
    // The caster's id, which outlives its handle.
    uint64_t caster_id;
} HitmaskEvent;

// A callback that returns a `HitmaskAnswer` for a hit that is about to happen. The event lacks
// `x`, `y`, `distance` and `rewind_ns`, and is valid only during the callback. The callback must
// return: no exception, and no `longjmp`.
typedef uint32_t (*HitmaskJudge)(void *context, const struct HitmaskEvent *hit);

// An area that holds a body. 48 bytes.
typedef struct HitmaskHolder {
    // The cast's handle.
    uint64_t cast;
    // Its tag.
    uint64_t tag;
    // The caster's handle, which may be stale, or 0.
    uint64_t caster;
    // The caster's id, which outlives its handle.
    uint64_t caster_id;
    // 1 if `caster_id` is known, as in an event.
    uint32_t has_caster_id;
    // The number of the cast's skill.
    uint32_t skill;
    // Always 0.
    uint32_t reserved[2];
} HitmaskHolder;

// A cast under way, as of the last tick. 112 bytes.
typedef struct HitmaskFlight {
    // Its handle.
    uint64_t cast;
    // The handle that `hitmask_start` gave, as in an event.
    uint64_t root;
    // Its tag.
    uint64_t tag;
    // The caster's handle, which may be stale, or 0.
    uint64_t caster;
    // The target's handle, which may be stale, or 0.
    uint64_t target;
    // When its wind-up ends.
    uint64_t launch_ns;
    // Its skill's number.
    uint32_t skill;
    // Which of the cast's copies this is, from 0.
    uint32_t copy;
    // The shape's origin.
    float x;
    // The y that goes with `x`.
    float y;
    // The shape's elevation.
    float elevation;
    // The shape's facing, a unit vector.
    float direction_x;
    // The y that goes with `direction_x`.
    float direction_y;
    // What the shape's size is multiplied by.
    float scale;
    // The length of a shape that reaches to an aim point; otherwise 0.
    float aim_distance;
    // The current radius of a widening circle or of a front.
    float radius;
    // 1 if the shape is a widening circle or a front.
    uint32_t has_radius;
    // 1 if its wind-up is over.
    uint32_t is_launched;
    // Always 0.
    uint32_t reserved[4];
} HitmaskFlight;

// A row of a batch that was skipped. 8 bytes.
typedef struct HitmaskBadRow {
    // The row's index, from 0.
    uint32_t index;
    // A `HitmaskStatus` that says why.
    uint32_t status;
} HitmaskBadRow;

// Why a body was hit or missed. 64 bytes.
typedef struct HitmaskVerdict {
    // A `HitmaskReason`.
    uint32_t reason;
    // The amount that the reason describes, or else 0.
    float by;
    // The id of the wall that hides the body, or else 0.
    uint64_t wall;
    // A few words for a log, such as "outside by 0.25": UTF-8, and then zeros.
    uint8_t text[48];
} HitmaskVerdict;

// A part of a shape, in a frame whose +x is the cast's facing. Its fields mean what the keys of a
// skill file do. Fields that its kind does not take must be 0. 56 bytes.
typedef struct HitmaskShapePart {
    // A `HitmaskShape`.
    uint32_t kind;
    // How many of the call's `points` belong to this part. The parts take theirs in order.
    uint32_t corners;
    // The outer radius.
    float radius;
    // The radius of the hole.
    float inner_radius;
    // The full angle.
    float angle_deg;
    // How far ahead it reaches.
    float length;
    // The full width.
    float width;
    // The full width at the far end.
    float end_width;
    // How far behind the origin it reaches.
    float back;
    // Turns the part about its own origin.
    float turn_deg;
    // Then moves the part along the facing.
    float offset_forward;
    // And moves it sideways, toward +y.
    float offset_side;
    // Must be 0.
    uint32_t reserved[2];
} HitmaskShapePart;

// Whom a shape hits. All zeros is everyone in sight but the caster, in any order. Filters on layers
// come with each cast; for chains and hits from behind, write the skill as text. 48 bytes.
typedef struct HitmaskTargeting {
    // If given, a wall that has layers blocks only with one of these.
    uint64_t wall_layers;
    // `HitmaskGiven`: MAX_TARGETS, ABOVE, BELOW, WALL_LAYERS, EYE_HEIGHT.
    uint32_t given;
    // `HitmaskRule` flags.
    uint32_t rules;
    // If given, the most hits of one cast.
    uint32_t max_targets;
    // A `HitmaskOrder`.
    uint32_t order;
    // The value, from 0 to 3, that LOWEST and HIGHEST go by.
    uint32_t order_by;
    // Bit k is the kind of group k. Unless 0, a body shares one of these with the caster.
    uint32_t same_group;
    // A body shares none of these kinds with the caster.
    uint32_t other_group;
    // If given, a body's feet are at most this far above the cast.
    float above;
    // If given, its top is at most this far below the cast.
    float below;
    // How far above the cast its lines of sight start. By default it is the caster's height, if
    // the caster has the cast's elevation.
    float eye_height;
} HitmaskTargeting;

// A wall of a map, or a door: a segment that blocks from both sides. 48 bytes.
typedef struct HitmaskWall {
    // Your id for the wall, which several walls may share.
    uint64_t id;
    // What `wall_layers` looks at. A wall's layers have nothing to do with the layers of bodies.
    uint64_t layers;
    // One end.
    float x1;
    // The y that goes with `x1`.
    float y1;
    // The other end.
    float x2;
    // The y that goes with `x2`.
    float y2;
    // If given, the wall blocks only from this elevation up.
    float bottom;
    // If given, the wall blocks only up to this elevation.
    float top;
    // `HitmaskGiven`: BOTTOM, TOP.
    uint32_t given;
    // Must be 0.
    uint32_t reserved;
} HitmaskWall;

// A straight line to test against the walls. 40 bytes.
typedef struct HitmaskLine {
    // If given, a wall that has layers counts only with one of these.
    uint64_t wall_layers;
    // Its start.
    float x1;
    // The y that goes with `x1`.
    float y1;
    // Its end.
    float x2;
    // The y that goes with `x2`.
    float y2;
    // The elevation of its start.
    float elevation1;
    // The elevation of its end.
    float elevation2;
    // `HitmaskGiven`: WALL_LAYERS.
    uint32_t given;
    // Must be 0.
    uint32_t reserved;
} HitmaskLine;

// Where a line first meets a wall; all 0 if it meets none. 32 bytes.
typedef struct HitmaskWallHit {
    // The wall's id: the lowest of those met at that point.
    uint64_t wall;
    // The distance from the line's start.
    double distance;
    // A point just before the wall, strictly on the near side, where a body can be put.
    float x;
    // The y that goes with `x`.
    float y;
    // 1 if the line meets a wall.
    uint32_t is_met;
    // The line's elevation at `x` and `y`.
    float elevation;
} HitmaskWallHit;

// A point in space. 12 bytes.
typedef struct HitmaskPoint3 {
    // Along the first axis of the plane.
    float x;
    // Along the second.
    float y;
    // Above the plane.
    float elevation;
} HitmaskPoint3;

// The ground at a point; all 0 if there is none. 16 bytes.
typedef struct HitmaskGround {
    // The triangle's id: the lowest of those at that elevation.
    uint64_t triangle;
    // The triangle's elevation at the point.
    float elevation;
    // 1 if there is ground.
    uint32_t is_found;
} HitmaskGround;

// A zone's times and counts. 64 bytes.
typedef struct HitmaskZoneInfo {
    // The time of its last tick, or 0.
    uint64_t last_tick_ns;
    // When a cast next has something to do, or UINT64_MAX for never. While no body or door
    // changes, ticks before then can be left out.
    uint64_t next_due_ns;
    // How much history the zone keeps.
    uint64_t history_ns;
    // How far back a cast can go just now.
    uint64_t max_rewind_ns;
    // How many bodies the zone has.
    uint32_t bodies;
    // How many casts have yet to report their end.
    uint32_t casts;
    // Always 0.
    uint32_t reserved[6];
} HitmaskZoneInfo;

// A zone's size and its work in the last tick, for a server's metrics. 64 bytes.
typedef struct HitmaskCounters {
    // How many bodies the zone has.
    uint64_t bodies;
    // How many casts are in flight.
    uint64_t casts;
    // The shapes that were tested: the queries since the tick before, the shots in flight, the
    // pulses and hops, each step of a turn, and the areas that somebody may have entered or left.
    uint64_t tests;
    // The events of the last tick.
    uint64_t events;
    // The memory of the zone's state and of its recording, without scratch, skills and the map.
    uint64_t bytes;
    // Always 0.
    uint32_t reserved[6];
} HitmaskCounters;

// Adds bodies, and writes a handle for each.
enum HitmaskStatus hitmask_insert(struct HitmaskZone *zone,
                                  const struct HitmaskBody *bodies,
                                  size_t count,
                                  uint64_t *handles);

// Removes bodies. Their handles become stale.
enum HitmaskStatus hitmask_remove(struct HitmaskZone *zone, const uint64_t *bodies, size_t count);

// Moves bodies. For moving shapes, each body walks in a straight line from where it stood at the
// last tick. The call is quickest with the bodies in the order of their slots.
enum HitmaskStatus hitmask_walk(struct HitmaskZone *zone,
                                const uint64_t *bodies,
                                size_t body_count,
                                const struct HitmaskPoint *positions,
                                size_t position_count);

// Moves bodies without crossing the ground in between.
enum HitmaskStatus hitmask_teleport(struct HitmaskZone *zone,
                                    const uint64_t *bodies,
                                    size_t body_count,
                                    const struct HitmaskPoint *positions,
                                    size_t position_count);

// Replaces bodies' layers.
enum HitmaskStatus hitmask_set_layers(struct HitmaskZone *zone,
                                      const uint64_t *bodies,
                                      size_t body_count,
                                      const uint64_t *layers,
                                      size_t layer_count);

// Changes the radius, elevation, height or facing of bodies. `field` is a `HitmaskField`.
enum HitmaskStatus hitmask_set_numbers(struct HitmaskZone *zone,
                                       uint32_t field,
                                       const uint64_t *bodies,
                                       size_t body_count,
                                       const float *numbers,
                                       size_t number_count);

// Changes the value `kind`, from 0 to 3, of bodies.
enum HitmaskStatus hitmask_set_values(struct HitmaskZone *zone,
                                      uint32_t kind,
                                      const uint64_t *bodies,
                                      size_t body_count,
                                      const float *values,
                                      size_t value_count);

// Puts bodies into groups of the kind `kind`, from 0 to 3. The group 0 is none.
enum HitmaskStatus hitmask_set_groups(struct HitmaskZone *zone,
                                      uint32_t kind,
                                      const uint64_t *bodies,
                                      size_t body_count,
                                      const uint32_t *groups,
                                      size_t group_count);

// Replaces a body's extra discs, as of a dragon or a ship: up to 32, or none. The body is hit once
// if any of its discs is.
enum HitmaskStatus hitmask_set_parts(struct HitmaskZone *zone,
                                     uint64_t body,
                                     const struct HitmaskBodyPart *parts,
                                     size_t count);

// Writes a copy of each body: as it is, or as a cast with this `rewind_ns` sees it. A body that
// did not exist at that time is a bad row. A rewind needs a history.
enum HitmaskStatus hitmask_get_bodies(const struct HitmaskZone *zone,
                                      const uint64_t *bodies,
                                      size_t count,
                                      uint64_t rewind_ns,
                                      struct HitmaskBody *copies);

// Gives the handle and id of every body, by slot.
enum HitmaskStatus hitmask_list_bodies(const struct HitmaskZone *zone,
                                       struct HitmaskResults *results,
                                       const struct HitmaskHit **bodies,
                                       size_t *count);

// Starts casts of any skill, each at its `time_ns` or else at the last tick, and writes a handle
// for each. Later ticks report their events.
enum HitmaskStatus hitmask_start(struct HitmaskZone *zone,
                                 const struct HitmaskCast *casts,
                                 size_t count,
                                 const struct HitmaskExtra *extras,
                                 size_t extra_count,
                                 uint64_t *handles);

// Runs everything that is due up to `now_ns`, adds the tick to the history, and gives the events
// in the order of their times. Call it once a tick, after moving the bodies. Any clock that does
// not run backwards will do, up to 250 years. A tick that is refused has no events.
enum HitmaskStatus hitmask_tick(struct HitmaskZone *zone,
                                uint64_t now_ns,
                                struct HitmaskResults *results,
                                const struct HitmaskEvent **events,
                                size_t *count);

// `hitmask_tick` with a callback that decides each hit, in the order of the events: a dodge does
// not count toward a cap, and a shield stops a shot. The callback may call
// `hitmask_get_bodies`; other calls on this zone or these results are BUSY. An unknown answer
// counts as HIT, and makes the status of the finished tick BAD_ARGUMENT.
enum HitmaskStatus hitmask_tick_with(struct HitmaskZone *zone,
                                     uint64_t now_ns,
                                     HitmaskJudge judge,
                                     void *context,
                                     struct HitmaskResults *results,
                                     const struct HitmaskEvent **events,
                                     size_t *count);

// Ends casts as of the last tick; the next tick reports their exits and ends. A handle from
// `hitmask_start` also ends all copies, and all skills that they have started.
enum HitmaskStatus hitmask_cancel(struct HitmaskZone *zone, const uint64_t *casts, size_t count);

// Cancels the casts of one caster, as a stun does, and gives their number. Casts of skills with
// `passive = true` go on. A removed caster is refused only if it has no casts to cancel.
enum HitmaskStatus hitmask_cancel_by(struct HitmaskZone *zone, uint64_t caster, size_t *count);

// Turns still or straight casts to face along these vectors, as of the last tick.
enum HitmaskStatus hitmask_steer(struct HitmaskZone *zone,
                                 const uint64_t *casts,
                                 size_t cast_count,
                                 const struct HitmaskPoint *directions,
                                 size_t direction_count);

// Makes a still cast or a wind-up follow a body, or with 0 stay where it is.
enum HitmaskStatus hitmask_attach(struct HitmaskZone *zone, uint64_t cast, uint64_t body);

// Puts a body out of a shape with `rehit = "reentry"`, and gives 1 if it was inside. The next test
// reports its exit, and then treats it as a body that was never inside.
enum HitmaskStatus hitmask_put_out(struct HitmaskZone *zone,
                                   uint64_t cast,
                                   uint64_t body,
                                   uint32_t *was_inside);

// Gives the bodies inside a cast with `rehit = "reentry"`, in no order: those with a HIT event and
// no EXIT yet. So the list may have bodies that were removed since. Any other cast is a CONFLICT.
enum HitmaskStatus hitmask_inside(const struct HitmaskZone *zone,
                                  uint64_t cast,
                                  struct HitmaskResults *results,
                                  const struct HitmaskHit **bodies,
                                  size_t *count);

// Gives the casts that have each of these bodies inside: with views, who sees it. `offsets` has
// `count + 1` numbers: those of body `i` are `holders[offsets[i]]` up to
// `holders[offsets[i + 1]]`, in no order. A body that is gone is a bad row only if no area still
// holds it. A bad row has no holders; `holders` and `offsets` are also set after BAD_ROWS.
enum HitmaskStatus hitmask_areas_holding(const struct HitmaskZone *zone,
                                         const uint64_t *bodies,
                                         size_t count,
                                         struct HitmaskResults *results,
                                         const struct HitmaskHolder **holders,
                                         const uint32_t **offsets);

// Asks why a cast misses these bodies: from now on, each of its tests reports a MISS for each body
// that it does not hit. The call is meant for logs and tools, and allocates.
enum HitmaskStatus hitmask_watch(struct HitmaskZone *zone,
                                 uint64_t cast,
                                 const uint64_t *bodies,
                                 size_t count);

// Writes where each of these casts is.
enum HitmaskStatus hitmask_get_flights(const struct HitmaskZone *zone,
                                       const uint64_t *casts,
                                       size_t count,
                                       struct HitmaskFlight *flights);

// Gives every cast that has not ended, in no order.
enum HitmaskStatus hitmask_list_flights(const struct HitmaskZone *zone,
                                        struct HitmaskResults *results,
                                        const struct HitmaskFlight **flights,
                                        size_t *count);

// The library's `HITMASK_INTERFACE_VERSION`. The library works with a header with that version or
// a lower one.
uint32_t hitmask_version(void);

// Why this thread's last failed call failed: UTF-8 that ends in a zero, and never null. The text
// stays valid until the thread's next failure.
const char *hitmask_message(void);

// The rows that this thread's last failed call skipped, in order; none unless its status was
// BAD_ROWS. They stay valid as long as the message, which describes the first of them.
enum HitmaskStatus hitmask_bad_rows(const struct HitmaskBadRow **rows, size_t *count);

// Says whom instant skills hit, for one cast or a whole tick's. `offsets` has `count + 1` numbers:
// the hits of cast `i` are `hits[offsets[i]]` up to `hits[offsets[i + 1]]`, in the skill's order.
// A bad row has no hits; `hits` and `offsets` are also set after BAD_ROWS.
enum HitmaskStatus hitmask_query(const struct HitmaskZone *zone,
                                 const struct HitmaskCast *casts,
                                 size_t count,
                                 const struct HitmaskExtra *extras,
                                 size_t extra_count,
                                 struct HitmaskResults *results,
                                 const struct HitmaskHit **hits,
                                 const uint32_t **offsets);

// Gives one query's answer as bits: bit `slot % 64` of word `slot / 64`, for every slot.
enum HitmaskStatus hitmask_mask(const struct HitmaskZone *zone,
                                const struct HitmaskCast *cast,
                                const struct HitmaskExtra *extras,
                                size_t extra_count,
                                struct HitmaskResults *results,
                                const uint64_t **words,
                                size_t *count);

// Writes why one query hits or misses each of these bodies. The call is meant for logs and tools,
// and allocates. For a cast in flight, see `hitmask_watch`.
enum HitmaskStatus hitmask_explain(const struct HitmaskZone *zone,
                                   const struct HitmaskCast *cast,
                                   const struct HitmaskExtra *extras,
                                   size_t extra_count,
                                   const uint64_t *bodies,
                                   size_t count,
                                   struct HitmaskVerdict *verdicts);

// Gives the edge of any skill's shape at a cast's pose and scale, such as for a warning on the
// ground: closed rings that stray from it by at most `tolerance`. `offsets` has `ring_count + 1`
// numbers, as for hits. Outer rings run counter-clockwise and holes clockwise. The call allocates.
enum HitmaskStatus hitmask_outline(const struct HitmaskZone *zone,
                                   const struct HitmaskCast *cast,
                                   float tolerance,
                                   struct HitmaskResults *results,
                                   const struct HitmaskPoint **points,
                                   const uint32_t **offsets,
                                   size_t *ring_count);

// `hitmask_outline` for a cast in flight, as it stood at the last tick. The two calls share their
// buffers in `results`.
enum HitmaskStatus hitmask_outline_flight(const struct HitmaskZone *zone,
                                          uint64_t cast,
                                          float tolerance,
                                          struct HitmaskResults *results,
                                          const struct HitmaskPoint **points,
                                          const uint32_t **offsets,
                                          size_t *ring_count);

// Makes a zone keep at least so much of its life from now on, or with 0 none, as at first.
enum HitmaskStatus hitmask_zone_record(struct HitmaskZone *zone, uint64_t length_ns);

// Copies what a zone has recorded; a zone that does not record is a CONFLICT. The call encodes
// nothing, so a tick can afford it.
enum HitmaskStatus hitmask_zone_recording(const struct HitmaskZone *zone,
                                          struct HitmaskRecording **recording);

// Gives a recording as the bytes that `hitmask run --recording` reads. The call takes about as long
// as `hitmask_zone_save`, and shares its buffer in `results`, but it can run on any thread.
enum HitmaskStatus hitmask_recording_bytes(const struct HitmaskRecording *recording,
                                           struct HitmaskResults *results,
                                           const uint8_t **bytes,
                                           size_t *count);

// Frees the recording; null is ignored.
enum HitmaskStatus hitmask_recording_free(struct HitmaskRecording *recording);

// Makes an empty table of skills.
enum HitmaskStatus hitmask_skills_new(struct HitmaskSkills **skills);

// Frees the table; null is ignored. Zones that use the table keep it alive.
enum HitmaskStatus hitmask_skills_free(struct HitmaskSkills *skills);

// Says what a name in the files stands for. `kind` is a `HitmaskName`. Names match whatever their
// letter case, kind of space or Unicode form. A name keeps its meaning for good, so a reload
// cannot renumber anything in your bodies.
enum HitmaskStatus hitmask_skills_define(struct HitmaskSkills *skills,
                                         uint32_t kind,
                                         const char *name,
                                         size_t name_len,
                                         uint64_t meaning);

// Loads all skills of a file, or none. `flags` are `HitmaskLoad`.
//
// A skill with a new name gets the next number, from 1 and in the file's order. One with a known
// name replaces that skill and keeps its number, in all zones at once. Shots in flight keep the
// old skill. Lasting areas take the new one at their zone's next tick, and a body that is in both
// gets no event. Other skills stay, and `then` may name them, as they are now.
enum HitmaskStatus hitmask_skills_load(struct HitmaskSkills *skills,
                                       const char *text,
                                       size_t text_len,
                                       uint32_t flags);

// Adds or replaces an instant skill whose shape is the union of `parts`, and gives its number.
// `points` has the corners of the polygons and holes. `targeting` may be null.
enum HitmaskStatus hitmask_skills_add_shape(struct HitmaskSkills *skills,
                                            const char *name,
                                            size_t name_len,
                                            const struct HitmaskShapePart *parts,
                                            size_t part_count,
                                            const struct HitmaskPoint *points,
                                            size_t point_count,
                                            const struct HitmaskTargeting *targeting,
                                            uint32_t *number);

// Gives the number of the skill with this name.
enum HitmaskStatus hitmask_skills_find(const struct HitmaskSkills *skills,
                                       const char *name,
                                       size_t name_len,
                                       uint32_t *number);

// Gives a skill's name and its `HitmaskSkill` flags. The name ends in a zero, and stays until
// `skills` is freed. Numbers have no gaps, so counting up from 1 lists all skills.
enum HitmaskStatus hitmask_skills_describe(const struct HitmaskSkills *skills,
                                           uint32_t number,
                                           const char **name,
                                           uint32_t *flags);

// Makes a map of all these walls, or refuses them all.
enum HitmaskStatus hitmask_map_new(const struct HitmaskWall *walls,
                                   size_t count,
                                   struct HitmaskMap **map);

// Makes a map of all these walls and triangles, or refuses them all. A triangle is a piece of a
// floor, a roof, a ramp, terrain or an upright face, and is a wall in every way.
//
// - `vertices` has three floats for each vertex: the two of the plane, and then the elevation.
//   `coordinate_count` counts the floats.
// - `indices` has three vertices for each triangle, from 0. With a count of 0, every three
//   vertices are a triangle.
// - The triangles' ids count from `first_id`. Or that is 0, and `ids` has one for each triangle.
// - `layers` has wall layers for each triangle, unless its count is 0.
// - Feet sink into uneven ground. So on this map an eye is at least `clearance` above its cast,
//   and the points of a body that are looked at are at least that far above its elevation.
enum HitmaskStatus hitmask_map_with_mesh(const struct HitmaskWall *walls,
                                         size_t wall_count,
                                         const float *vertices,
                                         size_t coordinate_count,
                                         const uint32_t *indices,
                                         size_t index_count,
                                         uint64_t first_id,
                                         const uint64_t *ids,
                                         size_t id_count,
                                         const uint64_t *layers,
                                         size_t layer_count,
                                         float clearance,
                                         struct HitmaskMap **map);

// Frees the map; null is ignored. Zones that are on the map keep it alive.
enum HitmaskStatus hitmask_map_free(struct HitmaskMap *map);

// Gives the edges between the solid and the free tiles of a grid, as walls for a map, with ids
// from 1. `tiles` has rows of `columns` bytes, from the origin toward +x and then +y; 0 is free,
// as is all around the grid.
enum HitmaskStatus hitmask_walls_around_tiles(const uint8_t *tiles,
                                              size_t tile_count,
                                              size_t columns,
                                              float tile_size,
                                              float origin_x,
                                              float origin_y,
                                              struct HitmaskResults *results,
                                              const struct HitmaskWall **walls,
                                              size_t *count);

// Sets or replaces a zone's map. The doors stay.
enum HitmaskStatus hitmask_zone_set_map(struct HitmaskZone *zone, const struct HitmaskMap *map);

// Adds walls to this zone alone, such as a gate that shuts. For a shot, they have been there
// since the last tick.
enum HitmaskStatus hitmask_add_doors(struct HitmaskZone *zone,
                                     const struct HitmaskWall *doors,
                                     size_t count);

// Removes every door with one of these ids.
enum HitmaskStatus hitmask_remove_doors(struct HitmaskZone *zone,
                                        const uint64_t *ids,
                                        size_t count);

// Gives the doors, in no order. The call shares its buffer in `results` with
// `hitmask_walls_around_tiles`.
enum HitmaskStatus hitmask_list_doors(const struct HitmaskZone *zone,
                                      struct HitmaskResults *results,
                                      const struct HitmaskWall **doors,
                                      size_t *count);

// Writes 1 for each line that no wall or door blocks, and else 0. Neighbouring lines from one
// point are judged together, several times as fast. `results` serves only as scratch memory.
enum HitmaskStatus hitmask_sees(const struct HitmaskZone *zone,
                                const struct HitmaskLine *lines,
                                size_t count,
                                struct HitmaskResults *results,
                                uint8_t *seen);

// Writes where each line first meets a wall or a door, as for a blink.
enum HitmaskStatus hitmask_first_walls(const struct HitmaskZone *zone,
                                       const struct HitmaskLine *lines,
                                       size_t count,
                                       struct HitmaskWallHit *walls);

// Writes the ground at each point: the highest triangle there that is at most the map's clearance
// above the point. An infinite elevation finds the highest of all. Upright triangles are no ground.
enum HitmaskStatus hitmask_grounds(const struct HitmaskZone *zone,
                                   const struct HitmaskPoint3 *points,
                                   size_t count,
                                   struct HitmaskGround *grounds);

// Makes an object for answers.
enum HitmaskStatus hitmask_results_new(struct HitmaskResults **results);

// Frees the object and its answers; null is ignored.
enum HitmaskStatus hitmask_results_free(struct HitmaskResults *results);

// Makes an empty zone that casts these skills, and those that are loaded into them later.
enum HitmaskStatus hitmask_zone_new(const struct HitmaskSkills *skills, struct HitmaskZone **zone);

// Frees the zone with its bodies and casts; null is ignored.
enum HitmaskStatus hitmask_zone_free(struct HitmaskZone *zone);

// Writes a zone's times and counts.
enum HitmaskStatus hitmask_zone_info(const struct HitmaskZone *zone, struct HitmaskZoneInfo *info);

// Writes a zone's size, and its work in the last tick.
enum HitmaskStatus hitmask_zone_counters(const struct HitmaskZone *zone,
                                         struct HitmaskCounters *counters);

// Makes `zone` a copy of another zone, as for a rollback: its bodies, casts, clock, map and table of
// skills. The handles of `source` hold in the copy, and the same calls then give the same handles.
// Once its buffers have grown, the call allocates nothing. A zone that records goes on doing so.
enum HitmaskStatus hitmask_zone_copy(struct HitmaskZone *zone,
                                     const struct HitmaskZone *source);

// Sets how much history a zone keeps for rewound casts, from the next tick on: up to an hour, or 0
// for none.
enum HitmaskStatus hitmask_zone_keep_history(struct HitmaskZone *zone, uint64_t length_ns);

// Gives a zone's whole state as bytes. Skills and the map are named, not copied.
enum HitmaskStatus hitmask_zone_save(const struct HitmaskZone *zone,
                                     struct HitmaskResults *results,
                                     const uint8_t **bytes,
                                     size_t *count);

// Makes a zone from a snapshot. The new zone gives the events that the saved one would have given,
// bit for bit. `map` may be null for none, `flags` are `HitmaskRestore`, and without NEW_CLOCK
// `now_ns` is 0.
//
// All handles are new: find them by id and tag, with `hitmask_list_bodies` and
// `hitmask_list_flights`. Slots stay.
enum HitmaskStatus hitmask_zone_restore(const struct HitmaskSkills *skills,
                                        const struct HitmaskMap *map,
                                        const uint8_t *bytes,
                                        size_t count,
                                        uint32_t flags,
                                        uint64_t now_ns,
                                        struct HitmaskZone **zone);

// END DECLARATIONS

#ifdef __cplusplus
}
#endif

#endif

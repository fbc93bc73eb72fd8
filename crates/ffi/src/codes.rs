//! The codes and flags of rows and arguments. Each list only grows.

use bytemuck::CheckedBitPattern;

/// Facts about this header and its handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Interface {
    /// The number of releases that have added to the interface. See `hitmask_version`.
    Version = 2,
    /// `handle & this` is a body's slot: its bit in a mask. Slots count from 0 and are used again,
    /// so they can index an array of your own.
    SlotMask = 0xFF_FFFF,
}

/// The outcome of a call. Treat an unknown status as a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
#[must_use]
pub enum Status {
    /// Done.
    Ok = 0,
    /// Some rows were skipped, and all others were done. See `hitmask_bad_rows`.
    BadRows = 1,
    /// A null or misaligned pointer, an unknown code or flag, a field without its flag, a reserved
    /// field that is not 0, or a name that is not UTF-8.
    BadArgument = 2,
    /// A number is NaN, infinite or out of its range.
    BadValue = 3,
    /// Columns differ in length.
    UnequalLengths = 4,
    /// A count is past a limit.
    TooMany = 5,
    /// The body was removed, or belongs to another zone.
    NoSuchBody = 6,
    /// The cast has ended, or belongs to another zone.
    NoSuchCast = 7,
    /// No skill has this name or number.
    NoSuchSkill = 8,
    /// No door has this id.
    NoSuchDoor = 9,
    /// The skill needs an aim point.
    NoAimPoint = 10,
    /// The skill needs a target.
    NoTarget = 11,
    /// The skill needs a caster.
    NoCaster = 12,
    /// A setting does not go with the rest, such as a query of a skill that takes time.
    Conflict = 13,
    /// A file of skills, or a shape, has mistakes. The message has a line for each.
    BadSkill = 14,
    /// A tick's time lies before the last one's.
    TickRunsBackwards = 15,
    /// The bytes are no snapshot, or are cut short, damaged or from a later release.
    BadSnapshot = 16,
    /// The map, or a skill in flight, is not the one that the snapshot was saved with.
    SnapshotMismatch = 17,
    /// The object is in use, by another thread or by the call that is calling you back.
    Busy = 18,
    /// A bug in hitmask. An object that it left half changed can only be freed.
    Panic = 19,
    /// The call looks into the past, but the zone keeps no history.
    NoHistory = 20,
    /// The cast has a caster but no position.
    NoPosition = 21,
}

/// What a name in a file of skills stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, CheckedBitPattern)]
#[repr(C)]
pub enum Name {
    /// Bits of a body's layers, for `any_of`, `all_of` and `none_of`.
    Layer = 1,
    /// A kind of group, from 0 to 3, for `same_group` and `other_group`.
    GroupKind = 2,
    /// One of a body's values, from 0 to 3, for `order_by`.
    Value = 3,
    /// Bits of a wall's layers, for `wall_layers`.
    WallLayer = 4,
}

/// Flags of `hitmask_skills_load`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Load {
    /// The text is CSV, not TOML.
    Csv = 1,
    /// Skills may have keys of the game's own.
    IgnoreOtherKeys = 2,
    /// CSV writes `1,5`, where its own numbers do not settle that.
    DecimalComma = 4,
    /// CSV writes `1.5`.
    DecimalPoint = 8,
}

/// Flags that describe a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Skill {
    /// The skill takes no time, so it can be queried as well as started.
    IsInstant = 1,
    /// A cast needs a target.
    NeedsTarget = 2,
    /// A cast needs a caster, or for a filter on groups alone, groups among its extras.
    NeedsCaster = 4,
    /// A cast needs an aim point.
    NeedsAimPoint = 8,
}

/// The kinds of a part of a shape, and the fields that each takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(C)]
pub enum Shape {
    /// `radius`.
    Circle = 1,
    /// `inner_radius`, `radius`.
    Ring = 2,
    /// `inner_radius`, `radius`, `angle_deg`.
    Sector = 3,
    /// `length`, `width`, `back`.
    Rect = 4,
    /// `width`, `back`. The shape reaches to the aim point.
    RectToAim = 5,
    /// `length`, `width`, `end_width`.
    Trapezoid = 6,
    /// `length`, `radius`.
    Capsule = 7,
    /// `radius`. The shape reaches to the aim point.
    CapsuleToAim = 8,
    /// `length`, `width`.
    Cross = 9,
    /// `corners`.
    Polygon = 10,
    /// `corners` alone: a hole in the polygon before it.
    Hole = 11,
}

/// The order of hits. Ties go to the lower id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(C)]
pub enum Order {
    /// Whichever is quickest; under a cap, the nearest first.
    Any = 0,
    /// By the distance to the body's centre.
    Nearest = 1,
    /// The reverse of NEAREST.
    Farthest = 2,
    /// By id.
    Id = 3,
    /// By a hash of the id and a seed, which by default differs from cast to cast.
    Random = 4,
    /// By the value `order_by`, the least first.
    Lowest = 5,
    /// The reverse of LOWEST.
    Highest = 6,
}

/// Flags of a shape's targeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Rule {
    /// The caster can be hit too.
    HitsCaster = 1,
    /// The shape must touch a body's centre.
    HitByCenter = 2,
    /// A free line to either flank of a body will do, as well as one to its centre.
    SightFlanks = 8,
    /// A hit needs no free line.
    IgnoresWalls = 16,
    /// As SIGHT_FLANKS, and the point of a body's edge that is nearest to the eye will do too.
    SightEdge = 32,
    /// Lines of sight start at the caster's eye, wherever the shape lies.
    SightFromCaster = 64,
}

/// Flags that say which optional fields of a row are given.
///
/// Up to TOP, a field without its flag must be 0. So an empty `any_of` means nobody, and never comes
/// to mean everyone. From ELEVATION on, any value but 0 counts as given, and only a 0 needs its flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Given {
    /// `any_of`.
    AnyOf = 1,
    /// `max_targets`.
    MaxTargets = 2,
    /// `direction_x` and `direction_y`.
    Direction = 4,
    /// `aim_x` and `aim_y`.
    Aim = 8,
    /// `aim_elevation`.
    AimElevation = 16,
    /// `range`.
    Range = 32,
    /// `above`.
    Above = 64,
    /// `below`.
    Below = 128,
    /// `wall_layers`.
    WallLayers = 256,
    /// `bottom`.
    Bottom = 512,
    /// `top`.
    Top = 1024,
    /// `elevation`.
    Elevation = 2048,
    /// `facing_deg`.
    FacingDeg = 4096,
    /// `seed`.
    Seed = 8192,
    /// `time_ns`.
    TimeNs = 16384,
    /// `seen_at_ns`.
    SeenAtNs = 32768,
    /// `scale`.
    Scale = 65536,
    /// `speed`.
    Speed = 131072,
    /// `eye_height`.
    EyeHeight = 262144,
    /// A cast's `x` and `y`.
    Position = 524288,
}

/// The kinds of a cast's extras.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(C)]
pub enum ExtraKind {
    /// `value` is the handle of a body to leave out, which may be gone.
    Except = 1,
    /// `value` is a group of the kind `index`, in place of the caster's; 0 is none. With several of
    /// one kind, sharing any of them counts.
    Group = 2,
}

/// What `hitmask_set_numbers` writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(C)]
pub enum Field {
    /// The radius.
    Radius = 1,
    /// The elevation.
    Elevation = 2,
    /// The height.
    Height = 3,
    /// The facing.
    FacingDeg = 4,
}

/// What happened to a cast. Skip events of a kind that you do not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum EventKind {
    /// A body was hit.
    Hit = 1,
    /// A body is no longer inside a shape with `rehit = "reentry"`.
    Exit = 2,
    /// A body named to `hitmask_watch` was not hit.
    Miss = 3,
    /// The cast is over. This is its last event.
    End = 4,
    /// A shot has met a wall, or a cast would have been placed behind one.
    Wall = 5,
}

/// Why a cast ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Ending {
    /// The cast ran its course.
    Finished = 1,
    /// The cast hit as many bodies as its cap allows.
    Capped = 2,
    /// A locked or homing cast hit its target.
    ReachedTarget = 3,
    /// The cast's target was removed.
    TargetGone = 4,
    /// The cast needed its caster, or the body that it was attached to, and that body was removed.
    OwnerGone = 5,
    /// The judge stopped the cast.
    Stopped = 6,
    /// The cast was cancelled.
    Cancelled = 7,
    /// The cast met a wall.
    Wall = 8,
    /// The casts that its root has started have passed a limit. That ends them all, and no other
    /// cast.
    Limit = 9,
}

/// Why a body is no longer inside an area. Of several reasons, the one listed first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum ExitReason {
    /// The body was removed from the zone.
    Gone = 1,
    /// `hitmask_put_out` was called.
    PutOut = 2,
    /// The cast has ended.
    Ended = 3,
    /// The body is outside the shape, by more than any `exit_margin`.
    Left = 4,
    /// The body fails a filter, or a wall hides it.
    Filtered = 5,
}

/// Why a body was hit or missed. Of several reasons, the one listed first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Reason {
    /// The body was hit.
    Hit = 1,
    /// The body is not in the zone, or was not at the time that the cast is rewound to.
    Gone = 2,
    /// The body is the caster.
    Caster = 3,
    /// The body fails a filter on layers.
    WrongLayer = 4,
    /// A filter on groups has no caster to compare with.
    NoCaster = 5,
    /// The body fails a filter on groups.
    WrongGroup = 6,
    /// The body is too far above the cast; `by` is the excess.
    TooHigh = 7,
    /// The body is too far below the cast; `by` is the excess.
    TooLow = 8,
    /// The cast's extras exclude the body.
    LeftOut = 9,
    /// A locked or homing cast is after another body.
    NotTheTarget = 10,
    /// The shape misses the body; `by` is the gap.
    Outside = 11,
    /// The hit comes from another side than the skill's approach; `by` is the excess in degrees.
    WrongSide = 12,
    /// `wall` hides the body.
    Hidden = 13,
    /// The cast has hit the body before.
    AlreadyHit = 14,
    /// The judge let the body pass, or stopped the cast before it.
    Spared = 15,
    /// Other bodies filled the cap.
    BeyondCap = 16,
    /// The body fails a filter on a value.
    WrongValue = 17,
    /// The body is the target, which the skill spares.
    Target = 18,
}

/// What the judge of `hitmask_tick_with` says of a hit that is about to happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(C)]
pub enum Answer {
    /// The body is hit.
    Hit = 0,
    /// The body is not hit, and does not count toward a cap.
    Pass = 1,
    /// The body is not hit, and the cast ends here.
    Stop = 2,
    /// The body is hit, and the cast ends here.
    HitAndStop = 3,
}

/// Flags of `hitmask_zone_restore`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Restore {
    /// Shifts all times, so that the last tick was at `now_ns` of a new clock.
    NewClock = 1,
    /// Cancels the casts whose skills have changed or are missing, in place of refusing them.
    CancelChangedSkills = 2,
    /// Accepts a map with other walls.
    AllowOtherMap = 4,
}

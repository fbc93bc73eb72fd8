// Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
namespace Hitmask;

/// <summary>The outcome of a call. Treat an unknown status as a failure.</summary>
public enum Status
{
    /// <summary>Done.</summary>
    Ok = 0,
    /// <summary>Some rows were skipped, and all others were done. See <c>HitmaskException.BadRows</c>.</summary>
    BadRows = 1,
    /// <summary>A null or misaligned pointer, an unknown code or flag, a field without its flag, a reserved field that is not 0, or a name that is not UTF-8.</summary>
    BadArgument = 2,
    /// <summary>A number is NaN, infinite or out of its range.</summary>
    BadValue = 3,
    /// <summary>Columns differ in length.</summary>
    UnequalLengths = 4,
    /// <summary>A count is past a limit.</summary>
    TooMany = 5,
    /// <summary>The body was removed, or belongs to another zone.</summary>
    NoSuchBody = 6,
    /// <summary>The cast has ended, or belongs to another zone.</summary>
    NoSuchCast = 7,
    /// <summary>No skill has this name or number.</summary>
    NoSuchSkill = 8,
    /// <summary>No door has this id.</summary>
    NoSuchDoor = 9,
    /// <summary>The skill needs an aim point.</summary>
    NoAimPoint = 10,
    /// <summary>The skill needs a target.</summary>
    NoTarget = 11,
    /// <summary>The skill needs a caster.</summary>
    NoCaster = 12,
    /// <summary>A setting does not go with the rest, such as a query of a skill that takes time.</summary>
    Conflict = 13,
    /// <summary>A file of skills, or a shape, has mistakes. The message has a line for each.</summary>
    BadSkill = 14,
    /// <summary>A tick's time lies before the last one's.</summary>
    TickRunsBackwards = 15,
    /// <summary>The bytes are no snapshot, or are cut short, damaged or from a later release.</summary>
    BadSnapshot = 16,
    /// <summary>The map, or a skill in flight, is not the one that the snapshot was saved with.</summary>
    SnapshotMismatch = 17,
    /// <summary>The object is in use, by another thread or by the call that is calling you back.</summary>
    Busy = 18,
    /// <summary>A bug in hitmask. An object that it left half changed can only be freed.</summary>
    Panic = 19,
    /// <summary>The call looks into the past, but the zone keeps no history.</summary>
    NoHistory = 20,
    /// <summary>The cast has a caster but no position.</summary>
    NoPosition = 21,
}

/// <summary>Facts about this header and its handles.</summary>
internal enum Interface
{
    /// <summary>The number of releases that have added to the interface. See <c>Zone.Version</c>.</summary>
    Version = 2,
    /// <summary><c>handle &amp; this</c> is a body's slot: its bit in a mask. Slots count from 0 and are used again, so they can index an array of your own.</summary>
    SlotMask = 16777215,
}

/// <summary>What a name in a file of skills stands for.</summary>
public enum NameKind
{
    /// <summary>Bits of a body's layers, for <c>any_of</c>, <c>all_of</c> and <c>none_of</c>.</summary>
    Layer = 1,
    /// <summary>A kind of group, from 0 to 3, for <c>same_group</c> and <c>other_group</c>.</summary>
    GroupKind = 2,
    /// <summary>One of a body's values, from 0 to 3, for <c>order_by</c>.</summary>
    Value = 3,
    /// <summary>Bits of a wall's layers, for <c>wall_layers</c>.</summary>
    WallLayer = 4,
}

/// <summary>Flags of <c>Skills.Load</c>.</summary>
[Flags]
public enum LoadOptions
{
    /// <summary>None of these.</summary>
    None = 0,
    /// <summary>The text is CSV, not TOML.</summary>
    Csv = 1,
    /// <summary>Skills may have keys of the game's own.</summary>
    IgnoreOtherKeys = 2,
    /// <summary>CSV writes <c>1,5</c>, where its own numbers do not settle that.</summary>
    DecimalComma = 4,
    /// <summary>CSV writes <c>1.5</c>.</summary>
    DecimalPoint = 8,
}

/// <summary>Flags that describe a skill.</summary>
[Flags]
public enum SkillTraits
{
    /// <summary>None of these.</summary>
    None = 0,
    /// <summary>The skill takes no time, so it can be queried as well as started.</summary>
    IsInstant = 1,
    /// <summary>A cast needs a target.</summary>
    NeedsTarget = 2,
    /// <summary>A cast needs a caster, or for a filter on groups alone, groups among its extras.</summary>
    NeedsCaster = 4,
    /// <summary>A cast needs an aim point.</summary>
    NeedsAimPoint = 8,
}

/// <summary>The kinds of a part of a shape, and the fields that each takes.</summary>
public enum ShapeKind
{
    /// <summary><c>radius</c>.</summary>
    Circle = 1,
    /// <summary><c>inner_radius</c>, <c>radius</c>.</summary>
    Ring = 2,
    /// <summary><c>inner_radius</c>, <c>radius</c>, <c>angle_deg</c>.</summary>
    Sector = 3,
    /// <summary><c>length</c>, <c>width</c>, <c>back</c>.</summary>
    Rect = 4,
    /// <summary><c>width</c>, <c>back</c>. The shape reaches to the aim point.</summary>
    RectToAim = 5,
    /// <summary><c>length</c>, <c>width</c>, <c>end_width</c>.</summary>
    Trapezoid = 6,
    /// <summary><c>length</c>, <c>radius</c>.</summary>
    Capsule = 7,
    /// <summary><c>radius</c>. The shape reaches to the aim point.</summary>
    CapsuleToAim = 8,
    /// <summary><c>length</c>, <c>width</c>.</summary>
    Cross = 9,
    /// <summary><c>corners</c>.</summary>
    Polygon = 10,
    /// <summary><c>corners</c> alone: a hole in the polygon before it.</summary>
    Hole = 11,
}

/// <summary>The order of hits. Ties go to the lower id.</summary>
public enum Order
{
    /// <summary>Whichever is quickest; under a cap, the nearest first.</summary>
    Any = 0,
    /// <summary>By the distance to the body's centre.</summary>
    Nearest = 1,
    /// <summary>The reverse of NEAREST.</summary>
    Farthest = 2,
    /// <summary>By id.</summary>
    Id = 3,
    /// <summary>By a hash of the id and a seed, which by default differs from cast to cast.</summary>
    Random = 4,
    /// <summary>By the value <c>order_by</c>, the least first.</summary>
    Lowest = 5,
    /// <summary>The reverse of LOWEST.</summary>
    Highest = 6,
}

/// <summary>Flags of a shape's targeting.</summary>
[Flags]
public enum TargetingRules
{
    /// <summary>None of these.</summary>
    None = 0,
    /// <summary>The caster can be hit too.</summary>
    HitsCaster = 1,
    /// <summary>The shape must touch a body's centre.</summary>
    HitByCenter = 2,
    /// <summary>A free line to either flank of a body will do, as well as one to its centre.</summary>
    SightFlanks = 8,
    /// <summary>A hit needs no free line.</summary>
    IgnoresWalls = 16,
    /// <summary>As SIGHT_FLANKS, and the point of a body's edge that is nearest to the eye will do too.</summary>
    SightEdge = 32,
    /// <summary>Lines of sight start at the caster's eye, wherever the shape lies.</summary>
    SightFromCaster = 64,
}

/// <summary>Flags that say which optional fields of a row are given. Up to TOP, a field without its flag must be 0. So an empty <c>any_of</c> means nobody, and never comes to mean everyone. From ELEVATION on, any value but 0 counts as given, and only a 0 needs its flag.</summary>
[Flags]
internal enum Given
{
    /// <summary>None of these.</summary>
    None = 0,
    /// <summary><c>any_of</c>.</summary>
    AnyOf = 1,
    /// <summary><c>max_targets</c>.</summary>
    MaxTargets = 2,
    /// <summary><c>direction_x</c> and <c>direction_y</c>.</summary>
    Direction = 4,
    /// <summary><c>aim_x</c> and <c>aim_y</c>.</summary>
    Aim = 8,
    /// <summary><c>aim_elevation</c>.</summary>
    AimElevation = 16,
    /// <summary><c>range</c>.</summary>
    Range = 32,
    /// <summary><c>above</c>.</summary>
    Above = 64,
    /// <summary><c>below</c>.</summary>
    Below = 128,
    /// <summary><c>wall_layers</c>.</summary>
    WallLayers = 256,
    /// <summary><c>bottom</c>.</summary>
    Bottom = 512,
    /// <summary><c>top</c>.</summary>
    Top = 1024,
    /// <summary><c>elevation</c>.</summary>
    Elevation = 2048,
    /// <summary><c>facing_deg</c>.</summary>
    FacingDeg = 4096,
    /// <summary><c>seed</c>.</summary>
    Seed = 8192,
    /// <summary><c>time_ns</c>.</summary>
    TimeNs = 16384,
    /// <summary><c>seen_at_ns</c>.</summary>
    SeenAtNs = 32768,
    /// <summary><c>scale</c>.</summary>
    Scale = 65536,
    /// <summary><c>speed</c>.</summary>
    Speed = 131072,
    /// <summary><c>eye_height</c>.</summary>
    EyeHeight = 262144,
    /// <summary>A cast's <c>x</c> and <c>y</c>.</summary>
    Position = 524288,
}

/// <summary>The kinds of a cast's extras.</summary>
internal enum ExtraKind
{
    /// <summary><c>value</c> is the handle of a body to leave out, which may be gone.</summary>
    Except = 1,
    /// <summary><c>value</c> is a group of the kind <c>index</c>, in place of the caster's; 0 is none. With several of one kind, sharing any of them counts.</summary>
    Group = 2,
}

/// <summary>What <c>Zone.SetNumbers</c> writes.</summary>
public enum BodyField
{
    /// <summary>The radius.</summary>
    Radius = 1,
    /// <summary>The elevation.</summary>
    Elevation = 2,
    /// <summary>The height.</summary>
    Height = 3,
    /// <summary>The facing.</summary>
    FacingDeg = 4,
}

/// <summary>What happened to a cast. Skip events of a kind that you do not know.</summary>
public enum EventKind
{
    /// <summary>A body was hit.</summary>
    Hit = 1,
    /// <summary>A body is no longer inside a shape with <c>rehit = "reentry"</c>.</summary>
    Exit = 2,
    /// <summary>A body named to <c>Zone.Watch</c> was not hit.</summary>
    Miss = 3,
    /// <summary>The cast is over. This is its last event.</summary>
    End = 4,
    /// <summary>A shot has met a wall, or a cast would have been placed behind one.</summary>
    Wall = 5,
}

/// <summary>Why a cast ended.</summary>
public enum Ending
{
    /// <summary>The cast ran its course.</summary>
    Finished = 1,
    /// <summary>The cast hit as many bodies as its cap allows.</summary>
    Capped = 2,
    /// <summary>A locked or homing cast hit its target.</summary>
    ReachedTarget = 3,
    /// <summary>The cast's target was removed.</summary>
    TargetGone = 4,
    /// <summary>The cast needed its caster, or the body that it was attached to, and that body was removed.</summary>
    OwnerGone = 5,
    /// <summary>The judge stopped the cast.</summary>
    Stopped = 6,
    /// <summary>The cast was cancelled.</summary>
    Cancelled = 7,
    /// <summary>The cast met a wall.</summary>
    Wall = 8,
    /// <summary>The casts that its root has started have passed a limit. That ends them all, and no other cast.</summary>
    Limit = 9,
}

/// <summary>Why a body is no longer inside an area. Of several reasons, the one listed first is given.</summary>
public enum ExitReason
{
    /// <summary>The body was removed from the zone.</summary>
    Gone = 1,
    /// <summary><c>Zone.PutOut</c> was called.</summary>
    PutOut = 2,
    /// <summary>The cast has ended.</summary>
    Ended = 3,
    /// <summary>The body is outside the shape, by more than any <c>exit_margin</c>.</summary>
    Left = 4,
    /// <summary>The body fails a filter, or a wall hides it.</summary>
    Filtered = 5,
}

/// <summary>Why a body was hit or missed. Of several reasons, the one listed first is given.</summary>
public enum Reason
{
    /// <summary>The body was hit.</summary>
    Hit = 1,
    /// <summary>The body is not in the zone, or was not at the time that the cast is rewound to.</summary>
    Gone = 2,
    /// <summary>The body is the caster.</summary>
    Caster = 3,
    /// <summary>The body fails a filter on layers.</summary>
    WrongLayer = 4,
    /// <summary>A filter on groups has no caster to compare with.</summary>
    NoCaster = 5,
    /// <summary>The body fails a filter on groups.</summary>
    WrongGroup = 6,
    /// <summary>The body is too far above the cast; <c>by</c> is the excess.</summary>
    TooHigh = 7,
    /// <summary>The body is too far below the cast; <c>by</c> is the excess.</summary>
    TooLow = 8,
    /// <summary>The cast's extras exclude the body.</summary>
    LeftOut = 9,
    /// <summary>A locked or homing cast is after another body.</summary>
    NotTheTarget = 10,
    /// <summary>The shape misses the body; <c>by</c> is the gap.</summary>
    Outside = 11,
    /// <summary>The hit comes from another side than the skill's approach; <c>by</c> is the excess in degrees.</summary>
    WrongSide = 12,
    /// <summary><c>wall</c> hides the body.</summary>
    Hidden = 13,
    /// <summary>The cast has hit the body before.</summary>
    AlreadyHit = 14,
    /// <summary>The judge let the body pass, or stopped the cast before it.</summary>
    Spared = 15,
    /// <summary>Other bodies filled the cap.</summary>
    BeyondCap = 16,
    /// <summary>The body fails a filter on a value.</summary>
    WrongValue = 17,
    /// <summary>The body is the target, which the skill spares.</summary>
    Target = 18,
}

/// <summary>What the judge of <c>Zone.Tick</c> says of a hit that is about to happen.</summary>
public enum Answer
{
    /// <summary>The body is hit.</summary>
    Hit = 0,
    /// <summary>The body is not hit, and does not count toward a cap.</summary>
    Pass = 1,
    /// <summary>The body is not hit, and the cast ends here.</summary>
    Stop = 2,
    /// <summary>The body is hit, and the cast ends here.</summary>
    HitAndStop = 3,
}

/// <summary>Flags of <c>Zone.Restore</c>.</summary>
[Flags]
public enum RestoreOptions
{
    /// <summary>None of these.</summary>
    None = 0,
    /// <summary>Shifts all times, so that the last tick was at <c>now_ns</c> of a new clock.</summary>
    NewClock = 1,
    /// <summary>Cancels the casts whose skills have changed or are missing, in place of refusing them.</summary>
    CancelChangedSkills = 2,
    /// <summary>Accepts a map with other walls.</summary>
    AllowOtherMap = 4,
}

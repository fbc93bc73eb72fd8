namespace Hitmask;

/// <summary>Why a call was refused. More may be added.</summary>
public enum Status
{
    /// <summary>Done.</summary>
    Ok = 0,
    /// <summary>Some rows were skipped, and all others were done. See <see cref="HitmaskException.BadRows"/>.</summary>
    BadRows = 1,
    /// <summary>An unknown code or flag, or a field that does not belong.</summary>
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

/// <summary>How to read a file of skills.</summary>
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

/// <summary>What a skill is like.</summary>
[Flags]
public enum SkillTraits
{
    /// <summary>None of these.</summary>
    None = 0,
    /// <summary>It takes no time, so it can be queried as well as started.</summary>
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
    /// <summary>Takes <c>Radius</c>.</summary>
    Circle = 1,
    /// <summary>Takes <c>InnerRadius</c>, <c>Radius</c>.</summary>
    Ring = 2,
    /// <summary>Takes <c>InnerRadius</c>, <c>Radius</c>, <c>AngleDeg</c>.</summary>
    Sector = 3,
    /// <summary>Takes <c>Length</c>, <c>Width</c>, <c>Back</c>.</summary>
    Rect = 4,
    /// <summary>Takes <c>Width</c>, <c>Back</c>. It reaches the aim point.</summary>
    RectToAim = 5,
    /// <summary>Takes <c>Length</c>, <c>Width</c>, <c>EndWidth</c>.</summary>
    Trapezoid = 6,
    /// <summary>Takes <c>Length</c>, <c>Radius</c>.</summary>
    Capsule = 7,
    /// <summary>Takes <c>Radius</c>. It reaches the aim point.</summary>
    CapsuleToAim = 8,
    /// <summary>Takes <c>Length</c>, <c>Width</c>.</summary>
    Cross = 9,
    /// <summary>Takes <c>Corners</c>.</summary>
    Polygon = 10,
    /// <summary>Takes <c>Corners</c> alone: a hole in the polygon before it.</summary>
    Hole = 11,
}

/// <summary>The order of hits. Ties go to the lower id.</summary>
public enum Order
{
    /// <summary>Whichever is quickest; under a cap, the nearest first.</summary>
    Any = 0,
    /// <summary>By the distance to the body's centre.</summary>
    Nearest = 1,
    /// <summary>The reverse of that.</summary>
    Farthest = 2,
    /// <summary>By id.</summary>
    Id = 3,
    /// <summary>By a hash of the id and the cast's seed.</summary>
    Random = 4,
    /// <summary>By the value <c>OrderBy</c>, the least first.</summary>
    Lowest = 5,
    /// <summary>The reverse of that.</summary>
    Highest = 6,
}

/// <summary>Switches of a <see cref="Targeting"/>.</summary>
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
    /// <summary>As <see cref="SightFlanks"/>, and the point of a body's edge nearest to the eye will do too.</summary>
    SightEdge = 32,
    /// <summary>Lines of sight start at the caster's eye, wherever the shape lies.</summary>
    SightFromCaster = 64,
}

/// <summary>A number of a body that can be set in bulk.</summary>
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
    /// <summary>A body named to <see cref="Zone.Watch"/> was not hit.</summary>
    Miss = 3,
    /// <summary>The cast is over. This is its last event.</summary>
    End = 4,
    /// <summary>A shot has met a wall, or a cast would have been placed behind one.</summary>
    Wall = 5,
}

/// <summary>Why a cast ended.</summary>
public enum Ending
{
    /// <summary>It ran its course.</summary>
    Finished = 1,
    /// <summary>It hit as many bodies as its cap allows.</summary>
    Capped = 2,
    /// <summary>A locked or homing cast hit its target.</summary>
    ReachedTarget = 3,
    /// <summary>Its target was removed.</summary>
    TargetGone = 4,
    /// <summary>Its caster, or the body that it was attached to, was removed while it needed that.</summary>
    OwnerGone = 5,
    /// <summary>The judge stopped it.</summary>
    Stopped = 6,
    /// <summary>It was cancelled.</summary>
    Cancelled = 7,
    /// <summary>It met a wall.</summary>
    Wall = 8,
    /// <summary>The skills that its root has started have passed a limit. That ends them all, and no other cast.</summary>
    Limit = 9,
}

/// <summary>Why a body is no longer inside an area. Of several reasons, the one listed first is given.</summary>
public enum ExitReason
{
    /// <summary>It was removed from the zone.</summary>
    Gone = 1,
    /// <summary><see cref="Zone.PutOut"/> was called.</summary>
    PutOut = 2,
    /// <summary>The cast has ended.</summary>
    Ended = 3,
    /// <summary>It is outside the shape, by more than any <c>exit_margin</c>.</summary>
    Left = 4,
    /// <summary>It fails a filter, or a wall hides it.</summary>
    Filtered = 5,
}

/// <summary>Why a body was hit or missed. Of several reasons, the one listed first is given.</summary>
public enum Reason
{
    /// <summary>It was hit.</summary>
    Hit = 1,
    /// <summary>It is not in the zone, or was not at the time that the cast is rewound to.</summary>
    Gone = 2,
    /// <summary>It is the caster.</summary>
    Caster = 3,
    /// <summary>It fails a filter on layers.</summary>
    WrongLayer = 4,
    /// <summary>A filter on groups has no caster to compare with.</summary>
    NoCaster = 5,
    /// <summary>It fails a filter on groups.</summary>
    WrongGroup = 6,
    /// <summary>It is too far above the cast, <c>By</c> so much.</summary>
    TooHigh = 7,
    /// <summary>It is too far below the cast, <c>By</c> so much.</summary>
    TooLow = 8,
    /// <summary>The cast's extras leave it out.</summary>
    LeftOut = 9,
    /// <summary>A locked or homing cast is after another body.</summary>
    NotTheTarget = 10,
    /// <summary>The shape misses it, <c>By</c> so much.</summary>
    Outside = 11,
    /// <summary>The hit comes from another side than the skill's approach, <c>By</c> so many degrees.</summary>
    WrongSide = 12,
    /// <summary><c>Wall</c> hides it.</summary>
    Hidden = 13,
    /// <summary>The cast has hit it before.</summary>
    AlreadyHit = 14,
    /// <summary>The judge let it pass, or stopped the cast before it.</summary>
    Spared = 15,
    /// <summary>Other bodies took all the places.</summary>
    BeyondCap = 16,
    /// <summary>It fails a filter on a value.</summary>
    WrongValue = 17,
    /// <summary>It is the target, which the skill spares.</summary>
    Target = 18,
}

/// <summary>What a <see cref="Judge"/> says of a hit that is about to happen.</summary>
public enum Answer
{
    /// <summary>The body is hit.</summary>
    Hit = 0,
    /// <summary>It is not, and uses up no place.</summary>
    Pass = 1,
    /// <summary>It is not, and the cast ends here.</summary>
    Stop = 2,
}

/// <summary>What a restore lets pass.</summary>
[Flags]
public enum RestoreOptions
{
    /// <summary>None of these.</summary>
    None = 0,
    /// <summary>Cancels the casts whose skills have changed or are missing, in place of refusing them.</summary>
    CancelChangedSkills = 2,
    /// <summary>Accepts a map with other walls.</summary>
    AllowOtherMap = 4,
}

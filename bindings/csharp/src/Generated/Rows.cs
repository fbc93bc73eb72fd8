// Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
namespace Hitmask;

/// <summary>A disc that skills can hit.</summary>
[StructLayout(LayoutKind.Sequential)]
public partial record struct Body
{
    /// <summary>Your id for the body. It comes back with every hit, and breaks ties, so keep it unique.</summary>
    public ulong Id { get; set; }
    /// <summary>The bits that filters look at.</summary>
    public ulong Layers { get; set; }
    /// <summary>Its centre.</summary>
    public Vector2 Position { get; set; }
    /// <summary>Its radius; 0 makes it a point.</summary>
    public float Radius { get; set; }
    /// <summary>Where its feet are over the plane.</summary>
    public float Elevation { get; set; }
    /// <summary>How far it reaches up from there.</summary>
    public float Height { get; set; }
    /// <summary>Where it faces, from the first axis toward the second.</summary>
    public float FacingDeg { get; set; }
    /// <summary>Its group of each kind, such as party and guild; 0 is none.</summary>
    public uint Group0 { get; set; }
    /// <summary>Its group of each kind, such as party and guild; 0 is none.</summary>
    public uint Group1 { get; set; }
    /// <summary>Its group of each kind, such as party and guild; 0 is none.</summary>
    public uint Group2 { get; set; }
    /// <summary>Its group of each kind, such as party and guild; 0 is none.</summary>
    public uint Group3 { get; set; }
    /// <summary>Numbers to order hits by, such as health.</summary>
    public float Value0 { get; set; }
    /// <summary>Numbers to order hits by, such as health.</summary>
    public float Value1 { get; set; }
    /// <summary>Numbers to order hits by, such as health.</summary>
    public float Value2 { get; set; }
    /// <summary>Numbers to order hits by, such as health.</summary>
    public float Value3 { get; set; }
    private readonly uint reserved0;
    private readonly uint reserved1;
}

/// <summary>An extra disc of a body, in the body's own frame.</summary>
[StructLayout(LayoutKind.Sequential)]
public partial record struct BodyPart
{
    /// <summary>Along the facing.</summary>
    public float Forward { get; set; }
    /// <summary>Along the facing turned by +90 degrees.</summary>
    public float Side { get; set; }
    /// <summary>Its radius.</summary>
    public float Radius { get; set; }
}

/// <summary>A body that was found.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly partial record struct Hit
{
    /// <summary>Its handle.</summary>
    public BodyHandle Body { get; }
    /// <summary>Its id.</summary>
    public ulong Id { get; }
}

/// <summary>One use of a skill, to query or to start. The cast faces its aim point, unless that is its own position; else its direction; else <c>FacingDeg</c>. With none of these, it is aimed at its target. An aim point on its own position, with nothing else, gives it the caster's facing.</summary>
[StructLayout(LayoutKind.Sequential)]
public partial record struct Cast
{
    /// <summary>The skill's number.</summary>
    public SkillId Skill { get; set; }
    private Given given;
    private Vector2 position;
    /// <summary>The shape's origin. A cast with a caster needs a position, unless it is attached or its skill stands at the caster.</summary>
    public Vector2 Position
    {
        readonly get => position;
        set => position = given.Write<Vector2>(Given.Position, value);
    }
    private float elevation;
    /// <summary>What the skill's <c>above</c> and <c>below</c> count from; by default the caster's.</summary>
    public float? Elevation
    {
        readonly get => given.Read(Given.Elevation, elevation);
        set => elevation = given.Write(Given.Elevation, value);
    }
    private float facingDeg;
    /// <summary>From the first axis toward the second.</summary>
    public float? FacingDeg
    {
        readonly get => given.Read(Given.FacingDeg, facingDeg);
        set => facingDeg = given.Write(Given.FacingDeg, value);
    }
    private Vector2 direction;
    /// <summary>If given, a vector of any length but 0 to face along.</summary>
    public Vector2? Direction
    {
        readonly get => given.Read(Given.Direction, direction);
        set => direction = given.Write(Given.Direction, value);
    }
    /// <summary>The caster's handle, or 0. The caster is not hit, and its groups are those that filters compare with.</summary>
    public BodyHandle Caster { get; set; }
    private ulong anyOf;
    /// <summary>If given, only bodies with at least one of these layers. The skill's own filters hold too.</summary>
    public ulong? AnyOf
    {
        readonly get => given.Read(Given.AnyOf, anyOf);
        set => anyOf = given.Write(Given.AnyOf, value);
    }
    /// <summary>Only bodies with all of these layers.</summary>
    public ulong AllOf { get; set; }
    /// <summary>Only bodies with none of these layers.</summary>
    public ulong NoneOf { get; set; }
    private Vector2 aim;
    /// <summary>If given, the aim point.</summary>
    public Vector2? Aim
    {
        readonly get => given.Read(Given.Aim, aim);
        set => aim = given.Write(Given.Aim, value);
    }
    private float aimElevation;
    /// <summary>If given, the aim point's elevation; by default the cast's.</summary>
    public float? AimElevation
    {
        readonly get => given.Read(Given.AimElevation, aimElevation);
        set => aimElevation = given.Write(Given.AimElevation, value);
    }
    private float scale;
    /// <summary>A factor for the shape's size; by default 1.</summary>
    public float? Scale
    {
        readonly get => given.Read(Given.Scale, scale);
        set => scale = given.Write(Given.Scale, value);
    }
    private uint maxTargets;
    /// <summary>If given, a cap in place of the skill's.</summary>
    public uint? MaxTargets
    {
        readonly get => given.Read(Given.MaxTargets, maxTargets);
        set => maxTargets = given.Write(Given.MaxTargets, value);
    }
    /// <summary>The index of the cast's first extra in the call's <c>extras</c>.</summary>
    public uint FirstExtra { get; set; }
    /// <summary>How many extras the cast has.</summary>
    public uint ExtraCount { get; set; }
    private float range;
    /// <summary>If given, a range in place of a straight or homing skill's.</summary>
    public float? Range
    {
        readonly get => given.Read(Given.Range, range);
        set => range = given.Write(Given.Range, value);
    }
    private ulong seed;
    /// <summary>What a random order hashes the ids with; by default it differs from cast to cast.</summary>
    public ulong? Seed
    {
        readonly get => given.Read(Given.Seed, seed);
        set => seed = given.Write(Given.Seed, value);
    }
    /// <summary>The player's lag: bodies are judged as they were this long ago, as far as the history goes. The zone must keep a history.</summary>
    public ulong RewindNs { get; set; }
    private ulong timeNs;
    /// <summary>When the cast starts: by default at the last tick, or at 0 before the first. The time may lie before or after the last tick. A query ignores this.</summary>
    public ulong? TimeNs
    {
        readonly get => given.Read(Given.TimeNs, timeNs);
        set => timeNs = given.Write(Given.TimeNs, value);
    }
    /// <summary>A number of yours that comes back with its events. A query ignores this.</summary>
    public ulong Tag { get; set; }
    /// <summary>The handle of the cast's target, or 0. A query uses it for its aim and <c>hits_target</c>.</summary>
    public BodyHandle Target { get; set; }
    /// <summary>The handle of a body that the cast follows, or 0. A query refuses this.</summary>
    public BodyHandle AttachedTo { get; set; }
    private float speed;
    /// <summary>A speed in place of the skill's.</summary>
    public float? Speed
    {
        readonly get => given.Read(Given.Speed, speed);
        set => speed = given.Write(Given.Speed, value);
    }
    private readonly uint reserved;
    private ulong seenAtNs;
    /// <summary>In place of <c>RewindNs</c>: the time that the player saw, by the clock of the ticks.</summary>
    public ulong? SeenAtNs
    {
        readonly get => given.Read(Given.SeenAtNs, seenAtNs);
        set => seenAtNs = given.Write(Given.SeenAtNs, value);
    }
}

/// <summary>An entry of a cast's lists, such as a body to leave out. Casts may share extras.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly partial record struct Extra
{
    private readonly ExtraKind kind;
    private readonly int index;
    private readonly ulong value;
}

/// <summary>Something that happened to a cast. Fields that its kind has no use for are 0.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly partial record struct CastEvent
{
    /// <summary>A <c>EventKind</c>.</summary>
    public EventKind Kind { get; }
    /// <summary>The number of the cast's skill.</summary>
    public SkillId Skill { get; }
    /// <summary>The cast's tag.</summary>
    public ulong Tag { get; }
    /// <summary>When it happened, which is seldom the time of the tick.</summary>
    public ulong TimeNs { get; }
    /// <summary>Of a hit, an exit or a miss: the body's handle.</summary>
    public BodyHandle Body { get; }
    /// <summary>That body's id.</summary>
    public ulong Id { get; }
    /// <summary>The caster's handle, which may be stale, or 0.</summary>
    public BodyHandle Caster { get; }
    /// <summary>The cast's handle.</summary>
    public CastHandle Cast { get; }
    /// <summary>The handle that <c>Zone.Start</c> gave. It differs from <c>Cast</c> for further copies, and for skills that others have started.</summary>
    public CastHandle Root { get; }
    /// <summary>How far the cast was really rewound.</summary>
    public ulong RewindNs { get; }
    /// <summary>The id of the wall that was met, or that hid the body of a miss.</summary>
    public ulong Wall { get; }
    /// <summary>From the cast's position to the body of a hit or an exit, or to the wall.</summary>
    public double Distance { get; }
    /// <summary>Where the shape's origin was. For a WALL event, it is just before the wall.</summary>
    public Vector2 Position { get; }
    /// <summary>The body's centre at the contact.</summary>
    public Vector2 At { get; }
    /// <summary>Where a hit comes from. A knock-back goes from there through <c>at</c>.</summary>
    public Vector2 From { get; }
    /// <summary>Which of the cast's copies it is, from 0.</summary>
    public uint Copy { get; }
    /// <summary>Which jump of a chain a hit is, from 1; otherwise 0.</summary>
    public uint Hop { get; }
    private readonly uint reason;
    /// <summary>Of a miss, the amount that its reason describes.</summary>
    public float By { get; }
    private readonly uint isGone;
    /// <summary>Whether the body of an exit was removed, and so has no <c>at</c>.</summary>
    public bool IsGone => isGone != 0;
    private readonly uint hasCasterId;
    private readonly ulong casterId;
    /// <summary>The caster's id, which outlives its handle.</summary>
    public ulong? CasterId => hasCasterId != 0 ? casterId : null;
}

/// <summary>An area that holds a body.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly partial record struct Holder
{
    /// <summary>The cast's handle.</summary>
    public CastHandle Cast { get; }
    /// <summary>Its tag.</summary>
    public ulong Tag { get; }
    /// <summary>The caster's handle, which may be stale, or 0.</summary>
    public BodyHandle Caster { get; }
    private readonly ulong casterId;
    /// <summary>The caster's id, which outlives its handle.</summary>
    public ulong? CasterId => hasCasterId != 0 ? casterId : null;
    private readonly uint hasCasterId;
    /// <summary>The number of the cast's skill.</summary>
    public SkillId Skill { get; }
    private readonly uint reserved0;
    private readonly uint reserved1;
}

/// <summary>A cast under way, as of the last tick.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly partial record struct Flight
{
    /// <summary>Its handle.</summary>
    public CastHandle Cast { get; }
    /// <summary>The handle that <c>Zone.Start</c> gave, as in an event.</summary>
    public CastHandle Root { get; }
    /// <summary>Its tag.</summary>
    public ulong Tag { get; }
    /// <summary>The caster's handle, which may be stale, or 0.</summary>
    public BodyHandle Caster { get; }
    /// <summary>The target's handle, which may be stale, or 0.</summary>
    public BodyHandle Target { get; }
    /// <summary>When its wind-up ends.</summary>
    public ulong LaunchNs { get; }
    /// <summary>Its skill's number.</summary>
    public SkillId Skill { get; }
    /// <summary>Which of the cast's copies this is, from 0.</summary>
    public uint Copy { get; }
    /// <summary>The shape's origin.</summary>
    public Vector2 Position { get; }
    /// <summary>The shape's elevation.</summary>
    public float Elevation { get; }
    /// <summary>The shape's facing, a unit vector.</summary>
    public Vector2 Direction { get; }
    /// <summary>What the shape's size is multiplied by.</summary>
    public float Scale { get; }
    /// <summary>The length of a shape that reaches to an aim point; otherwise 0.</summary>
    public float AimDistance { get; }
    private readonly float radius;
    /// <summary>The current radius of a widening circle or of a front.</summary>
    public float? Radius => hasRadius != 0 ? radius : null;
    private readonly uint hasRadius;
    private readonly uint isLaunched;
    /// <summary>Whether its wind-up is over.</summary>
    public bool IsLaunched => isLaunched != 0;
    private readonly uint reserved0;
    private readonly uint reserved1;
    private readonly uint reserved2;
    private readonly uint reserved3;
}

/// <summary>A row of a batch that was skipped.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly partial record struct BadRow
{
    /// <summary>The row's index, from 0.</summary>
    public int Index { get; }
    /// <summary>A <c>Status</c> that says why.</summary>
    public Status Status { get; }
}

/// <summary>Why a body was hit or missed.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly partial record struct Verdict
{
    /// <summary>A <c>Reason</c>.</summary>
    public Reason Reason { get; }
    /// <summary>The amount that the reason describes, or else 0.</summary>
    public float By { get; }
    /// <summary>The id of the wall that hides the body, or else 0.</summary>
    public ulong Wall { get; }
    private readonly ulong text0;
    private readonly ulong text1;
    private readonly ulong text2;
    private readonly ulong text3;
    private readonly ulong text4;
    private readonly ulong text5;
}

/// <summary>A part of a shape, in a frame whose +x is the cast's facing. Its fields mean what the keys of a skill file do. Fields that its kind does not take must be 0.</summary>
[StructLayout(LayoutKind.Sequential)]
public partial record struct ShapePart
{
    /// <summary>A <c>ShapeKind</c>.</summary>
    public ShapeKind Kind { get; set; }
    /// <summary>How many of the call's <c>points</c> belong to this part. The parts take theirs in order.</summary>
    public uint Corners { get; set; }
    /// <summary>The outer radius.</summary>
    public float Radius { get; set; }
    /// <summary>The radius of the hole.</summary>
    public float InnerRadius { get; set; }
    /// <summary>The full angle.</summary>
    public float AngleDeg { get; set; }
    /// <summary>How far ahead it reaches.</summary>
    public float Length { get; set; }
    /// <summary>The full width.</summary>
    public float Width { get; set; }
    /// <summary>The full width at the far end.</summary>
    public float EndWidth { get; set; }
    /// <summary>How far behind the origin it reaches.</summary>
    public float Back { get; set; }
    /// <summary>Turns the part about its own origin.</summary>
    public float TurnDeg { get; set; }
    /// <summary>Then moves the part along the facing.</summary>
    public float OffsetForward { get; set; }
    /// <summary>And moves it sideways, toward +y.</summary>
    public float OffsetSide { get; set; }
    private readonly uint reserved0;
    private readonly uint reserved1;
}

/// <summary>Whom a shape hits. All zeros is everyone in sight but the caster, in any order. Filters on layers come with each cast; for chains and hits from behind, write the skill as text.</summary>
[StructLayout(LayoutKind.Sequential)]
public partial record struct Targeting
{
    private ulong wallLayers;
    /// <summary>If given, a wall that has layers blocks only with one of these.</summary>
    public ulong? WallLayers
    {
        readonly get => given.Read(Given.WallLayers, wallLayers);
        set => wallLayers = given.Write(Given.WallLayers, value);
    }
    private Given given;
    /// <summary><c>TargetingRules</c> flags.</summary>
    public TargetingRules Rules { get; set; }
    private uint maxTargets;
    /// <summary>If given, the most hits of one cast.</summary>
    public uint? MaxTargets
    {
        readonly get => given.Read(Given.MaxTargets, maxTargets);
        set => maxTargets = given.Write(Given.MaxTargets, value);
    }
    /// <summary>A <c>Order</c>.</summary>
    public Order Order { get; set; }
    /// <summary>The value, from 0 to 3, that LOWEST and HIGHEST go by.</summary>
    public int OrderBy { get; set; }
    /// <summary>Bit k is the kind of group k. Unless 0, a body shares one of these with the caster.</summary>
    public uint SameGroup { get; set; }
    /// <summary>A body shares none of these kinds with the caster.</summary>
    public uint OtherGroup { get; set; }
    private float above;
    /// <summary>If given, a body's feet are at most this far above the cast.</summary>
    public float? Above
    {
        readonly get => given.Read(Given.Above, above);
        set => above = given.Write(Given.Above, value);
    }
    private float below;
    /// <summary>If given, its top is at most this far below the cast.</summary>
    public float? Below
    {
        readonly get => given.Read(Given.Below, below);
        set => below = given.Write(Given.Below, value);
    }
    private float eyeHeight;
    /// <summary>How far above the cast its lines of sight start. By default it is the caster's height, if the caster has the cast's elevation.</summary>
    public float? EyeHeight
    {
        readonly get => given.Read(Given.EyeHeight, eyeHeight);
        set => eyeHeight = given.Write(Given.EyeHeight, value);
    }
}

/// <summary>A wall of a map, or a door: a segment that blocks from both sides.</summary>
[StructLayout(LayoutKind.Sequential)]
public partial record struct Wall
{
    /// <summary>Your id for the wall, which several walls may share.</summary>
    public ulong Id { get; set; }
    /// <summary>What <c>wall_layers</c> looks at. A wall's layers have nothing to do with the layers of bodies.</summary>
    public ulong Layers { get; set; }
    /// <summary>One end.</summary>
    public Vector2 Start { get; set; }
    /// <summary>The other end.</summary>
    public Vector2 End { get; set; }
    private float bottom;
    /// <summary>If given, the wall blocks only from this elevation up.</summary>
    public float? Bottom
    {
        readonly get => given.Read(Given.Bottom, bottom);
        set => bottom = given.Write(Given.Bottom, value);
    }
    private float top;
    /// <summary>If given, the wall blocks only up to this elevation.</summary>
    public float? Top
    {
        readonly get => given.Read(Given.Top, top);
        set => top = given.Write(Given.Top, value);
    }
    private Given given;
    private readonly uint reserved;
}

/// <summary>A straight line to test against the walls.</summary>
[StructLayout(LayoutKind.Sequential)]
public partial record struct Line
{
    private ulong wallLayers;
    /// <summary>If given, a wall that has layers counts only with one of these.</summary>
    public ulong? WallLayers
    {
        readonly get => given.Read(Given.WallLayers, wallLayers);
        set => wallLayers = given.Write(Given.WallLayers, value);
    }
    /// <summary>Its start.</summary>
    public Vector2 Start { get; set; }
    /// <summary>Its end.</summary>
    public Vector2 End { get; set; }
    /// <summary>The elevation of its start.</summary>
    public float StartElevation { get; set; }
    /// <summary>The elevation of its end.</summary>
    public float EndElevation { get; set; }
    private Given given;
    private readonly uint reserved;
}

/// <summary>Where a line first meets a wall; all 0 if it meets none.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly partial record struct WallHit
{
    /// <summary>The wall's id: the lowest of those met at that point.</summary>
    public ulong Wall { get; }
    /// <summary>The distance from the line's start.</summary>
    public double Distance { get; }
    /// <summary>A point just before the wall, strictly on the near side, where a body can be put.</summary>
    public Vector2 Position { get; }
    private readonly uint isMet;
    /// <summary>Whether the line meets a wall.</summary>
    public bool IsMet => isMet != 0;
    /// <summary>The line's elevation at <c>X</c> and <c>Y</c>.</summary>
    public float Elevation { get; }
}

/// <summary>A point in space.</summary>
[StructLayout(LayoutKind.Sequential)]
public partial record struct Point3
{
    /// <summary>In the plane.</summary>
    public Vector2 Position { get; set; }
    /// <summary>Above the plane.</summary>
    public float Elevation { get; set; }
}

/// <summary>The ground at a point; all 0 if there is none.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly partial record struct Ground
{
    /// <summary>The triangle's id: the lowest of those at that elevation.</summary>
    public ulong Triangle { get; }
    /// <summary>The triangle's elevation at the point.</summary>
    public float Elevation { get; }
    private readonly uint isFound;
    /// <summary>Whether there is ground.</summary>
    public bool IsFound => isFound != 0;
}

/// <summary>A zone's times and counts.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly partial record struct ZoneInfo
{
    /// <summary>The time of its last tick, or 0.</summary>
    public ulong LastTickNs { get; }
    private readonly ulong nextDueNs;
    /// <summary>How much history the zone keeps.</summary>
    public ulong HistoryNs { get; }
    /// <summary>How far back a cast can go just now.</summary>
    public ulong MaxRewindNs { get; }
    /// <summary>How many bodies the zone has.</summary>
    public int Bodies { get; }
    /// <summary>How many casts have yet to report their end.</summary>
    public int Casts { get; }
    private readonly uint reserved0;
    private readonly uint reserved1;
    private readonly uint reserved2;
    private readonly uint reserved3;
    private readonly uint reserved4;
    private readonly uint reserved5;
}

/// <summary>A zone's size and its work in the last tick, for a server's metrics.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly partial record struct Counters
{
    /// <summary>How many bodies the zone has.</summary>
    public ulong Bodies { get; }
    /// <summary>How many casts are in flight.</summary>
    public ulong Casts { get; }
    /// <summary>The shapes that were tested: the queries since the tick before, the shots in flight, the pulses and hops, each step of a turn, and the areas that somebody may have entered or left.</summary>
    public ulong Tests { get; }
    /// <summary>The events of the last tick.</summary>
    public ulong Events { get; }
    /// <summary>The memory of the zone's state and of its recording, without scratch, skills and the map.</summary>
    public ulong Bytes { get; }
    private readonly uint reserved0;
    private readonly uint reserved1;
    private readonly uint reserved2;
    private readonly uint reserved3;
    private readonly uint reserved4;
    private readonly uint reserved5;
}

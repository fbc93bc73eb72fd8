namespace Hitmask;

/// <summary>
/// One use of a skill, to query or to start. It faces its aim point, unless that is its own position; else its
/// direction; else <see cref="FacingDeg"/>. With none of these, it is aimed at its target. An aim point on its own
/// position, with nothing else, gives it the caster's facing.
/// </summary>
[StructLayout(LayoutKind.Sequential)]
public record struct Cast
{
    /// <summary>The skill.</summary>
    public SkillId Skill { get; set; }
    private Given given;
    /// <summary>The shape's origin.</summary>
    public Vector2 Position { get; set; }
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
    /// <summary>A vector of any length but 0 to face along.</summary>
    public Vector2? Direction
    {
        readonly get => given.Read(Given.Direction, direction);
        set => direction = given.Write(Given.Direction, value);
    }
    /// <summary>It is not hit, and its groups are those that filters compare with.</summary>
    public BodyHandle Caster { get; set; }
    private ulong anyOf;
    /// <summary>Only bodies with one of these layers, so 0 is nobody. The skill's own filters hold too.</summary>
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
    /// <summary>The aim point.</summary>
    public Vector2? Aim
    {
        readonly get => given.Read(Given.Aim, aim);
        set => aim = given.Write(Given.Aim, value);
    }
    private float aimElevation;
    /// <summary>The aim point's elevation, in place of the cast's.</summary>
    public float? AimElevation
    {
        readonly get => given.Read(Given.AimElevation, aimElevation);
        set => aimElevation = given.Write(Given.AimElevation, value);
    }
    private float scale;
    /// <summary>It multiplies the shape's size, and must be above 0.</summary>
    public float? Scale
    {
        readonly get => given.Read(Given.Scale, scale);
        set => scale = given.Write(Given.Scale, value);
    }
    private uint maxTargets;
    /// <summary>A cap in place of the skill's.</summary>
    public uint? MaxTargets
    {
        readonly get => given.Read(Given.MaxTargets, maxTargets);
        set => maxTargets = given.Write(Given.MaxTargets, value);
    }
    /// <summary>Where its extras start among those of the call.</summary>
    public uint FirstExtra { get; set; }
    /// <summary>How many it has. With 0, a cast that is passed alone has all of the call's.</summary>
    public uint ExtraCount { get; set; }
    private float range;
    /// <summary>A range in place of a straight or homing skill's.</summary>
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
    /// <summary>The player's lag: bodies are judged as they were so long ago, in a zone that keeps history.</summary>
    public ulong RewindNs { get; set; }
    private ulong timeNs;
    /// <summary>When it starts: by default at the last tick, but also ahead or behind. A query ignores this.</summary>
    public ulong? TimeNs
    {
        readonly get => given.Read(Given.TimeNs, timeNs);
        set => timeNs = given.Write(Given.TimeNs, value);
    }
    /// <summary>A number of yours that comes back with its events. A query ignores this.</summary>
    public ulong Tag { get; set; }
    /// <summary>The body that it goes for. A query uses it for its aim and hits_target.</summary>
    public BodyHandle Target { get; set; }
    /// <summary>A body that it follows. A query refuses this.</summary>
    public BodyHandle AttachedTo { get; set; }
    private float speed;
    /// <summary>A speed in place of the skill's, which must be above 0.</summary>
    public float? Speed
    {
        readonly get => given.Read(Given.Speed, speed);
        set => speed = given.Write(Given.Speed, value);
    }
    private readonly uint reserved;
    private ulong seenAtNs;
    /// <summary>In place of <see cref="RewindNs"/>: the time that the player saw, by the clock of the ticks.</summary>
    public ulong? SeenAtNs
    {
        readonly get => given.Read(Given.SeenAtNs, seenAtNs);
        set => seenAtNs = given.Write(Given.SeenAtNs, value);
    }

    internal readonly Cast Alone(ReadOnlySpan<Extra> extras) =>
        ExtraCount == 0 ? this with { ExtraCount = (uint)extras.Length } : this;
}

/// <summary>What a cast may have any number of. Casts may share theirs.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct Extra
{
    private readonly ExtraKind kind;
    private readonly int index;
    private readonly ulong value;

    private Extra(ExtraKind kind, int index, ulong value) => (this.kind, this.index, this.value) = (kind, index, value);

    /// <summary>Leaves out a body, which may be gone.</summary>
    public static Extra Except(BodyHandle body) => new(ExtraKind.Except, 0, body.Value);

    /// <summary>A group in place of the caster's. With several of one kind, sharing any of them counts.</summary>
    public static Extra Group(int kind, uint group) => new(ExtraKind.Group, kind, group);
}

/// <summary>A cast that was started in one zone. The default is none.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct CastHandle
{
    /// <summary>Its bits, which are never 0 for a cast.</summary>
    public ulong Value { get; }
}

internal enum ExtraKind
{
    Except = 1,
    Group = 2,
}

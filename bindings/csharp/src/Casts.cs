namespace Hitmask;

/// <summary>
/// One use of a skill, to query or to start. It faces its aim point, unless that is its own position; else its
/// direction; else <see cref="FacingDeg"/>.
/// </summary>
[StructLayout(LayoutKind.Sequential)]
public record struct Cast
{
    /// <summary>The skill.</summary>
    public SkillId Skill { get; set; }
    private Given given;
    /// <summary>The shape's origin.</summary>
    public Vector2 Position { get; set; }
    /// <summary>What the skill's <c>above</c> and <c>below</c> count from.</summary>
    public float Elevation { get; set; }
    /// <summary>From the first axis toward the second.</summary>
    public float FacingDeg { get; set; }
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
    /// <summary>Unless 0, it multiplies the shape's size.</summary>
    public float Scale { get; set; }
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
    /// <summary>What a random order hashes the ids with.</summary>
    public ulong Seed { get; set; }
    /// <summary>The player's lag: bodies are judged as they were so long ago, as far as the history goes.</summary>
    public ulong RewindNs { get; set; }
    /// <summary>When it starts, which may lie ahead of the last tick or behind it. A query ignores this.</summary>
    public ulong TimeNs { get; set; }
    /// <summary>A number of yours that comes back with its events. A query ignores this.</summary>
    public ulong Tag { get; set; }
    /// <summary>The body that it goes for. It does not change the facing. A query ignores this.</summary>
    public BodyHandle Target { get; set; }
    /// <summary>A body that it follows. A query refuses this.</summary>
    public BodyHandle AttachedTo { get; set; }
    /// <summary>Unless 0, a speed in place of the skill's.</summary>
    public float Speed { get; set; }
    private readonly uint reserved0, reserved1, reserved2;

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

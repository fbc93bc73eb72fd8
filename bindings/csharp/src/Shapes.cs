namespace Hitmask;

/// <summary>
/// A part of a shape, in a frame whose +x is the cast's facing. Its properties mean what the keys of a skill file
/// do. Those that its kind does not take must be 0.
/// </summary>
[StructLayout(LayoutKind.Sequential)]
public record struct ShapePart
{
    /// <summary>Its kind.</summary>
    public ShapeKind Kind { get; set; }
    /// <summary>How many of the call's corners are its own; the parts take theirs in turn.</summary>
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
    /// <summary>Turns it about its own origin.</summary>
    public float TurnDeg { get; set; }
    /// <summary>Then moves it along the facing.</summary>
    public float OffsetForward { get; set; }
    /// <summary>And to the side of +y.</summary>
    public float OffsetSide { get; set; }
    private readonly uint reserved0, reserved1;
}

/// <summary>
/// Whom a shape hits. The default is everyone in sight but the caster, in any order. Filters on layers come with each
/// cast; for chains and hits from behind, write the skill as text.
/// </summary>
[StructLayout(LayoutKind.Sequential)]
public record struct Targeting
{
    private ulong wallLayers;
    /// <summary>A wall that has layers blocks only with one of these.</summary>
    public ulong? WallLayers
    {
        readonly get => given.Read(Given.WallLayers, wallLayers);
        set => wallLayers = given.Write(Given.WallLayers, value);
    }
    private Given given;
    /// <summary>Its switches.</summary>
    public TargetingRules Rules { get; set; }
    private uint maxTargets;
    /// <summary>The most hits of one cast.</summary>
    public uint? MaxTargets
    {
        readonly get => given.Read(Given.MaxTargets, maxTargets);
        set => maxTargets = given.Write(Given.MaxTargets, value);
    }
    /// <summary>The order of hits.</summary>
    public Order Order { get; set; }
    /// <summary>The value, from 0 to 3, that the lowest and the highest go by.</summary>
    public int OrderBy { get; set; }
    /// <summary>Bit k is the kind of group k. Unless 0, a body shares one of these with the caster.</summary>
    public uint SameGroup { get; set; }
    /// <summary>A body shares none of these kinds with the caster.</summary>
    public uint OtherGroup { get; set; }
    private float above;
    /// <summary>A body's feet are at most this far above the cast.</summary>
    public float? Above
    {
        readonly get => given.Read(Given.Above, above);
        set => above = given.Write(Given.Above, value);
    }
    private float below;
    /// <summary>A body's top is at most this far below the cast.</summary>
    public float? Below
    {
        readonly get => given.Read(Given.Below, below);
        set => below = given.Write(Given.Below, value);
    }
    private float eyeHeight;
    /// <summary>How far above the cast its lines of sight start; by default the caster's height.</summary>
    public float? EyeHeight
    {
        readonly get => given.Read(Given.EyeHeight, eyeHeight);
        set => eyeHeight = given.Write(Given.EyeHeight, value);
    }
}

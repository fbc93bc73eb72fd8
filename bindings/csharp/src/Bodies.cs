namespace Hitmask;

/// <summary>A disc that skills can hit.</summary>
[StructLayout(LayoutKind.Sequential)]
public record struct Body
{
    /// <summary>Your name for it. It comes back with every hit, and breaks ties, so keep it unique.</summary>
    public ulong Id { get; set; }
    /// <summary>The bits that filters look at.</summary>
    public ulong Layers { get; set; }
    /// <summary>Its centre.</summary>
    public Vector2 Position { get; set; }
    /// <summary>0 is a point.</summary>
    public float Radius { get; set; }
    /// <summary>Where its feet are over the plane.</summary>
    public float Elevation { get; set; }
    /// <summary>How far it reaches up from there.</summary>
    public float Height { get; set; }
    /// <summary>Where it faces, from the first axis toward the second.</summary>
    public float FacingDeg { get; set; }
    /// <summary>Its group of the kind 0, such as its party; 0 is none.</summary>
    public uint Group0 { get; set; }
    /// <summary>Its group of the kind 1; 0 is none.</summary>
    public uint Group1 { get; set; }
    /// <summary>Its group of the kind 2; 0 is none.</summary>
    public uint Group2 { get; set; }
    /// <summary>Its group of the kind 3; 0 is none.</summary>
    public uint Group3 { get; set; }
    /// <summary>Its value 0, to order hits by, such as its health.</summary>
    public float Value0 { get; set; }
    /// <summary>Its value 1, to order hits by.</summary>
    public float Value1 { get; set; }
    /// <summary>Its value 2, to order hits by.</summary>
    public float Value2 { get; set; }
    /// <summary>Its value 3, to order hits by.</summary>
    public float Value3 { get; set; }
    private readonly uint reserved0, reserved1;
}

/// <summary>A further disc of a body, in the body's own frame.</summary>
[StructLayout(LayoutKind.Sequential)]
public record struct BodyPart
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
public readonly record struct Hit
{
    /// <summary>Its handle.</summary>
    public BodyHandle Body { get; }
    /// <summary>Its id.</summary>
    public ulong Id { get; }
}

/// <summary>A body in one zone. The default is nobody. Handles differ from run to run, so store ids.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct BodyHandle
{
    private const ulong SlotMask = 0xFF_FFFF;

    /// <summary>Its bits, which are never 0 for a body.</summary>
    public ulong Value { get; }
    /// <summary>Its bit in a mask. Slots count from 0 and are used again, so they can index your arrays.</summary>
    public int Slot => (int)(Value & SlotMask);
}

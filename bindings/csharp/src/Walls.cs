namespace Hitmask;

/// <summary>A wall of a map, or a door: a segment that blocks from both sides.</summary>
[StructLayout(LayoutKind.Sequential)]
public record struct Wall
{
    /// <summary>Your name for it, which several may share.</summary>
    public ulong Id { get; set; }
    /// <summary>What <c>wall_layers</c> looks at. They have nothing to do with the layers of bodies.</summary>
    public ulong Layers { get; set; }
    /// <summary>One end.</summary>
    public Vector2 Start { get; set; }
    /// <summary>The other end.</summary>
    public Vector2 End { get; set; }
    private float bottom;
    /// <summary>It blocks only from this elevation up.</summary>
    public float? Bottom
    {
        readonly get => given.Read(Given.Bottom, bottom);
        set => bottom = given.Write(Given.Bottom, value);
    }
    private float top;
    /// <summary>It blocks only up to this elevation.</summary>
    public float? Top
    {
        readonly get => given.Read(Given.Top, top);
        set => top = given.Write(Given.Top, value);
    }
    private Given given;
    private readonly uint reserved;
}

/// <summary>A straight line to hold against the walls.</summary>
[StructLayout(LayoutKind.Sequential)]
public record struct Line
{
    private ulong wallLayers;
    /// <summary>A wall that has layers counts only with one of these.</summary>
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
    /// <summary>That of its end.</summary>
    public float EndElevation { get; set; }
    private Given given;
    private readonly uint reserved;
}

/// <summary>Where a line first meets a wall; all 0 if it meets none.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct WallHit
{
    /// <summary>The wall's id: the lowest of those met at that point.</summary>
    public ulong Wall { get; }
    /// <summary>From the line's start.</summary>
    public double Distance { get; }
    /// <summary>A point just before the wall, strictly on the near side, where a body can be put.</summary>
    public Vector2 Position { get; }
    private readonly uint isMet;
    /// <summary>Whether there is such a wall.</summary>
    public bool IsMet => isMet != 0;
    /// <summary>The line's elevation at <see cref="Position"/>.</summary>
    public float Elevation { get; }
}

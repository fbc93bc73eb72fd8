namespace Hitmask;

/// <summary>A point in space.</summary>
/// <param name="Position">In the plane.</param>
/// <param name="Elevation">Above the plane.</param>
[StructLayout(LayoutKind.Sequential)]
public record struct Point3(Vector2 Position, float Elevation);

/// <summary>The ground at a point; all 0 if there is none.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct Ground
{
    /// <summary>The triangle's id: the lowest of those at that elevation.</summary>
    public ulong Triangle { get; }
    /// <summary>The triangle's elevation at the point.</summary>
    public float Elevation { get; }
    private readonly uint isFound;
    /// <summary>Whether there is ground.</summary>
    public bool IsFound => isFound != 0;
}

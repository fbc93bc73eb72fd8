namespace Hitmask;

/// <summary>Which optional fields of a row are given. Users see nullable properties.</summary>
[Flags]
internal enum Given
{
    None = 0,
    AnyOf = 1,
    MaxTargets = 2,
    Direction = 4,
    Aim = 8,
    AimElevation = 16,
    Range = 32,
    Above = 64,
    Below = 128,
    WallLayers = 256,
    Bottom = 512,
    Top = 1024,
    Elevation = 2048,
    FacingDeg = 4096,
    Seed = 8192,
    TimeNs = 16384,
    SeenAtNs = 32768,
    Scale = 65536,
    Speed = 131072,
    EyeHeight = 262144,
}

internal static class GivenExtensions
{
    internal static T? Read<T>(this Given given, Given flag, T field) where T : struct =>
        (given & flag) != 0 ? field : null;

    /// <summary>Sets or clears the flag, and returns what the field must hold.</summary>
    internal static T Write<T>(ref this Given given, Given flag, T? value) where T : struct
    {
        given = value.HasValue ? given | flag : given & ~flag;
        return value.GetValueOrDefault();
    }
}

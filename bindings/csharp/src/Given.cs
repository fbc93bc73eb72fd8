namespace Hitmask;

/// <summary>Turns optional fields and their flags into nullable properties.</summary>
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

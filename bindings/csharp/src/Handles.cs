namespace Hitmask;

/// <summary>A body in one zone. The default is nobody. Handles differ from run to run, so store ids.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct BodyHandle
{
    /// <summary>Its bits, which are never 0 for a body.</summary>
    public ulong Value { get; }
    /// <summary>Its bit in a mask. Slots count from 0 and are used again, so they can index your arrays.</summary>
    public int Slot => (int)(Value & (ulong)Interface.SlotMask);
}

/// <summary>A cast that was started in one zone. The default is none.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct CastHandle
{
    /// <summary>Its bits, which are never 0 for a cast.</summary>
    public ulong Value { get; }
}

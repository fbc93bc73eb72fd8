// What the generated structs have beyond their fields.
namespace Hitmask;

public readonly partial record struct CastEvent
{
    /// <summary>Why the cast ended, for an end.</summary>
    public Ending? Ending => Kind == EventKind.End ? (Ending)reason : null;
    /// <summary>Why the body is no longer inside, for an exit.</summary>
    public ExitReason? ExitReason => Kind == EventKind.Exit ? (ExitReason)reason : null;
    /// <summary>Why the body was missed, for a miss.</summary>
    public Reason? Reason => Kind == EventKind.Miss ? (Reason)reason : null;
}

public readonly partial record struct Verdict
{
    /// <summary>A few words for a log, such as "outside by 0.25".</summary>
    public override string ToString()
    {
        ReadOnlySpan<ulong> text = stackalloc[] { text0, text1, text2, text3, text4, text5 };
        return System.Text.Encoding.UTF8.GetString(MemoryMarshal.AsBytes(text)).TrimEnd('\0');
    }
}

public readonly partial record struct ZoneInfo
{
    /// <summary>When a cast next has something to do. While nothing changes, earlier ticks can be left out.</summary>
    public ulong? NextDueNs => nextDueNs == ulong.MaxValue ? null : nextDueNs;
}

public partial record struct Cast
{
    /// <summary>A cast that is passed alone has all of the call's extras, unless it names some.</summary>
    internal readonly Cast Alone(ReadOnlySpan<Extra> extras) =>
        ExtraCount == 0 ? this with { ExtraCount = (uint)extras.Length } : this;
}

public readonly partial record struct Extra
{
    private Extra(ExtraKind kind, int index, ulong value) => (this.kind, this.index, this.value) = (kind, index, value);

    /// <summary>Leaves out a body, which may be gone.</summary>
    public static Extra Except(BodyHandle body) => new(ExtraKind.Except, 0, body.Value);

    /// <summary>A group in place of the caster's. With several of one kind, sharing any of them counts.</summary>
    public static Extra Group(int kind, uint group) => new(ExtraKind.Group, kind, group);
}

public partial record struct Point3
{
    /// <summary>The point at this elevation over a position.</summary>
    public Point3(Vector2 position, float elevation) => (Position, Elevation) = (position, elevation);
}

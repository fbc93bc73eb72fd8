namespace Hitmask;

/// <summary>Something that happened to a cast. What its kind has no use for is 0.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct CastEvent
{
    /// <summary>What happened.</summary>
    public EventKind Kind { get; }
    /// <summary>The cast's skill.</summary>
    public SkillId Skill { get; }
    /// <summary>The cast's tag.</summary>
    public ulong Tag { get; }
    /// <summary>When it happened, which is seldom the time of the tick.</summary>
    public ulong TimeNs { get; }
    /// <summary>The body of a hit, an exit or a miss.</summary>
    public BodyHandle Body { get; }
    /// <summary>That body's id.</summary>
    public ulong Id { get; }
    /// <summary>The caster, which may be gone.</summary>
    public BodyHandle Caster { get; }
    /// <summary>The cast.</summary>
    public CastHandle Cast { get; }
    /// <summary>
    /// The cast that you started. It differs for further copies, and for skills that others have started.
    /// </summary>
    public CastHandle Root { get; }
    /// <summary>How far the cast was really rewound.</summary>
    public ulong RewindNs { get; }
    /// <summary>The id of the wall that was met, or that hid the body of a miss.</summary>
    public ulong Wall { get; }
    /// <summary>From the cast's position to the body of a hit or an exit, or to the wall.</summary>
    public double Distance { get; }
    /// <summary>Where the shape's origin was. At a wall, that is just before it.</summary>
    public Vector2 Position { get; }
    /// <summary>The body's centre at the contact.</summary>
    public Vector2 At { get; }
    /// <summary>Where a hit comes from. A knock-back goes from there through <see cref="At"/>.</summary>
    public Vector2 From { get; }
    /// <summary>Which of the cast's copies it is, from 0.</summary>
    public uint Copy { get; }
    /// <summary>Which jump of a chain a hit is, from 1.</summary>
    public uint Hop { get; }
    private readonly int reason;
    /// <summary>Why the cast ended, for an end.</summary>
    public Ending? Ending => Kind == EventKind.End ? (Ending)reason : null;
    /// <summary>Why the body is no longer inside, for an exit.</summary>
    public ExitReason? ExitReason => Kind == EventKind.Exit ? (ExitReason)reason : null;
    /// <summary>Why the body was missed, for a miss.</summary>
    public Reason? Reason => Kind == EventKind.Miss ? (Reason)reason : null;
    /// <summary>Of a miss, as its reason says.</summary>
    public float By { get; }
    private readonly uint isGone;
    /// <summary>Whether the body of an exit was removed, and so has no <see cref="At"/>.</summary>
    public bool IsGone => isGone != 0;
    private readonly uint hasCasterId;
    private readonly ulong casterId;
    /// <summary>The caster's id, which outlives its handle. Null without one, or if that was gone long before.</summary>
    public ulong? CasterId => hasCasterId != 0 ? casterId : null;
}

/// <summary>An area that holds a body.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct Holder
{
    /// <summary>The cast.</summary>
    public CastHandle Cast { get; }
    /// <summary>Its tag.</summary>
    public ulong Tag { get; }
    /// <summary>Its caster, which may be gone.</summary>
    public BodyHandle Caster { get; }
    private readonly ulong casterId;
    private readonly uint hasCasterId;
    /// <summary>As in an event.</summary>
    public ulong? CasterId => hasCasterId != 0 ? casterId : null;
    /// <summary>Its skill.</summary>
    public SkillId Skill { get; }
    private readonly uint reserved0, reserved1;
}

/// <summary>A cast under way, as of the last tick.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct Flight
{
    /// <summary>Its handle.</summary>
    public CastHandle Cast { get; }
    /// <summary>As in an event.</summary>
    public CastHandle Root { get; }
    /// <summary>Its tag.</summary>
    public ulong Tag { get; }
    /// <summary>Its caster, which may be gone.</summary>
    public BodyHandle Caster { get; }
    /// <summary>Its target, which may be gone.</summary>
    public BodyHandle Target { get; }
    /// <summary>When its wind-up ends.</summary>
    public ulong LaunchNs { get; }
    /// <summary>Its skill.</summary>
    public SkillId Skill { get; }
    /// <summary>As in an event.</summary>
    public uint Copy { get; }
    /// <summary>The shape's origin.</summary>
    public Vector2 Position { get; }
    /// <summary>The shape's elevation.</summary>
    public float Elevation { get; }
    /// <summary>The shape's facing, a unit vector.</summary>
    public Vector2 Direction { get; }
    /// <summary>What the shape's size is multiplied by.</summary>
    public float Scale { get; }
    /// <summary>How long a shape is that reaches for an aim point; otherwise 0.</summary>
    public float AimDistance { get; }
    private readonly float radius;
    private readonly uint hasRadius;
    /// <summary>That of a widening circle or of a front.</summary>
    public float? Radius => hasRadius != 0 ? radius : null;
    private readonly uint isLaunched;
    /// <summary>Whether its wind-up is over.</summary>
    public bool IsLaunched => isLaunched != 0;
    private readonly uint reserved0, reserved1, reserved2, reserved3;
}

/// <summary>Why a body was hit or missed.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct Verdict
{
    /// <summary>The first reason that holds.</summary>
    public Reason Reason { get; }
    /// <summary>As the reason says, or else 0.</summary>
    public float By { get; }
    /// <summary>The id of the wall that hides it, or else 0.</summary>
    public ulong Wall { get; }
    private readonly ulong text0, text1, text2, text3, text4, text5;

    /// <summary>A few words for a log, such as "outside by 0.25".</summary>
    public override string ToString()
    {
        ReadOnlySpan<ulong> text = stackalloc[] { text0, text1, text2, text3, text4, text5 };
        return System.Text.Encoding.UTF8.GetString(MemoryMarshal.AsBytes(text)).TrimEnd('\0');
    }
}

/// <summary>How a zone stands.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct ZoneInfo
{
    /// <summary>The time of its last tick, or 0.</summary>
    public ulong LastTickNs { get; }
    private readonly ulong nextDueNs;
    /// <summary>When a cast next has something to do. While nothing changes, earlier ticks can be left out.</summary>
    public ulong? NextDueNs => nextDueNs == ulong.MaxValue ? null : nextDueNs;
    /// <summary>How much of the past it keeps.</summary>
    public ulong HistoryNs { get; }
    /// <summary>How far back a cast can go just now.</summary>
    public ulong MaxRewindNs { get; }
    /// <summary>How many bodies it has.</summary>
    public int Bodies { get; }
    /// <summary>How many casts have yet to report their end.</summary>
    public int Casts { get; }
    private readonly uint reserved0, reserved1, reserved2, reserved3, reserved4, reserved5;
}

/// <summary>A row of a batch that was skipped.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct BadRow
{
    /// <summary>Its place, from 0.</summary>
    public int Index { get; }
    /// <summary>Why.</summary>
    public Status Status { get; }
}

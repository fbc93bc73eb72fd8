using static Hitmask.Native;

namespace Hitmask;

/// <summary>
/// Bodies, doors, history and casts in flight. Many threads may read it at once, or one may change it; a call that
/// breaks this is refused as <see cref="Status.Busy"/>. Times are nanoseconds of your own clock.
/// </summary>
public sealed unsafe partial class Zone : IDisposable
{
    private readonly ZoneObject native;

    /// <summary>Makes an empty zone that casts these skills, and those that are loaded into them later.</summary>
    public Zone(Skills skills) => hitmask_zone_new(Required(skills, nameof(skills)).Live, out native).Check();

    private Zone(ZoneObject native) => this.native = native;

    private ZoneObject Live => native.Live<ZoneObject>();

    /// <summary>
    /// Makes a zone from a snapshot. It gives the events that the saved one would have. All handles are new: find them
    /// with <see cref="ListBodies"/> and <see cref="ListFlights"/>. With <paramref name="nowNs"/>, all times are
    /// shifted so that the last tick was then.
    /// </summary>
    public static Zone Restore(
        Skills skills, ReadOnlySpan<byte> snapshot, WallMap? map = null, RestoreOptions options = RestoreOptions.None,
        ulong? nowNs = null)
    {
        if (nowNs.HasValue) options |= RestoreOptions.NewClock;
        fixed (byte* first = snapshot)
        {
            hitmask_zone_restore(
                Required(skills, nameof(skills)).Live, map?.Live ?? MapObject.None, first, snapshot.Count(),
                (uint)options, nowNs ?? 0, out ZoneObject native).Check();
            return new Zone(native);
        }
    }

    /// <summary>Its whole state. Skills and the map are named, not copied.</summary>
    public byte[] Save()
    {
        using ResultsObject scratch = ResultsObject.Create();
        hitmask_zone_save(Live, scratch, out byte* bytes, out nuint count).Check();
        return Spans.Of(bytes, count).ToArray();
    }

    /// <summary>
    /// Makes it a copy of another zone: its bodies, casts, clock, map and skills. The source's handles hold in the copy,
    /// and the same calls then give the same handles. A zone that records goes on doing so.
    /// </summary>
    public void CopyFrom(Zone source) => hitmask_zone_copy(Live, Required(source, nameof(source)).Live).Check();

    /// <summary>Keeps at least so much of its life from now on, or with 0 none, as at first.</summary>
    public void Record(ulong lengthNs) => hitmask_zone_record(Live, lengthNs).Check();

    /// <summary>Copies what it has recorded. This encodes nothing, so a tick can afford it.</summary>
    public Recording GetRecording()
    {
        hitmask_zone_recording(Live, out RecordingObject recording).Check();
        return new Recording(recording);
    }

    /// <summary><see cref="GetRecording"/> and <see cref="Recording.ToBytes"/> in one call.</summary>
    public byte[] GetRecordingBytes()
    {
        using Recording recording = GetRecording();
        return recording.ToBytes();
    }

    /// <summary>Its size, and its work in the last tick.</summary>
    public Counters GetCounters()
    {
        Counters counters;
        hitmask_zone_counters(Live, &counters).Check();
        return counters;
    }

    /// <summary>How it stands.</summary>
    public ZoneInfo GetInfo()
    {
        ZoneInfo info;
        hitmask_zone_info(Live, &info).Check();
        return info;
    }

    /// <summary>Keeps so much of the past for rewound casts, from the next tick on: up to an hour.</summary>
    public void KeepHistory(ulong lengthNs) => hitmask_zone_keep_history(Live, lengthNs).Check();

    /// <summary>Frees it, once the calls that are running have returned.</summary>
    public void Dispose() => native.Dispose();

    private static T Required<T>(T? argument, string name) where T : class =>
        argument ?? throw new ArgumentNullException(name);
}

namespace Hitmask;

/// <summary>The runtime counts the calls that use one, and frees it only after the last has returned.</summary>
internal abstract class NativeObject(string owner) : SafeHandle(IntPtr.Zero, ownsHandle: true)
{
    private volatile bool isDisposed;

    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <summary>The runtime alone would let new calls in for as long as any other is running.</summary>
    internal T Live<T>() where T : NativeObject => isDisposed ? throw new ObjectDisposedException(owner) : (T)this;

    protected override void Dispose(bool disposing)
    {
        isDisposed = true;
        base.Dispose(disposing);
    }
}

internal sealed class SkillsObject() : NativeObject(nameof(Skills))
{
    protected override bool ReleaseHandle() => Native.hitmask_skills_free(handle) == Status.Ok;
}

internal sealed class MapObject() : NativeObject(nameof(WallMap))
{
    internal static readonly MapObject None = new();

    protected override bool ReleaseHandle() => Native.hitmask_map_free(handle) == Status.Ok;
}

internal sealed class ZoneObject() : NativeObject(nameof(Zone))
{
    protected override bool ReleaseHandle() => Native.hitmask_zone_free(handle) == Status.Ok;
}

internal sealed class RecordingObject() : NativeObject(nameof(Recording))
{
    protected override bool ReleaseHandle() => Native.hitmask_recording_free(handle) == Status.Ok;
}

/// <summary>
/// Where the library writes answers. They are copied out at once, so that no span of the user's can dangle.
/// </summary>
internal sealed class ResultsObject() : NativeObject(nameof(ResultsObject))
{
    [ThreadStatic]
    private static ResultsObject? idle;
    private ResultsObject? next;

    /// <summary>Lends the thread's own. A judge that calls another zone meanwhile gets a second one.</summary>
    internal static Loan Borrow()
    {
        ResultsObject scratch = idle ??= Create();
        idle = scratch.next;
        return new Loan(scratch);
    }

    /// <summary>A new one, for large answers whose memory the thread should not keep.</summary>
    internal static ResultsObject Create()
    {
        Native.hitmask_results_new(out ResultsObject scratch).Check();
        return scratch;
    }

    protected override bool ReleaseHandle() => Native.hitmask_results_free(handle) == Status.Ok;

    internal readonly ref struct Loan(ResultsObject scratch)
    {
        internal ResultsObject Object => scratch;

        internal void Dispose() => (scratch.next, idle) = (idle, scratch);
    }
}

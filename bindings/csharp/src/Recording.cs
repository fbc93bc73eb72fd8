using static Hitmask.Native;

namespace Hitmask;

/// <summary>A copy of what a zone has recorded. It never changes, so any thread may use it at any time.</summary>
public sealed unsafe class Recording : IDisposable
{
    private readonly RecordingObject native;

    internal Recording(RecordingObject native) => this.native = native;

    /// <summary>The file that <c>hitmask run --recording</c> reads. This takes about as long as <see cref="Zone.Save"/>.</summary>
    public byte[] ToBytes()
    {
        using ResultsObject scratch = ResultsObject.Create();
        hitmask_recording_bytes(native.Live<RecordingObject>(), scratch, out byte* bytes, out nuint count).Check();
        return Spans.Of(bytes, count).ToArray();
    }

    /// <summary>Frees the copy.</summary>
    public void Dispose() => native.Dispose();
}

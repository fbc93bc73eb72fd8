namespace Hitmask;

/// <summary>
/// Holds answers of unknown length. Keep one for each thread, and a steady tick makes no garbage. An answer stays
/// until the next of its kind in the same object, so you may query while you read a tick's events.
/// </summary>
public sealed class Results
{
    internal readonly Rows<Hit> HitRows = new();
    internal readonly Rows<uint> Offsets = new();
    internal readonly Rows<CastEvent> EventRows = new();
    internal readonly Rows<ulong> MaskWords = new();
    internal readonly Rows<Hit> Bodies = new();
    internal readonly Rows<Flight> Flights = new();
    internal readonly Rows<Hit> Inside = new();
    internal readonly Rows<Holder> HolderRows = new();
    internal readonly Rows<uint> HolderOffsets = new();

    /// <summary>The hits of the last query, cast after cast.</summary>
    public ReadOnlySpan<Hit> Hits => HitRows.Span;

    /// <summary>The events of the last tick.</summary>
    public ReadOnlySpan<CastEvent> Events => EventRows.Span;

    /// <summary>The hits of the cast at this place in the last query. A bad row has none.</summary>
    public ReadOnlySpan<Hit> HitsOf(int cast)
    {
        ReadOnlySpan<uint> offsets = Offsets.Span;
        if (cast < 0 || cast >= offsets.Length - 1) throw new ArgumentOutOfRangeException(nameof(cast));
        return Hits[(int)offsets[cast]..(int)offsets[cast + 1]];
    }

    /// <summary>The areas that hold the body at this place in the last <c>AreasHolding</c>. A bad row has none.</summary>
    public ReadOnlySpan<Holder> HoldersOf(int body)
    {
        ReadOnlySpan<uint> offsets = HolderOffsets.Span;
        if (body < 0 || body >= offsets.Length - 1) throw new ArgumentOutOfRangeException(nameof(body));
        return HolderRows.Span[(int)offsets[body]..(int)offsets[body + 1]];
    }
}

/// <summary>An array that is filled again and again, and only grows.</summary>
internal sealed class Rows<T> where T : unmanaged
{
    private T[] array = [];
    private int count;

    internal ReadOnlySpan<T> Span => array.AsSpan(0, count);

    internal unsafe ReadOnlySpan<T> Fill(T* first, nuint length)
    {
        ReadOnlySpan<T> rows = Spans.Of(first, length);
        if (rows.Length > array.Length) array = new T[Math.Max(rows.Length, 2 * array.Length)];
        rows.CopyTo(array);
        count = rows.Length;
        return Span;
    }
}

namespace Hitmask;

/// <summary>
/// Holds answers of unknown length. A span stays as it is until the next <see cref="Zone.Tick"/> with this object, or
/// <see cref="Clear"/>, so you may query while you read other answers. Keep one for each thread, and a steady tick
/// makes no garbage.
/// </summary>
public sealed class Results
{
    internal readonly Arena<Hit> HitRows = new(), Bodies = new();
    internal readonly Arena<CastEvent> EventRows = new();
    internal readonly Arena<ulong> MaskWords = new();
    internal readonly Arena<Flight> Flights = new();
    internal readonly Arena<Holder> HolderRows = new();
    internal readonly Batch<Hit> HitBatch = new();
    internal readonly Batch<Holder> HolderBatch = new();
    internal ArraySegment<Hit> LastHits;

    /// <summary>The hits of the last query, cast after cast.</summary>
    public ReadOnlySpan<Hit> Hits => LastHits;

    /// <summary>The events of the last tick.</summary>
    public ReadOnlySpan<CastEvent> Events => EventRows.Last;

    /// <summary>The hits of the cast at this place in the last query of many. A bad row has none.</summary>
    public ReadOnlySpan<Hit> HitsOf(int cast) => HitBatch.RowsOf(cast, nameof(cast));

    /// <summary>The areas that hold the body at this place in the last <c>AreasHolding</c> of many.</summary>
    public ReadOnlySpan<Holder> HoldersOf(int body) => HolderBatch.RowsOf(body, nameof(body));

    /// <summary>
    /// Lets later answers overwrite all that it has given, as a tick does. On a thread that only queries, call it
    /// once a tick to make no garbage.
    /// </summary>
    public void Clear()
    {
        HitRows.Rewind();
        Bodies.Rewind();
        EventRows.Rewind();
        MaskWords.Rewind();
        Flights.Rewind();
        HolderRows.Rewind();
        HitBatch.Rows.Rewind();
        HolderBatch.Rows.Rewind();
    }
}

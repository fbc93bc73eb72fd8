namespace Hitmask;

/// <summary>Answers of one kind, one after the other. A full array is left to the spans that point into it.</summary>
internal sealed class Arena<T> where T : unmanaged
{
    private const int SmallRows = 256;
    private T[] array = [];
    private int used;
    private bool hasGrown;

    internal ArraySegment<T> Last { get; private set; }

    internal void Rewind() => (used, hasGrown) = (0, false);

    internal unsafe ReadOnlySpan<T> Add(T* first, nuint count)
    {
        ReadOnlySpan<T> rows = Spans.Of(first, count);
        if (rows.Length > array.Length - used)
        {
            // Doubling once between rewinds soon fits a whole tick, and takes no more memory if none ever comes.
            bool grows = !hasGrown || array.Length < SmallRows;
            array = new T[Math.Max(rows.Length, grows ? 2 * array.Length : array.Length)];
            (used, hasGrown) = (0, true);
        }
        Last = new(array, used, rows.Length);
        rows.CopyTo(Last);
        used += rows.Length;
        return Last;
    }
}

namespace Hitmask;

/// <summary>The answers to the last call for many. They have an arena of their own, so single calls leave them alone.</summary>
internal sealed class Batch<T> where T : unmanaged
{
    private readonly Arena<uint> offsets = new();

    internal Arena<T> Rows { get; } = new();

    /// <summary>A call that was refused as a whole has no offsets.</summary>
    internal unsafe void Add(T* rows, uint* starts, int count)
    {
        offsets.Rewind();
        offsets.Add(starts, starts == null ? 0 : (nuint)count + 1);
        Rows.Add(rows, starts == null ? 0 : starts[count]);
    }

    internal ReadOnlySpan<T> RowsOf(int index, string name)
    {
        ReadOnlySpan<uint> starts = offsets.Last;
        if (index < 0 || index >= starts.Length - 1) throw new ArgumentOutOfRangeException(name);
        return Rows.Last.AsSpan()[(int)starts[index]..(int)starts[index + 1]];
    }
}

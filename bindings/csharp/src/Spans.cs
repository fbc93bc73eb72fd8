namespace Hitmask;

internal static unsafe class Spans
{
    internal static ReadOnlySpan<T> Of<T>(T* rows, nuint count) where T : unmanaged => new(rows, checked((int)count));

    internal static nuint Count<T>(this ReadOnlySpan<T> rows) => (nuint)rows.Length;
}

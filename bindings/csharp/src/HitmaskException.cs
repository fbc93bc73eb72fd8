using System.Collections.Generic;

namespace Hitmask;

/// <summary>A refused call. It has changed nothing, but after <see cref="Status.BadRows"/> all other rows are done.</summary>
public sealed class HitmaskException : Exception
{
    internal HitmaskException(Status status, string message, BadRow[] badRows) : base(message) =>
        (Status, BadRows) = (status, badRows);

    /// <summary>Why it was refused.</summary>
    public Status Status { get; }

    /// <summary>The rows that a batch skipped, in order. The message is about the first.</summary>
    public IReadOnlyList<BadRow> BadRows { get; }
}

internal static unsafe class Refusals
{
    internal static string Message => Marshal.PtrToStringUTF8(Native.hitmask_message());

    internal static void Check(this Status status)
    {
        if (status != Status.Ok) throw Last(status);
    }

    /// <summary>For a batch of one row, whose own status is what the user wants to know.</summary>
    internal static void CheckOne(this Status status)
    {
        if (status == Status.Ok) return;
        HitmaskException refusal = Last(status);
        string message = refusal.Message.Replace("row 0 was skipped: ", "", StringComparison.Ordinal);
        throw status == Status.BadRows ? new(refusal.BadRows[0].Status, message, []) : refusal;
    }

    /// <summary>The library cannot see how long the span is that it writes to.</summary>
    internal static void NeedRoom(int room, int rows, string name)
    {
        if (room < rows) throw new ArgumentException($"The span has room for {room} of {rows} answers.", name);
    }

    private static HitmaskException Last(Status status)
    {
        string message = Message;
        _ = Native.hitmask_bad_rows(out BadRow* rows, out nuint count);
        return new(status, message, Spans.Of(rows, count).ToArray());
    }
}

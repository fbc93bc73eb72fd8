namespace Hitmask.Tests;

internal static class Expect
{
    internal static void Equal<T>(T expected, T found, string what = "the value")
    {
        if (!EqualityComparer<T>.Default.Equals(expected, found))
            throw new InvalidOperationException($"{what} differs: expected {expected}, found {found}");
    }

    internal static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"expected {typeof(T).Name}");
    }

    internal static HitmaskException Refused(Status status, Action action)
    {
        var refusal = Throws<HitmaskException>(action);
        Equal(status, refusal.Status, refusal.Message);
        return refusal;
    }

    internal static string Ids(ReadOnlySpan<Hit> hits) => string.Join(' ', hits.ToArray().Select(hit => hit.Id));
}

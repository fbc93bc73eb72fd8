using System.Runtime.ExceptionServices;

namespace Hitmask;

/// <summary>
/// Has a say on each hit that is about to happen. Of its own zone, it can only get bodies. The event lacks its position,
/// distance and rewind. If it throws, that hit and the tick's later ones happen, and the tick then throws the exception.
/// </summary>
public delegate Answer Judge(in CastEvent hit);

[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
internal unsafe delegate Answer NativeJudge(IntPtr context, CastEvent* hit);

/// <summary>Makes a judge the thread's own for one tick. Ticks nest when a judge ticks another zone.</summary>
internal readonly unsafe ref struct Judging
{
    internal static readonly NativeJudge Callback = Ask;

    [ThreadStatic]
    private static (Judge? Judge, ExceptionDispatchInfo? Thrown) current;
    private readonly (Judge?, ExceptionDispatchInfo?) outer;

    internal Judging(Judge? judge) => (outer, current) = (current, (judge, null));

    internal static void Rethrow() => current.Thrown?.Throw();

    internal void Dispose() => current = outer;

    [MonoPInvokeCallback(typeof(NativeJudge))]
    private static Answer Ask(IntPtr context, CastEvent* hit)
    {
        try
        {
            return current.Thrown is null ? current.Judge!(in *hit) : Answer.Hit;
        }
#pragma warning disable CA1031 // No exception may unwind through the library.
        catch (Exception exception)
#pragma warning restore CA1031
        {
            current.Thrown = ExceptionDispatchInfo.Capture(exception);
            return Answer.Hit;
        }
    }
}

/// <summary>Unity's ahead-of-time compilers know a callback by an attribute of this name.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
{
    public Type Type { get; } = type;
}

using System.IO;
using System.Reflection;

namespace Hitmask.Tests;

internal static class Program
{
    private static int Main(string[] arguments)
    {
        try
        {
            switch (arguments)
            {
                case ["test"]: return RunTests();
                case ["replay", string script]: Replay.Run(File.ReadLines(script)); return 0;
                case ["time", string ticks]: Ticks.Time(File.ReadAllBytes(ticks)); return 0;
                default: throw new ArgumentException("usage: Tests test | replay SCRIPT | time TICKS");
            }
        }
        catch (Exception failure)
        {
            Console.Error.WriteLine(failure);
            return 1;
        }
    }

    /// <summary>A test is a public method of one of these classes. Each gets a new object.</summary>
    private static int RunTests()
    {
        Type[] classes =
        [
            typeof(CallTests),
            typeof(DefaultsTests),
            typeof(FloorTests),
            typeof(KeepingTests),
            typeof(LiveZoneTests),
            typeof(SafetyTests),
            typeof(ViewTests),
        ];
        const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;
        var tests = classes.SelectMany(type => type.GetMethods(Own)).ToList();
        int failed = 0;
        foreach (MethodInfo test in tests)
        {
            object? owner = Activator.CreateInstance(test.DeclaringType!);
            using var disposable = owner as IDisposable;
            try
            {
                test.Invoke(owner, null);
            }
            catch (TargetInvocationException failure)
            {
                Console.Error.WriteLine($"{test.Name}: {failure.InnerException}");
                failed++;
            }
        }
        Console.WriteLine($"{tests.Count - failed} of {tests.Count} tests passed");
        return failed == 0 ? 0 : 1;
    }
}

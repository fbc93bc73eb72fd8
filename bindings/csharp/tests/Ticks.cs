using System.Diagnostics;
using System.Text;

namespace Hitmask.Tests;

/// <summary>The benchmark: plays a file of ticks in three ways, checks their hits, and prints the median times.</summary>
internal sealed partial class Ticks : IDisposable
{
    private const int Rounds = 3;
    private readonly Skills skills = new();
    private readonly Zone zone;
    private readonly Results results = new();
    private readonly BodyHandle[] handles, column;
    private readonly Cast[] casts;
    private readonly CastHandle[] started;
    private readonly ulong tickNs;
    private ulong now;
    private Judge? judge;
    private (int Count, int SumOfIds) found;

    private Ticks(ref ReadOnlySpan<byte> file)
    {
        Equal("HMTICKS2", Encoding.UTF8.GetString(Take<byte>(ref file, 8)), "the file's head");
        var head = Take<int>(ref file, 4);
        skills.Load(Encoding.UTF8.GetString(Take<byte>(ref file, head[0])));
        (zone, tickNs) = (new Zone(skills), (ulong)head[3] * 1_000_000);
        (handles, column) = (new BodyHandle[head[1]], new BodyHandle[head[1]]);
        (casts, started) = (new Cast[2 * head[1]], new CastHandle[2 * head[1]]);
        zone.Insert(Take<Body>(ref file, head[1]), handles);
        zone.Tick(0, results);
    }

    public void Dispose()
    {
        zone.Dispose();
        skills.Dispose();
    }

    internal static void Time(byte[] file)
    {
        foreach (string way in new[] { "bulk", "natural", "judged" })
        {
            List<long> times = [];
            for (int round = 0; round < Rounds; round++) Play(file, way, times);
            PrintMedian(way, times);
        }
        Play(file, "jobs", []);
    }

    private static void PrintMedian(string name, List<long> times)
    {
        times.Sort();
        Console.WriteLine(FormattableString.Invariant($"{name} {times[times.Count / 2] * 1e6 / Stopwatch.Frequency:F2} us"));
    }

    private static void Play(ReadOnlySpan<byte> file, string way, List<long> times)
    {
        using var server = new Ticks(ref file);
        if (way == "judged") server.judge = (in CastEvent _) => Answer.Hit;
        while (!file.IsEmpty)
        {
            var tick = new Tick(ref file);
            server.found = default;
            long start = Stopwatch.GetTimestamp();
            if (way != "natural") server.PlayInBatches(tick);
            else server.PlayNaturally(tick);
            times.Add(Stopwatch.GetTimestamp() - start);
            Equal(tick.Expected, server.found, "the count or the sum of a tick's hits");
            if (file.IsEmpty && way == "jobs") server.TimeJobs(tick);
        }
    }

    private void PlayInBatches(Tick tick)
    {
        zone.Walk(HandlesOf(tick.Walkers), tick.Positions);
        zone.SetLayers(HandlesOf(tick.Flagged), tick.Layers);
        zone.Remove(HandlesOf(tick.Fallen));
        zone.Insert(tick.Successors, column);
        for (int row = 0; row < tick.Fallen.Length; row++) handles[tick.Fallen[row]] = column[row];
        zone.Start(WithHandles(tick.Starts), started);
        Advance();
        Count(zone.Query(WithHandles(tick.Queries), results));
    }

    private void PlayNaturally(Tick tick)
    {
        for (int row = 0; row < tick.Walkers.Length; row++) zone.Walk(handles[tick.Walkers[row]], tick.Positions[row]);
        for (int row = 0; row < tick.Flagged.Length; row++) zone.SetLayers(handles[tick.Flagged[row]], tick.Layers[row]);
        for (int row = 0; row < tick.Fallen.Length; row++)
        {
            zone.Remove(handles[tick.Fallen[row]]);
            handles[tick.Fallen[row]] = zone.Insert(tick.Successors[row]);
        }
        foreach (Cast cast in tick.Starts) zone.Start(WithHandles(cast));
        Advance();
        foreach (Cast cast in tick.Queries) Count(zone.Query(WithHandles(cast), results));
    }

    private void Advance()
    {
        foreach (ref readonly CastEvent happened in zone.Tick(now += tickNs, results, judge))
            if (happened.Kind is EventKind.Hit or EventKind.Exit)
                found = (found.Count + 1, found.SumOfIds + (int)happened.Id);
    }

    private void Count(ReadOnlySpan<Hit> hits)
    {
        int sum = 0;
        foreach (Hit hit in hits) sum += (int)hit.Id;
        found = (found.Count + hits.Length, found.SumOfIds + sum);
    }

    private Span<BodyHandle> HandlesOf(ReadOnlySpan<int> numbers)
    {
        for (int row = 0; row < numbers.Length; row++) column[row] = handles[numbers[row]];
        return column.AsSpan(0, numbers.Length);
    }

    private Span<Cast> WithHandles(ReadOnlySpan<Cast> recorded)
    {
        for (int row = 0; row < recorded.Length; row++) casts[row] = WithHandles(recorded[row]);
        return casts.AsSpan(0, recorded.Length);
    }

    private Cast WithHandles(in Cast cast) => cast with { Caster = HandleOf(cast.Caster), AttachedTo = HandleOf(cast.AttachedTo) };

    private BodyHandle HandleOf(BodyHandle number) => number.Value == 0 ? default : handles[number.Value - 1];

    /// <summary>Cuts an array and its padding off the front of the file, without a copy.</summary>
    private static ReadOnlySpan<T> Take<T>(scoped ref ReadOnlySpan<byte> file, int count) where T : struct
    {
        ReadOnlySpan<T> rows = MemoryMarshal.Cast<byte, T>(file)[..count];
        file = file[((MemoryMarshal.AsBytes(rows).Length + 7) & ~7)..];
        return rows;
    }

    private readonly ref struct Tick
    {
        internal readonly ReadOnlySpan<int> Walkers, Flagged, Fallen;
        internal readonly ReadOnlySpan<Vector2> Positions;
        internal readonly ReadOnlySpan<ulong> Layers;
        internal readonly ReadOnlySpan<Body> Successors;
        internal readonly ReadOnlySpan<Cast> Starts, Queries;
        internal readonly (int, int) Expected;

        internal Tick(scoped ref ReadOnlySpan<byte> file)
        {
            var counts = Take<int>(ref file, 8);
            Walkers = Take<int>(ref file, counts[0]);
            Positions = Take<Vector2>(ref file, counts[0]);
            Flagged = Take<int>(ref file, counts[1]);
            Layers = Take<ulong>(ref file, counts[1]);
            Fallen = Take<int>(ref file, counts[2]);
            Successors = Take<Body>(ref file, counts[2]);
            Starts = Take<Cast>(ref file, counts[3]);
            Queries = Take<Cast>(ref file, counts[4]);
            Expected = (counts[5], counts[6]);
        }
    }
}

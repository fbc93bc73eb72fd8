using System.Diagnostics;
using System.Text;

namespace Hitmask.Tests;

/// <summary>The benchmark: plays a file of ticks, checks their hits, and prints the median time.</summary>
internal static class Ticks
{
    private const int Rounds = 9;

    internal static void Time(byte[] file)
    {
        List<long> times = [];
        for (int round = 0; round < Rounds; round++) Play(file, times);
        times.Sort();
        double micros = times[times.Count / 2] * 1e6 / Stopwatch.Frequency;
        Console.WriteLine(FormattableString.Invariant($"csharp {micros:F1} us a tick"));
    }

    private static void Play(ReadOnlySpan<byte> file, List<long> times)
    {
        Equal("HMTICKS1", Encoding.UTF8.GetString(Take<byte>(ref file, 8)), "the file's head");
        var head = Take<int>(ref file, 4);
        using var skills = new Skills();
        using var zone = new Zone(skills);
        skills.Load(Encoding.UTF8.GetString(Take<byte>(ref file, head[0])));
        var (handles, column, results) = (new BodyHandle[head[1]], new BodyHandle[head[1]], new Results());
        zone.Insert(Take<Body>(ref file, head[1]), handles);

        Cast[] room = [];
        for (int tick = 0; tick < head[2]; tick++)
        {
            var counts = Take<int>(ref file, 6);
            var walkers = Take<int>(ref file, counts[0]);
            var positions = Take<Vector2>(ref file, counts[0]);
            var flagged = Take<int>(ref file, counts[1]);
            var layers = Take<ulong>(ref file, counts[1]);
            var fallen = Take<int>(ref file, counts[2]);
            var successors = Take<Body>(ref file, counts[2]);
            var recorded = Take<Cast>(ref file, counts[3]);
            if (room.Length < recorded.Length) room = new Cast[recorded.Length];

            long start = Stopwatch.GetTimestamp();
            zone.Walk(Gather(walkers, handles, column), positions);
            zone.SetLayers(Gather(flagged, handles, column), layers);
            zone.Remove(Gather(fallen, handles, column));
            zone.Insert(successors, column);
            for (int row = 0; row < fallen.Length; row++) handles[fallen[row]] = column[row];
            Span<Cast> casts = room.AsSpan(0, recorded.Length);
            recorded.CopyTo(casts);
            foreach (ref Cast cast in casts)
                if (cast.Caster != default) cast.Caster = handles[cast.Caster.Value - 1];
            int idSum = 0;
            foreach (Hit hit in zone.Query(casts, results)) idSum += (int)hit.Id;
            times.Add(Stopwatch.GetTimestamp() - start);

            Equal((counts[4], counts[5]), (results.Hits.Length, idSum), "the count or the sum of a tick's hits");
        }
    }

    private static Span<BodyHandle> Gather(ReadOnlySpan<int> numbers, BodyHandle[] handles, BodyHandle[] column)
    {
        for (int row = 0; row < numbers.Length; row++) column[row] = handles[numbers[row]];
        return column.AsSpan(0, numbers.Length);
    }

    /// <summary>Cuts an array and its padding off the front of the file, without a copy.</summary>
    private static ReadOnlySpan<T> Take<T>(scoped ref ReadOnlySpan<byte> file, int count) where T : struct
    {
        ReadOnlySpan<T> rows = MemoryMarshal.Cast<byte, T>(file)[..count];
        file = file[((MemoryMarshal.AsBytes(rows).Length + 7) & ~7)..];
        return rows;
    }
}

using System.Diagnostics;

namespace Hitmask.Tests;

// The calls beyond a tick. crates/ffi/tool/README.md describes each job.
internal sealed partial class Ticks
{
    private const int Repeats = 21;

    private void TimeJobs(Tick last)
    {
        BodyHandle[] walkers = HandlesOf(last.Walkers).ToArray();
        Cast[] queries = WithHandles(last.Queries).ToArray();
        Vector2[] points = last.Positions.ToArray();
        var (copies, lines, seen) = (new Body[walkers.Length], new Line[points.Length], new bool[points.Length]);
        ulong sum = 0;
        TimeJob("holders", () =>
        {
            foreach (ref readonly Holder holder in zone.AreasHolding(walkers, results)) sum += holder.CasterId ?? 0;
        });
        TimeJob("bodies", () =>
        {
            zone.GetBodies(walkers, copies);
            foreach (ref readonly Body body in copies.AsSpan()) sum += body.Id;
        });
        TimeJob("flights", () =>
        {
            foreach (ref readonly Flight flight in zone.ListFlights(results)) sum += flight.Tag;
        });
        TimeJob("masks", () => Array.ForEach(queries, cast => zone.Mask(cast, results)));
        TimeJob("explain", () => Array.ForEach(queries, cast => sum += (ulong)zone.Explain(cast, walkers[0]).ToString().Length));
        TimeJob("snapshot", () => Zone.Restore(skills, zone.Save()).Dispose());

        for (int row = 0; row < points.Length; row += 10)
            zone.AddDoor(new() { Id = (ulong)row, Start = points[row] + new Vector2(1, -3), End = points[row] + new Vector2(1, 3) });
        TimeJob("sight", () =>
        {
            for (int row = 0; row < points.Length; row++) lines[row] = new() { Start = points[row], End = points[row] + new Vector2(10, 5) };
            zone.Sees(lines, seen);
        });
    }

    /// <summary>Goes on for long enough that the compiler has optimised the job.</summary>
    private void TimeJob(string name, Action job)
    {
        List<long> times = [];
        for (var clock = Stopwatch.StartNew(); times.Count < Repeats || clock.ElapsedMilliseconds < 400;)
        {
            results.Clear();
            long start = Stopwatch.GetTimestamp();
            job();
            times.Add(Stopwatch.GetTimestamp() - start);
        }
        PrintMedian(name, times);
    }
}

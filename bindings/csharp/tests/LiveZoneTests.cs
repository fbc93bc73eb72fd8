using System.Threading.Tasks;

namespace Hitmask.Tests;

/// <summary>Rollback, reloading, recordings and counters.</summary>
internal sealed class LiveZoneTests : Arena
{
    public void ARollbackKeepsTheHandles()
    {
        CastHandle shot = zone.Start(arrow);
        using var saved = new Zone(skills);
        saved.CopyFrom(zone);
        Equal("Hit 1, Hit 2", Story(zone.Tick(Second, results)));
        zone.Remove(near);
        zone.CopyFrom(saved);
        Equal((1UL, shot), (zone.GetBody(near).Id, zone.GetFlight(shot).Cast));
        Equal("Hit 1, Hit 2", Story(zone.Tick(Second, results)));
        Throws<HitmaskException>(() => zone.CopyFrom(zone));
        Throws<ArgumentNullException>(() => zone.CopyFrom(null!));
    }

    public void ARecordingIsEncodedOnAnyThread()
    {
        Refused(Status.Conflict, () => zone.GetRecording());
        zone.Record(10 * Second);
        zone.Start(arrow);
        zone.Tick(Second, results);
        byte[] atOnce = zone.GetRecordingBytes();
        Recording recording = zone.GetRecording();
        zone.Tick(2 * Second, results);
        zone.Dispose();
        Equal(true, atOnce.Length > 0 && atOnce.SequenceEqual(Task.Run(recording.ToBytes).Result));
        recording.Dispose();
        Throws<ObjectDisposedException>(() => recording.ToBytes());
    }

    public void CountersTellOfTheLastTick()
    {
        zone.Start(arrow);
        zone.Tick(Second, results);
        Counters counters = zone.GetCounters();
        Equal((2UL, 1UL, 2UL, true), (counters.Bodies, counters.Casts, counters.Events, counters.Tests > 0 && counters.Bytes > 0));
    }

    public void AJudgeReadsABodyAndStopsAtIt()
    {
        zone.Start(arrow with { Position = new(9, 0), FacingDeg = 180 });
        Equal("Hit 2, Stopped", Story(zone.Tick(Second, results, (in CastEvent hit) =>
            zone.GetBody(hit.Body).Layers == 2 ? Answer.HitAndStop : Answer.Pass)));
    }

    public void AReloadMovesALastingArea()
    {
        const string View = "view = { shape = 'circle', until_cancelled = true, rehit = 'reentry', radius = ";
        skills.Load(View + "3 }");
        zone.Start(CastOf("view"));
        Equal("Hit 1", Story(zone.Tick(0, results)));
        skills.Load(View + "5 }");
        Equal("Hit 2", Story(zone.Tick(Second, results)));
    }

    public void AQueryStandsAtItsCaster()
    {
        skills.Load("stomp = { shape = 'circle', radius = 1.75, at = 'caster' }");
        Equal("1", Hits(CastOf("stomp") with { Position = new(50, 0), Caster = far }));
    }
}

using System.Threading;
using System.Threading.Tasks;

namespace Hitmask.Tests;

internal sealed class SafetyTests : Arena
{
    public void BadInputIsNamed()
    {
        Equal(true, Refused(Status.NoSuchSkill, () => skills.Find("növa")).Message.Contains("növa"));
        Refused(Status.BadSkill, () => skills.Load("odd = { shape = 'blob' }"));
        Refused(Status.BadValue, () => zone.Walk(near, new(float.NaN, 0)));
        Refused(Status.NoSuchBody, () => zone.Remove(default(BodyHandle)));
        Refused(Status.NoSuchCast, () => zone.GetFlight(default));
        Refused(Status.Conflict, () => Hits(arrow));
        Refused(Status.UnequalLengths, () => zone.Walk([near, far], [default]));
        Refused(Status.BadSnapshot, () => Zone.Restore(skills, [1, 2, 3]));
        Throws<ArgumentNullException>(() => skills.Load(null!));
        Throws<ArgumentNullException>(() => zone.Tick(0, null!));
        Throws<ArgumentException>(() => skills.Find("\ud800"));
        Equal("1 2", Hits(nova));
    }

    public void ShortSpansAreNotWrittenPast()
    {
        Throws<ArgumentException>(() => zone.Insert(new Body[2], new BodyHandle[1]));
        Throws<ArgumentException>(() => zone.Start([arrow], []));
        Throws<ArgumentException>(() => zone.GetBodies([near], []));
        Throws<ArgumentException>(() => zone.GetFlights(new CastHandle[1], []));
        Throws<ArgumentException>(() => zone.Sees(new Line[1], []));
        Throws<ArgumentException>(() => zone.FirstWalls(new Line[1], []));
        Equal((2, 0), (zone.GetInfo().Bodies, zone.GetInfo().Casts));
    }

    public void ABatchDoesItsGoodRows()
    {
        BadRow bad = Refused(Status.BadRows, () => zone.Query([nova, default, nova], results)).BadRows.Single();
        Equal((1, Status.NoSuchSkill), (bad.Index, bad.Status));
        Equal(("", "1 2"), (Ids(results.HitsOf(1)), Ids(results.HitsOf(2))));
    }

    public void ARefusedTickHasNoEvents()
    {
        zone.Start(nova);
        Equal(3, zone.Tick(Second, new Results()).Length);
        Refused(Status.TickRunsBackwards, () => zone.Tick(0, results));
        Equal("", Story(results.Events));
    }

    public void AJudgesExceptionComesAfterTheTick()
    {
        zone.Start(nova);
        Refused(Status.Busy, () => zone.Tick(0, results, (in CastEvent _) => (Answer)zone.GetInfo().Bodies));
        Equal("Hit 1, Hit 2, Finished", Story(results.Events));
        Equal("", Story(zone.Tick(1, results)));
    }

    public void AJudgeMayTickAnotherZone()
    {
        zone.Start(nova);
        using var other = Zone.Restore(skills, zone.Save());
        List<string> inner = [];
        Equal("Hit 1, Hit 2, Finished", Story(zone.Tick(0, results, (in CastEvent _) =>
        {
            inner.Add(Story(other.Tick(0, results, (in CastEvent _) => Answer.Stop)));
            return Answer.Hit;
        })));
        Equal("Stopped|", string.Join('|', inner));
    }

    public void UseAfterDisposeIsAnError()
    {
        ReadOnlySpan<Hit> hits = zone.Query(nova, results);
        var map = new WallMap([]);
        map.Dispose();
        Throws<ObjectDisposedException>(() => zone.SetMap(map));
        skills.Dispose();
        Throws<ObjectDisposedException>(() => skills.NameOf(nova.Skill));
        Throws<ObjectDisposedException>(() => new Zone(skills).Dispose());
        Equal("1 2", Hits(nova));
        zone.Dispose();
        Equal("Zone", Throws<ObjectDisposedException>(() => Hits(nova)).ObjectName);
        Equal("1 2", Ids(hits));
    }

    public void ARunningCallOutlivesDispose()
    {
        zone.Start(nova);
        Equal("Hit 1, Hit 2, Finished", Story(zone.Tick(0, results, (in CastEvent _) =>
        {
            Task.Run(zone.Dispose).Wait();
            Throws<ObjectDisposedException>(() => zone.GetInfo());
            return Answer.Hit;
        })));
    }

    public void ThreadsReadUntilDispose()
    {
        using var haveRead = new CountdownEvent(3);
        void Read()
        {
            var own = new Results();
            for (int round = 0; ; round++)
            {
                if (round == 100) haveRead.Signal();
                Equal("1 2", Ids(zone.Query(nova, own)));
            }
        }
        Task[] readers = [.. Enumerable.Range(0, 3).Select(_ => Task.Run(() => Throws<ObjectDisposedException>(Read)))];
        Task.WaitAny([Task.Run(haveRead.Wait), .. readers]);
        zone.Dispose();
        Task.WaitAll(readers);
    }
}

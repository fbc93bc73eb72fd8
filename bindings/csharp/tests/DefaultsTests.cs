namespace Hitmask.Tests;

/// <summary>Bodies 1 and 2 stand east and north of the origin, and 3 and 4 upstairs, west and south. All face north.</summary>
internal sealed class DefaultsTests : IDisposable
{
    private const ulong Second = 1_000_000_000;
    private readonly Skills skills = new();
    private readonly Results results = new();
    private readonly Zone zone;
    private readonly BodyHandle east, north, upstairs;
    private readonly Cast nova, beam;

    public DefaultsTests()
    {
        skills.Define(NameKind.GroupKind, "party", 0);
        skills.Load("""
            nova = { shape = 'circle', radius = 5, order = 'id', above = 1, below = 1 }
            beam = { shape = 'rect', length = 5, width = 1 }
            pick = { shape = 'circle', radius = 5, order = 'random', max_targets = 1 }
            heal = { shape = 'circle', radius = 5, same_group = ['party'] }
            spark = { shape = 'circle', radius = 1, copies = 1024 }
            [burst]
            shape = 'circle'
            radius = 5
            copies = 40
            then = [{ skill = 'spark', on = 'hit', delay_ms = 9000 }]
            """);
        (nova, beam, zone) = (CastOf("nova"), CastOf("beam"), new Zone(skills));
        BodyHandle Insert(ulong id, float x, float y, float elevation) =>
            zone.Insert(new Body { Id = id, Position = new(x, y), Elevation = elevation, FacingDeg = 90 });
        (east, north, upstairs) = (Insert(1, 2, 0, 0), Insert(2, 0, 2, 0), Insert(3, -2, 0, 10));
        Insert(4, 0, -2, 10);
    }

    public void WallsBlock()
    {
        zone.AddDoors([new() { Start = new(1, -1), End = new(1, 1), Top = 1 }]);
        Hits("2 3 4", Circle(new()));
        Hits("1 2 3 4", Circle(new() { Rules = TargetingRules.IgnoresWalls }));
        Hits("1 2 3 4", Circle(new() { EyeHeight = 4 }));
        zone.SetNumbers(BodyField.Height, [north], [4]);
        Hits("1 3 4", Circle(new()) with { Caster = north });
        Hits("3 4", Circle(new() { EyeHeight = 0 }) with { Caster = north });
    }

    public void APoseIsCompletedFromTheCasterAndTheTarget()
    {
        Refused(Status.NoPosition, () => zone.Query(new Cast { Skill = nova.Skill, Caster = upstairs }, results));
        Hits("4", nova with { Caster = upstairs });
        Hits("1 2", nova with { Caster = upstairs, Elevation = 0 });
        Hits("2", beam with { Target = north });
        Hits("1", beam with { Target = north, FacingDeg = 0 });
        Hits("2", beam with { Caster = upstairs, Aim = new(0, 0) });
    }

    public void ARandomOrderDiffersUnlessItHasASeed()
    {
        int Victims(Cast cast) => Enumerable.Range(0, 50).Select(_ => Play(cast)[0].Id).Distinct().Count();
        Equal((4, 1), (Victims(CastOf("pick")), Victims(CastOf("pick") with { Seed = 0 })));
    }

    public void ACastStartsAtTheLastTick()
    {
        zone.Tick(60 * Second, results);
        Equal((60 * Second, 0UL), (Play(nova)[0].TimeNs, Play(nova with { TimeNs = 0 })[0].TimeNs));
    }

    public void WhatCannotBeAnsweredIsRefused()
    {
        void Refuses(Status status, Cast cast)
        {
            Refused(status, () => zone.Query(cast, results));
            Refused(status, () => zone.Start(cast));
        }
        Refuses(Status.NoCaster, CastOf("heal"));
        Refuses(Status.NoHistory, nova with { RewindNs = 1 });
        Refuses(Status.BadValue, nova with { Scale = 0 });
        skills.Load("arrow = { shape = 'circle', radius = 1, motion = 'straight', speed = 10, range = 20 }");
        Refused(Status.BadValue, () => zone.Start(CastOf("arrow") with { Speed = 0 }));
    }

    public void ACastMayNameTheTimeThatThePlayerSaw()
    {
        zone.KeepHistory(5 * Second);
        zone.Tick(0, results);
        zone.Walk(east, new(50, 0));
        zone.Tick(Second, results);
        Hits("2", nova);
        Hits("1 2", nova with { SeenAtNs = 0 });
    }

    public void ALimitEndsAFamilyAndNotTheTick()
    {
        zone.Start(CastOf("burst"));
        Equal(Ending.Limit, zone.Tick(Second, results)[^1].Ending);
        Refused(Status.TickRunsBackwards, () => zone.Tick(0, results));
        Equal(0, results.Events.Length);
    }

    void IDisposable.Dispose()
    {
        skills.Dispose();
        zone.Dispose();
    }

    private Cast CastOf(string skill) => new() { Skill = skills.Find(skill), Position = new(0, 0) };

    private Cast Circle(Targeting targeting) => new()
    {
        Skill = skills.AddShape("circle", [new() { Kind = ShapeKind.Circle, Radius = 5 }], targeting with { Order = Order.Id }),
        Position = new(0, 0),
    };

    private CastEvent[] Play(Cast cast)
    {
        zone.Start(cast);
        return zone.Tick(zone.GetInfo().LastTickNs, results).ToArray();
    }

    private void Hits(string ids, Cast cast)
    {
        Equal(ids, Ids(zone.Query(cast, results)), "the query");
        Equal(ids, string.Join(' ', Play(cast).Where(e => e.Kind == EventKind.Hit).Select(e => e.Id)), "the cast");
    }
}

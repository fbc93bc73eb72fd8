namespace Hitmask.Tests;

internal sealed class CallTests : Arena
{
    public void WritesReachTheBody()
    {
        zone.Walk(near, new(1, 1));
        Equal(new(1, 1), zone.GetBody(near).Position);
        zone.Teleport([near], [new(7, 8)]);
        zone.SetLayers([near], [ulong.MaxValue]);
        zone.SetNumbers(BodyField.Height, [near], [2]);
        zone.SetGroups(2, [near], [5]);
        zone.SetValues(3, [near], [6]);
        var copies = new Body[1];
        zone.GetBodies([near], copies);
        Body moved = new() { Id = 1, Position = new(7, 8), Radius = 0.5f };
        Equal(moved with { Layers = ulong.MaxValue, Height = 2, Group2 = 5, Value3 = 6 }, copies[0]);
        Equal("2", Hits(nova));
        zone.SetParts(near, [new() { Forward = -7, Side = -8, Radius = 1 }]);
        zone.Remove(far);
        Equal("1", Hits(nova));
        Equal("1", Ids(zone.ListBodies(results)));
    }

    public void SingleWritesReachTheBody()
    {
        zone.SetLayers(near, 9);
        zone.Face(near, 90);
        zone.SetNumber(BodyField.Radius, near, 2);
        zone.SetGroup(2, near, 5);
        zone.SetValue(3, near, 6);
        Body expected = new() { Id = 1, Position = new(2, 0), Layers = 9, FacingDeg = 90, Radius = 2, Group2 = 5, Value3 = 6 };
        Equal(expected, zone.GetBody(near));
        zone.Remove(near);
        Equal(false, Refused(Status.NoSuchBody, () => zone.Face(near, 0)).Message.Contains("row 0"));
        Refused(Status.NoSuchBody, () => zone.Explain(nova with { Caster = near }, far));
    }

    public void SingleDoorsBlockSingleLines()
    {
        Line line = new() { End = new(4, 0) };
        zone.AddDoor(new() { Id = 9, Start = new(3, -1), End = new(3, 1) });
        Equal((false, 9UL, Reason.Hidden), (zone.Sees(line), zone.FirstWall(line)?.Wall, zone.Explain(nova, far).Reason));
        zone.RemoveDoor(9);
        Equal((true, null), (zone.Sees(line), zone.FirstWall(line)));
    }

    public void OptionalFieldsTellZeroFromNothing()
    {
        Cast nobody = nova with { AnyOf = 0 };
        Equal((0, null), (nobody.AnyOf, nova.AnyOf));
        Equal("", Hits(nobody));
        Equal("2", Hits(nova with { AnyOf = 2 }));
        Equal("1", Hits(nova with { MaxTargets = 1 }));
        Equal(nova, (nova with { Aim = new(1, 2) }) with { Aim = null });
    }

    public void ExtrasReachTheirCasts()
    {
        zone.SetGroups(1, [far], [8]);
        Equal("2", Hits(nova, Extra.Except(near)));
        Equal("2", Hits(CastOf("heal"), Extra.Group(1, 8)));
        zone.Query([nova, nova with { FirstExtra = 1, ExtraCount = 1 }], results, [Extra.Except(near), Extra.Except(far)]);
        Equal(("1 2", "1"), (Ids(results.HitsOf(0)), Ids(results.HitsOf(1))));
        Throws<ArgumentOutOfRangeException>(() => results.HitsOf(2));
        Equal("", Ids(zone.Query([], results)));
    }

    public void QueriesAreMaskedExplainedAndOutlined()
    {
        Equal(1UL << far.Slot, zone.Mask(nova, results, [Extra.Except(near)])[0]);
        zone.Teleport(far, new(5.75f, 0));
        Verdict verdict = zone.Explain(nova, [near, far])[1];
        Equal((Reason.Outside, 0.25f, "outside by 0.25"), (verdict.Reason, verdict.By, verdict.ToString()));
        Equal(5, Math.Round(zone.Outline(nova, 0.01f).Single().Average(point => point.Length())));
    }

    public void SkillsComeFromCsvAndFromCode()
    {
        skills.Load("skill,shape,radius\nnova,circle,2\n", LoadOptions.Csv);
        Equal("1", Hits(nova));
        ShapePart triangle = new() { Kind = ShapeKind.Polygon, Corners = 3 };
        Targeting farthest = new() { Order = Order.Farthest, MaxTargets = 1 };
        SkillId wedge = skills.AddShape("größe", [triangle], farthest, [new(0, -1), new(9, 0), new(0, 1)]);
        Equal(("größe", SkillTraits.IsInstant), (skills.NameOf(wedge), skills.TraitsOf(wedge)));
        Equal("2", Hits(new Cast { Skill = wedge }));
        Equal("nova arrow aura heal größe", string.Join(' ', skills.ListNames()));
    }

    public void WallsAndDoorsBlockLines()
    {
        zone.AddDoors([new() { Id = 9, Start = new(3, -1), End = new(3, 1), Top = 2 }]);
        Equal(2, zone.ListDoors().Single().Top);
        Line low = new() { End = new(4, 0) }, high = low with { StartElevation = 3, EndElevation = 3 };
        var (seen, met) = (new bool[2], new WallHit[2]);
        zone.Sees([low, high], seen);
        zone.FirstWalls([low, high], met);
        Equal((false, true), (seen[0], seen[1]));
        Equal((true, 9UL, 3.0, false), (met[0].IsMet, met[0].Wall, met[0].Distance, met[1].IsMet));
        zone.RemoveDoors([9]);
        using (var map = new WallMap(WallMap.WallsAroundTiles([0, 1], 2, 1, new(0, -0.5f)))) zone.SetMap(map);
        zone.FirstWalls([low], met);
        Equal((1.0, 0), (met[0].Distance, zone.ListDoors().Length));
    }

    public void FlightsAreSteeredAndCancelled()
    {
        var (casts, flights) = (new CastHandle[3], new Flight[3]);
        zone.Start([arrow with { Tag = 5 }, arrow, arrow with { Caster = far }], casts);
        zone.Tick(0, results);
        zone.Steer([casts[0]], [new(0, -1)]);
        zone.Steer(casts[0], new(0, 1));
        zone.Cancel(casts[1]);
        Equal(1, zone.CancelBy(far));
        Equal("Cancelled, Cancelled", Story(zone.Tick(Second, results)));
        zone.GetFlights([casts[0]], flights);
        Equal((5UL, new Vector2(0, 10), true), (flights[0].Tag, flights[0].Position, flights[0].IsLaunched));
        Equal(flights[0], zone.ListFlights(results).ToArray().Single());
        Equal(10, Math.Round(zone.Outline(casts[0], 0.01f).Single().Average(point => point.Y)));
        zone.Cancel([casts[0]]);
        Equal("Cancelled", Story(zone.Tick(Second + 1, results)));
    }

    public void AurasAreWatchedLeftAndAttached()
    {
        CastHandle cast = zone.Start(aura);
        zone.Watch(cast, [far]);
        Equal("Hit 1, Miss 2 Outside", Story(zone.Tick(0, results)));
        Equal((true, false), (zone.PutOut(cast, near), zone.PutOut(cast, far)));
        zone.Attach(cast, far);
        zone.Walk(far, new(4, 9));
        zone.Tick(Second, results);
        Equal(9, zone.GetFlight(cast).Position.Y);
    }

    public void HistoryAndSnapshotsKeepThePast()
    {
        zone.KeepHistory(5 * Second);
        zone.Tick(Second, results);
        zone.Walk(near, new(20, 0));
        zone.Tick(2 * Second, results);
        Equal(new(2, 0), zone.GetBody(near, Second).Position);
        Equal(("2", "1 2"), (Hits(nova), Hits(nova with { RewindNs = Second })));
        using var copy = Zone.Restore(skills, zone.Save(), nowNs: 9 * Second);
        ZoneInfo info = copy.GetInfo();
        Equal((9 * Second, 2, null), (info.LastTickNs, info.Bodies, info.NextDueNs));
    }

    public void AJudgeHasItsSay()
    {
        zone.Start(arrow);
        Equal("Hit 2, Finished", Story(zone.Tick(9 * Second, results, (in CastEvent hit) => hit.Id == 1 ? Answer.Pass : Answer.Hit)));
        zone.Start(arrow with { TimeNs = 9 * Second });
        Equal("Stopped", Story(zone.Tick(20 * Second, results, (in CastEvent _) => Answer.Stop)));
    }

    public void ASteadyTickMakesNoGarbage()
    {
        var (bodies, positions, layers) = (new[] { near, far }, new Vector2[] { new(2, 0), new(4, 0) }, new ulong[] { 1, 2 });
        var (casts, extras, lines, seen) = (new[] { nova, nova }, new[] { Extra.Except(near) }, new Line[1], new bool[1]);
        int judged = 0, found = 0;
        Judge judge = (in CastEvent _) => ++judged % 2 == 0 ? Answer.Hit : Answer.Pass;
        long Play(ulong from, ulong until)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (ulong now = from; now < until; now += Second)
            {
                zone.Walk(bodies, positions);
                zone.SetLayers(bodies, layers);
                zone.Remove(zone.Insert(zone.GetBody(near) with { Id = 3 }));
                zone.Start(arrow with { TimeNs = now, Aim = new(1, 0), AnyOf = 3 });
                foreach (CastEvent happened in zone.Tick(now, results, now / Second % 2 == 0 ? judge : null))
                    found += happened.Ending is null ? 1 : 0;
                found += zone.Query(nova, results, extras).Length + zone.Query(casts, results).Length;
                found += results.HitsOf(1).Length + zone.Mask(nova, results).Length + zone.GetInfo().Bodies;
                found += zone.ListFlights(results).Length + zone.ListBodies(results).Length;
                zone.Sees(lines, seen);
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Equal(true, Play(0, 10 * Second) > 0, "whether the first ticks' growth is measured");
        Equal(0, Play(10 * Second, 500 * Second), "the garbage");
        Equal(true, judged > 400 && found > 6000);
    }
}

namespace Hitmask.Tests;

/// <summary>Answers that a program still reads stay as they were.</summary>
internal sealed class KeepingTests : Arena
{
    private Cast Splash => nova with { Position = new(6, 0) };

    public void AQueryInALoopOverHitsLeavesThemAlone()
    {
        // Several rounds, so that the arrays have room to spare.
        for (int round = 0; round < 300; round++)
        {
            List<string> story = [];
            foreach (Hit hit in zone.Query(nova, results))
                story.Add($"{hit.Id}: {Ids(zone.Query(Splash, results))}");
            Equal("1: 2 1, 2: 2 1", string.Join(", ", story));
            if (round % 7 == 0) results.Clear();
        }
    }

    public void ABatchOutlastsSingleCalls()
    {
        zone.Start(aura);
        zone.Tick(0, results);
        ReadOnlySpan<Hit> all = zone.Query([nova, nova], results);
        zone.AreasHolding([far, near], results);
        Equal(("2 1", 0), (Hits(Splash), zone.AreasHolding(far, results).Length));
        Equal(("1 2", 1), (Ids(results.HitsOf(1)), results.HoldersOf(1).Length));
        zone.Query([Splash], results);
        Equal("1 2 1 2", Ids(all));
    }

    public void ListsAndMasksOutlastTheirLike()
    {
        CastHandle first = zone.Start(aura), second = zone.Start(aura with { Position = new(7, 0) });
        ReadOnlySpan<CastEvent> events = zone.Tick(0, results);
        ReadOnlySpan<Hit> inside = zone.Inside(first, results);
        ReadOnlySpan<ulong> mask = zone.Mask(nova with { AnyOf = 1 }, results);
        Equal(("2", 1UL << far.Slot), (Ids(zone.Inside(second, results)), zone.Mask(nova with { AnyOf = 2 }, results)[0]));
        Equal(("1", 1UL << near.Slot, "Hit 1, Hit 2"), (Ids(inside), mask[0], Story(events)));
    }

    public void QueriesWithoutTicksMakeNoGarbageAfterClear()
    {
        long GarbageOf(int rounds)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int round = 0; round < rounds; round++)
            {
                results.Clear();
                for (int query = 0; query < 1000; query++) zone.Query(nova, results);
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Equal(true, GarbageOf(10) > 0, "whether the first rounds' growth is measured");
        Equal(0, GarbageOf(10), "the garbage");
    }
}

namespace Hitmask.Tests;

/// <summary>A floor at the elevation 3 lies over the bodies 1 and 2.</summary>
internal sealed class FloorTests : Arena
{
    private static readonly float[] Square = [-9, -9, 3, 9, -9, 3, 9, 9, 3, -9, 9, 3];
    private static readonly int[] Indices = [0, 1, 2, 0, 2, 3];

    public FloorTests()
    {
        using var map = new WallMap([], Square, 0.5f, Indices, firstId: 40);
        zone.SetMap(map);
    }

    public void AFloorHidesTheBodiesBelowIt()
    {
        zone.Insert(new Body { Id = 8, Position = new(2, 0), Elevation = 3 });
        Cast above = nova with { Elevation = 3 };
        Equal("8", Hits(above));
        Equal(40UL, zone.Explain(above, [near])[0].Wall);
        var met = new WallHit[1];
        zone.FirstWalls([new Line { End = new(4, 0), StartElevation = 6 }], met);
        Equal(true, Math.Abs(met[0].Elevation - 3) < 0.01f);
    }

    public void TheGroundIsAtMostTheClearanceAbove()
    {
        Equal(41UL, zone.GroundAt(new(0, 2), 2.75f)?.Triangle);
        Equal(null, zone.GroundAt(new(0, 2), 0));
        var grounds = new Ground[2];
        zone.Grounds([new(new(2, 0), 2.75f), new(new(2, 0), 0)], grounds);
        Equal((40UL, 3f, false), (grounds[0].Triangle, grounds[0].Elevation, grounds[1].IsFound));
        Throws<ArgumentException>(() => zone.Grounds(new Point3[3], grounds));
        Refused(Status.BadValue, () => zone.GroundAt(default, float.NaN));
    }

    public void ABadMeshIsRefusedAndTheZoneKeepsItsMap()
    {
        Refused(Status.BadValue, () => zone.SetMap(new WallMap([], Square, 0.5f, [0, 1, -1])));
        Refused(Status.UnequalLengths, () => new WallMap([], Square, 0.5f, Indices, ids: [1, 2], layers: [1]).Dispose());
        Equal(40UL, zone.GroundAt(new(2, 0), 3)?.Triangle);
    }
}

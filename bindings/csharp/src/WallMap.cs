using static Hitmask.Native;

namespace Hitmask;

/// <summary>Fixed walls, which zones share. Any thread may use it at any time.</summary>
public sealed unsafe class WallMap : IDisposable
{
    private readonly MapObject native;

    /// <summary>Makes a map of all these walls, or refuses them all.</summary>
    public WallMap(ReadOnlySpan<Wall> walls)
    {
        fixed (Wall* first = walls) hitmask_map_new(first, walls.Count(), out native).Check();
    }

    internal MapObject Live => native.Live<MapObject>();

    /// <summary>
    /// The edges between the solid and the free tiles of a grid, with ids from 1. The rows of tiles run from the
    /// origin toward +x and then +y. 0 is free, as is all around the grid.
    /// </summary>
    public static Wall[] WallsAroundTiles(ReadOnlySpan<byte> tiles, int columns, float tileSize, Vector2 origin = default)
    {
        if (columns < 0) throw new ArgumentOutOfRangeException(nameof(columns));
        using Scratch scratch = Scratch.Create();
        fixed (byte* first = tiles)
        {
            hitmask_walls_around_tiles(
                first, tiles.Count(), (nuint)columns, tileSize, origin.X, origin.Y, scratch,
                out Wall* walls, out nuint count).Check();
            return Spans.Of(walls, count).ToArray();
        }
    }

    /// <summary>Frees it. Zones that are on it keep their walls.</summary>
    public void Dispose() => native.Dispose();
}

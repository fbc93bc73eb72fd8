using static Hitmask.Native;

namespace Hitmask;

/// <summary>Fixed walls and triangles, which zones share. Any thread may use it at any time.</summary>
public sealed unsafe class WallMap : IDisposable
{
    private readonly MapObject native;

    /// <summary>Makes a map of all these walls, or refuses them all.</summary>
    public WallMap(ReadOnlySpan<Wall> walls)
    {
        fixed (Wall* first = walls) hitmask_map_new(first, walls.Count(), out native).Check();
    }

    /// <summary>Makes a map of all these walls and triangles, or refuses them all. An empty span is left out.</summary>
    /// <param name="walls">The upright segments.</param>
    /// <param name="vertices">Three numbers for each vertex: the two of the plane, and then the elevation.</param>
    /// <param name="clearance">How far above their feet an eye and the points looked at are, at least.</param>
    /// <param name="indices">Three vertices for each triangle. Without them, every three vertices are one.</param>
    /// <param name="firstId">The id of the first triangle, from which the others count on.</param>
    /// <param name="ids">An id for each triangle, in place of <paramref name="firstId"/>.</param>
    /// <param name="layers">Wall layers for each triangle.</param>
    public WallMap(
        ReadOnlySpan<Wall> walls, ReadOnlySpan<float> vertices, float clearance, ReadOnlySpan<int> indices = default,
        ulong firstId = 0, ReadOnlySpan<ulong> ids = default, ReadOnlySpan<ulong> layers = default)
    {
        fixed (Wall* wallRows = walls)
        fixed (float* coordinates = vertices)
        fixed (int* indexRows = indices)
        fixed (ulong* idRows = ids, layerRows = layers)
        {
            hitmask_map_with_mesh(
                wallRows, walls.Count(), coordinates, vertices.Count(), indexRows, indices.Count(),
                firstId, idRows, ids.Count(), layerRows, layers.Count(), clearance, out native).Check();
        }
    }

    internal MapObject Live => native.Live<MapObject>();

    /// <summary>
    /// The edges between the solid and the free tiles of a grid, with ids from 1. The rows of tiles run from the
    /// origin toward +x and then +y. 0 is free, as is all around the grid.
    /// </summary>
    public static Wall[] WallsAroundTiles(ReadOnlySpan<byte> tiles, int columns, float tileSize, Vector2 origin = default)
    {
        if (columns < 0) throw new ArgumentOutOfRangeException(nameof(columns));
        using ResultsObject scratch = ResultsObject.Create();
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

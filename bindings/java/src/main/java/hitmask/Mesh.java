package hitmask;

import java.util.Objects;

/**
 * Triangles for a {@link WallMap}: floors, roofs, ramps, terrain and upright faces. Each is a wall in every way.
 *
 * <p>The arrays are checked and copied when the map is made. An empty one counts as not set.
 */
public final class Mesh {
    private final float[] vertices;
    private final float clearance;
    private int[] indices = {};
    private long firstId;
    private long[] ids = {};
    private long[] layers = {};

    /**
     * Each vertex has three numbers: the two of the plane, and then the elevation. Feet sink into uneven ground, so
     * an eye and the points of a body that are looked at are at least {@code clearance} above them.
     */
    public Mesh(float[] vertices, float clearance) {
        this.vertices = Objects.requireNonNull(vertices, "vertices");
        this.clearance = clearance;
    }

    /** Sets three vertices for each triangle, from 0. By default, every three vertices are a triangle. */
    public Mesh indices(int... corners) {
        indices = Objects.requireNonNull(corners, "indices");
        return this;
    }

    /** Sets the id of the first triangle, from which the others count on; by default 0. */
    public Mesh firstId(long id) {
        firstId = id;
        return this;
    }

    /** Sets an id for each triangle, in place of a first id. */
    public Mesh ids(long... each) {
        ids = Objects.requireNonNull(each, "ids");
        return this;
    }

    /** Sets wall layers for each triangle. */
    public Mesh layers(long... each) {
        layers = Objects.requireNonNull(each, "layers");
        return this;
    }

    /** Makes a map of walls that the call holds and of these triangles, and returns the status. */
    int makeMap(Call call, long walls, int wallCount) {
        // Each field is read once, so that a setter on another thread cannot part an array from its count.
        int[] ownIndices = indices;
        long[] ownIds = ids;
        long[] ownLayers = layers;
        return Native.mapWithMesh(walls, wallCount, call.put(vertices, vertices.length), vertices.length,
                call.put(ownIndices, ownIndices.length), ownIndices.length, firstId,
                call.put(ownIds, ownIds.length), ownIds.length,
                call.put(ownLayers, ownLayers.length), ownLayers.length, clearance, call.out);
    }
}

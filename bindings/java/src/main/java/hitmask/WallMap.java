package hitmask;

import static hitmask.HitmaskException.check;

import java.util.List;

/** Fixed walls and triangles. A map never changes, so any number of zones and threads may share it. */
public final class WallMap implements AutoCloseable {
    final NativeObject object;

    /** A map of all these walls. One bad wall refuses them all. */
    public WallMap(List<Wall> walls) {
        try (Call call = new Call()) {
            int count = walls.size();
            check(Native.mapNew(call.put(walls, count, Wall.class), count, call.out));
            object = new NativeObject("WallMap", call.first(), Native::mapFree);
        }
    }

    /** A map of all these walls and triangles. One that is bad refuses them all. */
    public WallMap(List<Wall> walls, Mesh mesh) {
        try (Call call = new Call()) {
            int count = walls.size();
            check(mesh.makeMap(call, call.put(walls, count, Wall.class), count));
            object = new NativeObject("WallMap", call.first(), Native::mapFree);
        }
    }

    /** Zones that are on the map keep their walls. */
    @Override
    public void close() {
        object.close();
    }
}

package hitmask;

import static hitmask.HitmaskException.check;
import static hitmask.HitmaskException.checkOne;

import java.util.BitSet;
import java.util.List;

/** The half of {@link Zone} that knows nothing of skills. */
abstract class BodiesAndWalls {
    final NativeObject object;

    BodiesAndWalls(NativeObject object) {
        this.object = object;
    }

    // Bodies

    /** Adds a copy of a body, and returns its handle. */
    public long insert(Body body) {
        try (Call call = object.begin()) {
            checkOne(Native.insert(call.self, call.put(body), 1, call.out));
            return call.first();
        }
    }

    /** Adds bodies, and writes a handle for each; that of a bad row is 0. */
    public void insert(List<Body> bodies, long[] handles) {
        int count = Checks.fit(bodies.size(), handles.length);
        try (Call call = object.begin()) {
            long made = call.room((long) count * Long.BYTES);
            int status = Native.insert(call.self, call.put(bodies, count, Body.class), count, made);
            Memory.readLongs(made, handles, count);
            check(status);
        }
    }

    /** Takes a body out. Its handle then refers to nobody. */
    public void remove(long body) {
        try (Call call = object.begin()) {
            checkOne(Native.remove(call.self, call.put(body), 1));
        }
    }

    /** The same for a batch. */
    public void remove(long[] bodies, int count) {
        try (Call call = object.begin()) {
            check(Native.remove(call.self, call.put(bodies, count), count));
        }
    }

    /** Moves a body. Moving shapes see it walk in a straight line from where it stood at the last tick. */
    public void walk(long body, float x, float y) {
        try (Call call = object.begin()) {
            checkOne(Native.walk(call.self, call.put(body), 1, call.putPoint(x, y), 1));
        }
    }

    /** The same for a batch, with x and y for each. */
    public void walk(long[] bodies, float[] positions, int count) {
        try (Call call = object.begin()) {
            check(Native.walk(call.self,
                    call.put(bodies, count), count, call.put(positions, 2L * count), count));
        }
    }

    /** Moves a body without crossing the ground between. */
    public void teleport(long body, float x, float y) {
        try (Call call = object.begin()) {
            checkOne(Native.teleport(call.self, call.put(body), 1, call.putPoint(x, y), 1));
        }
    }

    /** The same for a batch, with x and y for each. */
    public void teleport(long[] bodies, float[] positions, int count) {
        try (Call call = object.begin()) {
            check(Native.teleport(call.self,
                    call.put(bodies, count), count, call.put(positions, 2L * count), count));
        }
    }

    /** Replaces a body's layers. */
    public void setLayers(long body, long layers) {
        try (Call call = object.begin()) {
            checkOne(Native.setLayers(call.self, call.put(body), 1, call.put(layers), 1));
        }
    }

    /** The same for a batch. */
    public void setLayers(long[] bodies, long[] layers, int count) {
        try (Call call = object.begin()) {
            check(Native.setLayers(call.self,
                    call.put(bodies, count), count, call.put(layers, count), count));
        }
    }

    /** Changes a body's radius, elevation, height or facing. */
    public void set(Body.Field field, long body, float number) {
        try (Call call = object.begin()) {
            checkOne(Native.setNumbers(call.self, field.code, call.put(body), 1, call.putFloat(number), 1));
        }
    }

    /** The same for a batch. */
    public void set(Body.Field field, long[] bodies, float[] numbers, int count) {
        try (Call call = object.begin()) {
            check(Native.setNumbers(call.self, field.code,
                    call.put(bodies, count), count, call.put(numbers, count), count));
        }
    }

    /** Turns a body to an angle from the first axis toward the second. */
    public void face(long body, float degrees) {
        set(Body.Field.FACING_DEG, body, degrees);
    }

    /** Changes a body's value of a kind from 0 to 3. */
    public void setValue(int kind, long body, float value) {
        try (Call call = object.begin()) {
            checkOne(Native.setValues(call.self, Checks.kind(kind), call.put(body), 1, call.putFloat(value), 1));
        }
    }

    /** The same for a batch. */
    public void setValue(int kind, long[] bodies, float[] values, int count) {
        try (Call call = object.begin()) {
            check(Native.setValues(call.self, Checks.kind(kind),
                    call.put(bodies, count), count, call.put(values, count), count));
        }
    }

    /** Puts a body into a group of a kind from 0 to 3. The group 0 is none. */
    public void setGroup(int kind, long body, int group) {
        try (Call call = object.begin()) {
            checkOne(Native.setGroups(call.self, Checks.kind(kind), call.put(body), 1, call.put(group), 1));
        }
    }

    /** The same for a batch. */
    public void setGroup(int kind, long[] bodies, int[] groups, int count) {
        try (Call call = object.begin()) {
            check(Native.setGroups(call.self, Checks.kind(kind),
                    call.put(bodies, count), count, call.put(groups, count), count));
        }
    }

    /** Replaces a body's further discs, as of a dragon: forward, side and radius for each of up to 32. */
    public void setParts(long body, float... parts) {
        try (Call call = object.begin()) {
            check(Native.setParts(call.self, body, call.put(parts, parts.length), Checks.tuples("part", parts, 3)));
        }
    }

    /** A copy of a body. */
    public Body body(long body) {
        return body(body, 0);
    }

    /** The same as a cast with this rewind sees it. */
    public Body body(long body, long rewindNanos) {
        Checks.notNegative("rewindNanos", rewindNanos);
        try (Call call = object.begin()) {
            long copy = call.room(Header.BodyRow.SIZE);
            checkOne(Native.getBodies(call.self, call.put(body), 1, rewindNanos, copy));
            return Row.read(copy, new Body());
        }
    }

    /** Copies of bodies as a cast with this rewind sees them. One that was not there then is a bad row. */
    public Rows<Body> bodies(long[] bodies, int count, long rewindNanos, Rows<Body> into) {
        Checks.notNegative("rewindNanos", rewindNanos);
        try (Call call = object.begin()) {
            long handles = call.put(bodies, count);
            long copies = call.room((long) count * Header.BodyRow.SIZE);
            int status = Native.getBodies(call.self, handles, count, rewindNanos, copies);
            call.read(copies, count, Header.BodyRow.SIZE, into);
            check(status);
            return into;
        }
    }

    /** The handle and id of every body, by slot. */
    public Hits listBodies(Hits into) {
        try (Call call = object.begin()) {
            int status = Native.listBodies(call.self, call.results(), call.out);
            into.readList(call.first(), call.count());
            check(status);
            return into;
        }
    }

    // Walls

    /** Puts the zone on a map, in place of any before. The doors stay. */
    public void setMap(WallMap map) {
        try (Call call = object.begin(); Call walls = map.object.begin()) {
            check(Native.zoneSetMap(call.self, walls.self));
        }
    }

    /** Adds a wall to this zone alone, such as a gate that shuts. */
    public void addDoor(Wall door) {
        try (Call call = object.begin()) {
            checkOne(Native.addDoors(call.self, call.put(door), 1));
        }
    }

    /** Removes every door with this id. */
    public void removeDoor(long id) {
        try (Call call = object.begin()) {
            checkOne(Native.removeDoors(call.self, call.put(id), 1));
        }
    }

    /** The doors, in no order. */
    public Rows<Wall> listDoors(Rows<Wall> into) {
        try (Call call = object.begin()) {
            int status = Native.listDoors(call.self, call.results(), call.out);
            call.read(call.first(), call.count(), Header.WallRow.SIZE, into);
            check(status);
            return into;
        }
    }

    /** Whether no wall or door blocks a line. */
    public boolean sees(Line line) {
        try (Call call = object.begin()) {
            checkOne(Native.sees(call.self, call.put(line), 1, call.results(), call.out));
            return (byte) call.first() != 0;
        }
    }

    /** Sets the bit of each free line. Neighbouring lines from one point are judged together, which is quicker. */
    public BitSet sees(List<Line> lines, BitSet into) {
        try (Call call = object.begin()) {
            int count = lines.size();
            long seen = call.room(count);
            int status = Native.sees(call.self, call.put(lines, count, Line.class), count, call.results(), seen);
            call.readFlags(seen, count, Byte.SIZE, into);
            check(status);
            return into;
        }
    }

    /** Where a line first meets a wall or a door, as for a blink. */
    public WallHit firstWall(Line line) {
        try (Call call = object.begin()) {
            long wall = call.room(Header.WallHitRow.SIZE);
            checkOne(Native.firstWalls(call.self, call.put(line), 1, wall));
            return Row.read(wall, new WallHit());
        }
    }

    /** The same for a batch. */
    public Rows<WallHit> firstWalls(List<Line> lines, Rows<WallHit> into) {
        try (Call call = object.begin()) {
            int count = lines.size();
            long walls = call.room((long) count * Header.WallHitRow.SIZE);
            int status = Native.firstWalls(call.self, call.put(lines, count, Line.class), count, walls);
            call.read(walls, count, Header.WallHitRow.SIZE, into);
            check(status);
            return into;
        }
    }

    /** The highest triangle at a point that is at most the map's clearance above this elevation. */
    public Ground ground(float x, float y, float elevation) {
        try (Call call = object.begin()) {
            long ground = call.room(Header.GroundRow.SIZE);
            checkOne(Native.grounds(call.self, call.putPoint(x, y, elevation), 1, ground));
            return Row.read(ground, new Ground());
        }
    }

    /** The same for so many points, with an x, a y and an elevation for each. */
    public Rows<Ground> grounds(float[] points, int count, Rows<Ground> into) {
        try (Call call = object.begin()) {
            long first = call.put(points, 3L * count);
            long grounds = call.room((long) count * Header.GroundRow.SIZE);
            int status = Native.grounds(call.self, first, count, grounds);
            call.read(grounds, count, Header.GroundRow.SIZE, into);
            check(status);
            return into;
        }
    }
}

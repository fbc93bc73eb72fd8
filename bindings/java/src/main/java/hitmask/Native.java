// Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
package hitmask;

/** The functions of hitmask.h, with addresses as longs. {@code out} is {@link Call#out}. */
final class Native {
    static {
        Loader.load();
    }

    private Native() { }

    static native int insert(long zone, long bodies, int count, long handles);
    static native int remove(long zone, long bodies, int count);
    static native int walk(long zone, long bodies, int bodyCount, long positions, int positionCount);
    static native int teleport(long zone, long bodies, int bodyCount, long positions, int positionCount);
    static native int setLayers(long zone, long bodies, int bodyCount, long layers, int layerCount);
    static native int setNumbers(long zone, int field, long bodies, int bodyCount, long numbers, int
            numberCount);
    static native int setValues(long zone, int kind, long bodies, int bodyCount, long values, int
            valueCount);
    static native int setGroups(long zone, int kind, long bodies, int bodyCount, long groups, int
            groupCount);
    static native int setParts(long zone, long body, long parts, int count);
    static native int getBodies(long zone, long bodies, int count, long rewindNanos, long copies);
    static native int listBodies(long zone, long results, long out);
    static native int start(long zone, long casts, int count, long extras, int extraCount, long handles);
    static native int tick(long zone, long nowNanos, long results, long out);
    static native int cancel(long zone, long casts, int count);
    static native int cancelBy(long zone, long caster, long out);
    static native int steer(long zone, long casts, int castCount, long directions, int directionCount);
    static native int attach(long zone, long cast, long body);
    static native int putOut(long zone, long cast, long body, long out);
    static native int inside(long zone, long cast, long results, long out);
    static native int areasHolding(long zone, long bodies, int count, long results, long out);
    static native int watch(long zone, long cast, long bodies, int count);
    static native int getFlights(long zone, long casts, int count, long flights);
    static native int listFlights(long zone, long results, long out);
    static native int version();
    static native long message();
    static native int badRows(long out);
    static native int query(long zone, long casts, int count, long extras, int extraCount, long results,
            long out);
    static native int mask(long zone, long cast, long extras, int extraCount, long results, long out);
    static native int explain(long zone, long cast, long extras, int extraCount, long bodies, int count,
            long verdicts);
    static native int outline(long zone, long cast, float tolerance, long results, long out);
    static native int outlineFlight(long zone, long cast, float tolerance, long results, long out);
    static native int zoneRecord(long zone, long lengthNanos);
    static native int zoneRecording(long zone, long out);
    static native int recordingBytes(long recording, long results, long out);
    static native int recordingFree(long recording);
    static native int skillsNew(long out);
    static native int skillsFree(long skills);
    static native int skillsDefine(long skills, int kind, long name, int nameLen, long meaning);
    static native int skillsLoad(long skills, long text, int textLen, int flags);
    static native int skillsAddShape(long skills, long name, int nameLen, long parts, int partCount, long
            points, int pointCount, long targeting, long out);
    static native int skillsFind(long skills, long name, int nameLen, long out);
    static native int skillsDescribe(long skills, int number, long out);
    static native int mapNew(long walls, int count, long out);
    static native int mapWithMesh(long walls, int wallCount, long vertices, int coordinateCount, long
            indices, int indexCount, long firstId, long ids, int idCount, long layers, int layerCount, float
            clearance, long out);
    static native int mapFree(long map);
    static native int wallsAroundTiles(long tiles, int tileCount, int columns, float tileSize, float
            originX, float originY, long results, long out);
    static native int zoneSetMap(long zone, long map);
    static native int addDoors(long zone, long doors, int count);
    static native int removeDoors(long zone, long ids, int count);
    static native int listDoors(long zone, long results, long out);
    static native int sees(long zone, long lines, int count, long results, long seen);
    static native int firstWalls(long zone, long lines, int count, long walls);
    static native int grounds(long zone, long points, int count, long grounds);
    static native int resultsNew(long out);
    static native int resultsFree(long results);
    static native int zoneNew(long skills, long out);
    static native int zoneFree(long zone);
    static native int zoneInfo(long zone, long info);
    static native int zoneCounters(long zone, long counters);
    static native int zoneCopy(long zone, long source);
    static native int zoneKeepHistory(long zone, long lengthNanos);
    static native int zoneSave(long zone, long results, long out);
    static native int zoneRestore(long skills, long map, long bytes, int count, int flags, long nowNanos,
            long out);
}

package hitmask;

import java.nio.charset.StandardCharsets;

/**
 * The functions of hitmask.h, with addresses as longs. Each returns its status.
 *
 * <p>{@code out} is {@link Call#out}, where a function leaves up to three words.
 */
final class Native {
    static {
        Loader.load();
    }

    private Native() { }

    /** The UTF-8 that ends in a zero at this address. */
    static String text(long address) {
        byte[] bytes = new byte[textLength(address)];
        readBytes(address, bytes, bytes.length);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    static native long allocate(long bytes);
    static native void free(long address);
    static native long peek(long address);
    static native void poke(long address, long word);
    static native int textLength(long address);
    static native void readBytes(long address, byte[] array, int count);
    static native void readInts(long address, int[] array, int count);
    static native void readLongs(long address, long[] array, int count);
    static native void readFloats(long address, float[] array, int count);
    static native void writeBytes(long address, byte[] array, int count);
    static native void writeInts(long address, int[] array, int count);
    static native void writeLongs(long address, long[] array, int count);
    static native void writeFloats(long address, float[] array, int count);

    static native long message();
    static native int badRows(long out);
    static native int resultsNew(long out);
    static native int resultsFree(long results);

    static native int skillsNew(long out);
    static native int skillsFree(long skills);
    static native int skillsDefine(long skills, int kind, long name, int length, long meaning);
    static native int skillsLoad(long skills, long text, int length, int flags);
    static native int skillsAddShape(long skills, long name, int length, long parts, int partCount,
            long points, int pointCount, long targeting, long out);
    static native int skillsFind(long skills, long name, int length, long out);
    static native int skillsDescribe(long skills, int number, long out);

    static native int zoneNew(long skills, long out);
    static native int zoneFree(long zone);
    static native int zoneInfo(long zone, long info);
    static native int zoneKeepHistory(long zone, long nanos);
    static native int zoneSave(long zone, long results, long out);
    static native int zoneRestore(long skills, long map, long bytes, int count, int flags, long now, long out);

    static native int insert(long zone, long bodies, int count, long handles);
    static native int remove(long zone, long bodies, int count);
    static native int walk(long zone, long bodies, long positions, int count);
    static native int teleport(long zone, long bodies, long positions, int count);
    static native int setLayers(long zone, long bodies, long layers, int count);
    static native int setNumbers(long zone, int field, long bodies, long numbers, int count);
    static native int setValues(long zone, int kind, long bodies, long values, int count);
    static native int setGroups(long zone, int kind, long bodies, long groups, int count);
    static native int setParts(long zone, long body, long parts, int count);
    static native int getBodies(long zone, long bodies, int count, long rewind, long copies);
    static native int listBodies(long zone, long results, long out);

    static native int query(long zone, long casts, int count, long extras, int extraCount, long results, long out);
    static native int mask(long zone, long cast, long extras, int extraCount, long results, long out);
    static native int explain(long zone, long cast, long extras, int extraCount, long body, long verdict);
    static native int outline(long zone, long cast, float tolerance, long results, long out);
    static native int outlineFlight(long zone, long cast, float tolerance, long results, long out);

    static native int start(long zone, long casts, int count, long extras, int extraCount, long handles);
    static native int tick(long zone, long now, long results, long out);
    static native int tickWith(long zone, long now, Call judge, long results, long out);
    static native int cancel(long zone, long casts, int count);
    static native int cancelBy(long zone, long caster, long out);
    static native int steer(long zone, long casts, long directions, int count);
    static native int attach(long zone, long cast, long body);
    static native int putOut(long zone, long cast, long body, long out);
    static native int inside(long zone, long cast, long results, long out);
    static native int areasHolding(long zone, long bodies, int count, long results, long out);
    static native int watch(long zone, long cast, long bodies, int count);
    static native int getFlights(long zone, long casts, int count, long flights);
    static native int listFlights(long zone, long results, long out);

    static native int mapNew(long walls, int count, long out);
    static native int mapWithMesh(long walls, int wallCount, long vertices, int coordinateCount, long indices,
            int indexCount, long firstId, long ids, int idCount, long layers, int layerCount, float clearance,
            long out);
    static native int mapFree(long map);
    static native int wallsAroundTiles(long tiles, int count, int columns, float size, float x, float y,
            long results, long out);
    static native int zoneSetMap(long zone, long map);
    static native int addDoors(long zone, long doors, int count);
    static native int removeDoors(long zone, long ids, int count);
    static native int listDoors(long zone, long results, long out);
    static native int sees(long zone, long lines, int count, long results, long seen);
    static native int firstWalls(long zone, long lines, int count, long walls);
    static native int grounds(long zone, long points, int count, long grounds);
}

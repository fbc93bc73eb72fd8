package hitmask;

import static hitmask.Header.HitRow.*;

/** The bodies that a query has found, cast after cast. Use one again, and it makes no garbage. */
public final class Hits {
    private static final int HIT_WORDS = SIZE / Long.BYTES;

    private final Words hits = new Words();
    private int[] offsets = {0};
    private int castCount;

    /** No hits yet. */
    public Hits() { }

    /** The number of hits of all casts together. */
    public int size() {
        return hits.size / HIT_WORDS;
    }

    /** The handle of the body of a hit. */
    public long body(int hit) {
        return hits.array[HIT_WORDS * Checks.index("hit", hit, size()) + BODY / Long.BYTES];
    }

    /** Your id for the body of a hit. */
    public long id(int hit) {
        return hits.array[HIT_WORDS * Checks.index("hit", hit, size()) + ID / Long.BYTES];
    }

    /** The ids of all hits, in a new array. */
    public long[] ids() {
        long[] ids = new long[size()];
        for (int hit = 0; hit < ids.length; hit++) {
            ids[hit] = id(hit);
        }
        return ids;
    }

    /** The number of casts that were queried. */
    public int castCount() {
        return castCount;
    }

    /** The first hit of the cast with this index in the batch. */
    public int start(int cast) {
        return offsets[Checks.index("cast", cast, castCount)];
    }

    /** One past its last hit. */
    public int end(int cast) {
        return offsets[Checks.index("cast", cast, castCount) + 1];
    }

    /** A query that was refused as a whole has no offsets. */
    void readQuery(Call call, int casts) {
        long address = call.offsets();
        if (address == 0) {
            readList(0, 0);
            return;
        }
        if (casts >= offsets.length) {
            offsets = new int[Math.max(casts + 1, 2 * offsets.length)];
        }
        Memory.readInts(address, offsets, casts + 1);
        readList(call.first(), Integer.toUnsignedLong(offsets[casts]));
        castCount = casts;
    }

    void readList(long address, long count) {
        castCount = 0;
        hits.read(address, HIT_WORDS * count);
    }
}

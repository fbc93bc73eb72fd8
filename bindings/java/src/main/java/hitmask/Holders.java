package hitmask;

import static hitmask.Header.HolderRow.*;

/** The areas that hold some bodies, body after body. Use one again, and it makes no garbage. */
public final class Holders {
    private static final int WORDS = SIZE / Long.BYTES;

    private final Words rows = new Words();
    private int[] offsets = {0};
    private int bodyCount;

    /** No holders yet. */
    public Holders() { }

    /** The number of holders of all bodies together. */
    public int size() {
        return rows.size / WORDS;
    }

    /** The handle of a holder's cast. */
    public long cast(int holder) {
        return getLong(holder, CAST);
    }

    /** That cast's tag. */
    public long tag(int holder) {
        return getLong(holder, TAG);
    }

    /** The number of its skill. */
    public int skill(int holder) {
        return getInt(holder, SKILL);
    }

    /** Its caster's handle, which may be stale, or 0. */
    public long caster(int holder) {
        return getLong(holder, CASTER);
    }

    /** See {@link Event#hasCasterId}. */
    public boolean hasCasterId(int holder) {
        return getInt(holder, HAS_CASTER_ID) != 0;
    }

    /** See {@link Event#casterId}. */
    public long casterId(int holder) {
        return getLong(holder, CASTER_ID);
    }

    /** The number of bodies that were asked about. */
    public int bodyCount() {
        return bodyCount;
    }

    /** The first holder of the body with this index in the batch. */
    public int start(int body) {
        return offsets[Checks.index("body", body, bodyCount)];
    }

    /** One past its last holder. */
    public int end(int body) {
        return offsets[Checks.index("body", body, bodyCount) + 1];
    }

    /** A call that was refused as a whole has no offsets. */
    void read(Call call, int bodies) {
        bodyCount = 0;
        rows.size = 0;
        long address = call.offsets();
        if (address == 0) {
            return;
        }
        if (bodies >= offsets.length) {
            offsets = new int[Math.max(bodies + 1, 2 * offsets.length)];
        }
        Memory.readInts(address, offsets, bodies + 1);
        rows.read(call.first(), WORDS * Integer.toUnsignedLong(offsets[bodies]));
        bodyCount = bodies;
    }

    private long getLong(int holder, int offset) {
        return rows.array[WORDS * Checks.index("holder", holder, size()) + offset / Long.BYTES];
    }

    private int getInt(int holder, int offset) {
        return (int) (getLong(holder, offset) >>> offset * Byte.SIZE);
    }
}

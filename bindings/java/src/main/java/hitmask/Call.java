package hitmask;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.RandomAccess;

/**
 * The native memory of one call, which later calls use again.
 *
 * <p>Arguments and answers are copied. Pinning arrays would hold up the collector, and a view of
 * the library's memory could outlive it.
 */
final class Call implements AutoCloseable {
    private static final int MOST_ARGUMENTS = 5;

    /** The object that is called. */
    final long self;
    /** Three words for what a function gives: a number or an address, a count, and offsets. */
    final long out = allocate(3 * Long.BYTES);

    private final NativeObject owner;
    // A block for each argument, so that growing one moves no other.
    private final long[] blocks = new long[MOST_ARGUMENTS];
    private final long[] blockSizes = new long[MOST_ARGUMENTS];
    private int usedBlocks;
    private long results;

    // Rows cross the border together, through these.
    private final Words staged = new Words();
    private final Words extras = new Words();

    private final Event judged = new Event();
    private Judge judge;

    /** A call whose memory is not kept. */
    Call() {
        this(null, 0);
    }

    Call(NativeObject owner, long self) {
        this.owner = owner;
        this.self = self;
    }

    /** The address of room for so many bytes, rounded up to whole words. */
    long room(long bytes) {
        int block = usedBlocks++;
        if (bytes > blockSizes[block]) {
            long size = (Math.max(bytes, 2 * blockSizes[block]) + 7) & -8;
            long grown = allocate(size);
            Native.free(blocks[block]);
            blocks[block] = grown;
            blockSizes[block] = size;
        }
        return blocks[block];
    }

    long results() {
        if (results == 0) {
            HitmaskException.check(Native.resultsNew(out));
            results = first();
        }
        return results;
    }

    long put(long word) {
        long address = room(Long.BYTES);
        Native.poke(address, word);
        return address;
    }

    long putFloat(float number) {
        return putPoint(number, 0);
    }

    long putPoint(float x, float y) {
        return put(Row.pair(Float.floatToRawIntBits(x), Float.floatToRawIntBits(y)));
    }

    long putPoint(float x, float y, float elevation) {
        long address = room(3 * Float.BYTES);
        Native.poke(address, Row.pair(Float.floatToRawIntBits(x), Float.floatToRawIntBits(y)));
        Native.poke(address + Long.BYTES, Float.floatToRawIntBits(elevation));
        return address;
    }

    long put(byte[] bytes) {
        long address = room(bytes.length);
        Native.writeBytes(address, bytes, bytes.length);
        return address;
    }

    long put(int[] array, int count) {
        long address = room(Checks.fit(count, array.length) * (long) Integer.BYTES);
        Native.writeInts(address, array, count);
        return address;
    }

    long put(long[] array, int count) {
        long address = room(Checks.fit(count, array.length) * (long) Long.BYTES);
        Native.writeLongs(address, array, count);
        return address;
    }

    long put(float[] array, long count) {
        long address = room(Checks.fit(count, array.length) * (long) Float.BYTES);
        Native.writeFloats(address, array, (int) count);
        return address;
    }

    long put(Row row) {
        staged.size = 0;
        extras.size = 0;
        row.stage(staged, extras);
        return put(staged.array, staged.size);
    }

    /** The type is checked, since a script's list may hold anything, and rows differ in size. */
    <T extends Row> long put(List<T> rows, int count, Class<T> type) {
        List<T> indexed = rows instanceof RandomAccess ? rows : new ArrayList<>(rows);
        staged.size = 0;
        extras.size = 0;
        for (int i = 0; i < count; i++) {
            type.cast(indexed.get(i)).stage(staged, extras);
        }
        return put(staged.array, staged.size);
    }

    /** The extras of the casts that were put last. */
    long putExtras() {
        return extras.size == 0 ? 0 : put(extras.array, extras.size);
    }

    int extraCount() {
        return extras.size / Cast.EXTRA_WORDS;
    }

    long first() {
        return Native.peek(out);
    }

    int count() {
        return Math.toIntExact(Native.peek(out + Long.BYTES));
    }

    long offsets() {
        return Native.peek(out + 2 * Long.BYTES);
    }

    <T extends Row> Rows<T> read(long address, int count, int rowBytes, Rows<T> into) {
        int width = rowBytes / Long.BYTES;
        into.clear();
        staged.read(address, (long) count * width);
        for (int i = 0; i < count; i++) {
            System.arraycopy(staged.array, i * width, into.next().words, 0, width);
        }
        return into;
    }

    /** Reads so many flags of one bit or of eight, of which the lowest is set. */
    BitSet readFlags(long address, long count, int flagBits, BitSet into) {
        into.clear();
        staged.read(address, (count * flagBits + Long.SIZE - 1) / Long.SIZE);
        for (int i = 0; i < staged.size; i++) {
            for (long word = staged.array[i]; word != 0; word &= word - 1) {
                long flag = ((long) i * Long.SIZE + Long.numberOfTrailingZeros(word)) / flagBits;
                if (flag < count) {
                    into.set((int) flag);
                }
            }
        }
        return into;
    }

    float[][] readRings() {
        float[][] rings = new float[count()][];
        int[] starts = new int[rings.length + 1];
        Native.readInts(offsets(), starts, starts.length);
        Arrays.setAll(rings, ring -> {
            float[] points = new float[2 * (starts[ring + 1] - starts[ring])];
            Native.readFloats(first() + 2L * Float.BYTES * starts[ring], points, points.length);
            return points;
        });
        return rings;
    }

    Call judgedBy(Judge newJudge) {
        judge = newJudge;
        return this;
    }

    /** The library calls this during a tick. */
    int ask(long hit) {
        return judge.judge(Row.read(hit, judged)).ordinal();
    }

    @Override
    public void close() {
        usedBlocks = 0;
        judge = null;
        if (owner == null) {
            free();
        } else {
            owner.end(this);
        }
    }

    void free() {
        Native.resultsFree(results);
        Native.free(out);
        for (long block : blocks) {
            Native.free(block);
        }
    }

    private static long allocate(long bytes) {
        long address = Native.allocate(bytes);
        if (address == 0) {
            throw new OutOfMemoryError("hitmask cannot allocate " + bytes + " bytes");
        }
        return address;
    }
}

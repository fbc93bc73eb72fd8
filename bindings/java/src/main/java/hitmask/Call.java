package hitmask;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
    private static final int MOST_ARGUMENTS = 5, OUT_BYTES = 3 * Long.BYTES, SMALL_BYTES = 8 * Long.BYTES;
    /** So few stay in the nearest cache between their two copies. */
    private static final int ROWS_AT_ONCE = 64;

    /** The object that is called. */
    final long self;
    /** Three words for what a function gives: a number or an address, a count, and offsets. */
    final long out = allocate(SMALL_BYTES);

    // Those words, and after them the arguments of a single call. Java reaches them without a native call.
    private final ByteBuffer small = Memory.view(out, SMALL_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private int usedSmall = OUT_BYTES;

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
            Memory.free(blocks[block], blockSizes[block]);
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
        long address = out + usedSmall;
        small.putLong(usedSmall, word);
        usedSmall += Long.BYTES;
        return address;
    }

    long putFloat(float number) {
        return putPoint(number, 0);
    }

    long putPoint(float x, float y) {
        return put(Row.pair(Float.floatToRawIntBits(x), Float.floatToRawIntBits(y)));
    }

    long putPoint(float x, float y, float elevation) {
        long address = putPoint(x, y);
        putFloat(elevation);
        return address;
    }

    long put(byte[] bytes) {
        long address = room(bytes.length);
        Memory.writeBytes(address, bytes, bytes.length);
        return address;
    }

    long put(int[] array, int count) {
        long address = room(Checks.fit(count, array.length) * (long) Integer.BYTES);
        Memory.writeInts(address, array, count);
        return address;
    }

    long put(long[] array, int count) {
        long address = room(Checks.fit(count, array.length) * (long) Long.BYTES);
        Memory.writeLongs(address, array, count);
        return address;
    }

    long put(float[] array, long count) {
        long address = room(Checks.fit(count, array.length) * (long) Float.BYTES);
        Memory.writeFloats(address, array, (int) count);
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
            type.cast(rows instanceof Rows ? ((Rows<T>) rows).borrow(i) : indexed.get(i)).stage(staged, extras);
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
        return small.getLong(0);
    }

    int count() {
        return Math.toIntExact(small.getLong(Long.BYTES));
    }

    /** In place of a count. They fill only half of its word. */
    int flags() {
        return small.getInt(Long.BYTES);
    }

    long offsets() {
        return small.getLong(2 * Long.BYTES);
    }

    <T extends Row> Rows<T> read(long address, int count, int rowBytes, Rows<T> into) {
        int width = rowBytes / Long.BYTES;
        into.clear();
        for (int first = 0; first < count; first += ROWS_AT_ONCE) {
            staged.read(address + (long) first * rowBytes, Math.min(ROWS_AT_ONCE, count - first) * width);
            for (int word = 0; word < staged.size; word += width) {
                System.arraycopy(staged.array, word, into.next().words, 0, width);
            }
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

    byte[] readBytes() {
        return Memory.bytes(first(), count());
    }

    float[][] readRings() {
        float[][] rings = new float[count()][];
        int[] starts = new int[rings.length + 1];
        Memory.readInts(offsets(), starts, starts.length);
        Arrays.setAll(rings, ring -> {
            float[] points = new float[2 * (starts[ring + 1] - starts[ring])];
            Memory.readFloats(first() + 2L * Float.BYTES * starts[ring], points, points.length);
            return points;
        });
        return rings;
    }

    /** Ticks the zone with a judge, and returns the status. */
    int tick(long nowNanos, Judge newJudge) {
        judge = newJudge;
        return tickWith(self, nowNanos, results(), out);
    }

    private native int tickWith(long zone, long nowNanos, long ownResults, long words);

    /** The library calls this during a tick. */
    int ask(long hit) {
        return judge.judge(Row.read(hit, judged)).code;
    }

    @Override
    public void close() {
        usedBlocks = 0;
        usedSmall = OUT_BYTES;
        judge = null;
        if (owner == null) {
            free();
        } else {
            owner.end(this);
        }
    }

    void free() {
        Native.resultsFree(results);
        Memory.free(out, SMALL_BYTES);
        for (int block = 0; block < MOST_ARGUMENTS; block++) {
            Memory.free(blocks[block], blockSizes[block]);
        }
    }

    private static long allocate(long bytes) {
        long address = Memory.allocate(bytes);
        if (address == 0) {
            throw new OutOfMemoryError("hitmask cannot allocate " + bytes + " bytes");
        }
        return address;
    }
}

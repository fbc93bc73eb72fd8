package hitmask;

import java.util.Arrays;

/** A list of longs that keeps its room. */
final class Words {
    private static final long[] NONE = {};

    long[] array = NONE;
    int size;

    void add(long word) {
        reserve(size + 1L);
        array[size++] = word;
    }

    void add(long[] words, int count) {
        reserve((long) size + count);
        System.arraycopy(words, 0, array, size, count);
        size += count;
    }

    /** Replaces the list with a copy of native memory. */
    void read(long address, long count) {
        reserve(count);
        size = (int) count;
        Memory.readLongs(address, array, size);
    }

    private void reserve(long count) {
        if (count > array.length) {
            array = Arrays.copyOf(array, Math.max(Math.toIntExact(count), 2 * array.length));
        }
    }
}

package hitmask;

import java.util.Arrays;

/** Plain data that crosses to the library or back, such as a body, a cast or an event. It needs no closing. */
public abstract class Row {
    /** The bytes of a struct of hitmask.h. {@link Header} has the offsets of its fields. */
    final long[] words;
    /** Whether a {@link Rows} has given it away, and so must not use it again. */
    boolean isKept;

    Row(int bytes) {
        words = new long[bytes / Long.BYTES];
    }

    /** An int in its half of a word. A long is shifted by the count modulo 64, which picks the half. */
    static long placed(int offset, int value) {
        return Integer.toUnsignedLong(value) << offset * Byte.SIZE;
    }

    static long pair(int low, int high) {
        return placed(0, low) | placed(Integer.BYTES, high);
    }

    static <T extends Row> T read(long address, T into) {
        Memory.readLongs(address, into.words, into.words.length);
        return into;
    }

    /** Appends this row to those of a call. */
    void stage(Words rows, Words extras) {
        rows.add(words, words.length);
    }

    void zero() {
        Arrays.fill(words, 0);
    }

    final long getLong(int offset) {
        return words[offset / Long.BYTES];
    }

    final int getInt(int offset) {
        return (int) (getLong(offset) >>> offset * Byte.SIZE);
    }

    final float getFloat(int offset) {
        return Float.intBitsToFloat(getInt(offset));
    }

    final double getDouble(int offset) {
        return Double.longBitsToDouble(getLong(offset));
    }

    final void setLong(int offset, long value) {
        words[offset / Long.BYTES] = value;
    }

    final void setInt(int offset, int value) {
        setLong(offset, getLong(offset) & ~placed(offset, -1) | placed(offset, value));
    }

    final void setFloat(int offset, float value) {
        setInt(offset, Float.floatToRawIntBits(value));
    }

    final void setFlag(int offset, int flag, boolean isSet) {
        setInt(offset, isSet ? getInt(offset) | flag : getInt(offset) & ~flag);
    }
}

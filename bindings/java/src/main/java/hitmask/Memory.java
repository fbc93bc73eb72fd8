package hitmask;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Native memory, by its addresses. */
final class Memory {
    static {
        Loader.load();
    }

    private Memory() { }

    /** The UTF-8 that ends in a zero at this address. */
    static String text(long address) {
        return new String(bytes(address, textLength(address)), StandardCharsets.UTF_8);
    }

    static byte[] bytes(long address, int count) {
        byte[] bytes = new byte[count];
        readBytes(address, bytes, count);
        return bytes;
    }

    /** Zeroed memory, or 0 if there is none. */
    static native long allocate(long bytes);
    static native void free(long address, long bytes);
    static native ByteBuffer view(long address, long bytes);
    static native void readInts(long address, int[] array, int count);
    static native void readLongs(long address, long[] array, int count);
    static native void readFloats(long address, float[] array, int count);
    static native void writeBytes(long address, byte[] array, int count);
    static native void writeInts(long address, int[] array, int count);
    static native void writeLongs(long address, long[] array, int count);
    static native void writeFloats(long address, float[] array, int count);
    private static native void readBytes(long address, byte[] array, int count);
    private static native int textLength(long address);
}

package hitmask;

/** A copy of what a zone has recorded. It never changes, so any thread may use it at any time. */
public final class Recording implements AutoCloseable {
    private final NativeObject object;

    Recording(long address) {
        object = new NativeObject("Recording", address, Native::recordingFree);
    }

    /** The file that {@code hitmask run --recording} reads. This takes about as long as {@link Zone#save}. */
    public byte[] toBytes() {
        try (Call recording = object.begin(); Call call = new Call()) {
            HitmaskException.check(Native.recordingBytes(recording.self, call.results(), call.out));
            return call.readBytes();
        }
    }

    /** Frees the copy. */
    @Override
    public void close() {
        object.close();
    }
}

package hitmask;

import java.util.ArrayDeque;
import java.util.function.LongConsumer;

/** Owns an object of the library, and frees it once it is closed and the last call has left it. */
final class NativeObject {
    private final String name;
    private final long address;
    private final LongConsumer free;
    private final ArrayDeque<Call> idleCalls = new ArrayDeque<>();
    private int runningCalls;
    private boolean isClosed;

    NativeObject(String name, long address, LongConsumer free) {
        this.name = name;
        this.address = address;
        this.free = free;
    }

    /** The object stays alive until the call is closed. */
    synchronized Call begin() {
        if (isClosed) {
            throw new IllegalStateException("this " + name + " is closed");
        }
        Call call = idleCalls.isEmpty() ? new Call(this, address) : idleCalls.pop();
        runningCalls++;
        return call;
    }

    synchronized void end(Call call) {
        runningCalls--;
        idleCalls.push(call);
        freeIfUnused();
    }

    synchronized void close() {
        if (!isClosed) {
            isClosed = true;
            freeIfUnused();
        }
    }

    private void freeIfUnused() {
        if (isClosed && runningCalls == 0) {
            idleCalls.forEach(Call::free);
            idleCalls.clear();
            free.accept(address);
        }
    }
}

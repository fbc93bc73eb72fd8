// Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
package hitmask;

import static hitmask.Header.CountersRow.*;

/** A zone's size and its work in the last tick, for a server's metrics. */
public final class Counters extends Row {
    /** A blank one, to be filled. */
    public Counters() {
        super(SIZE);
    }

    /** How many bodies the zone has. */
    public long bodies() {
        return getLong(BODIES);
    }

    /** How many casts are in flight. */
    public long casts() {
        return getLong(CASTS);
    }

    /**
     * The shapes that were tested: the queries since the tick before, the shots in flight, the pulses and
     * hops, each step of a turn, and the areas that somebody may have entered or left.
     */
    public long tests() {
        return getLong(TESTS);
    }

    /** The events of the last tick. */
    public long events() {
        return getLong(EVENTS);
    }

    /** The memory of the zone's state and of its recording, without scratch, skills and the map. */
    public long bytes() {
        return getLong(BYTES);
    }
}

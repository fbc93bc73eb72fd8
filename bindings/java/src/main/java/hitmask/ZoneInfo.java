package hitmask;

import static hitmask.Header.ZoneInfoRow.*;

/** How a zone stands. See {@link Zone#info}. */
public final class ZoneInfo extends Row {
    // BEGIN GENERATED
    // Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.

    /** A blank one, to be filled. */
    public ZoneInfo() {
        super(SIZE);
    }

    /** The time of its last tick, or 0. */
    public long lastTickNanos() {
        return getLong(LAST_TICK_NS);
    }

    /** How much history the zone keeps. */
    public long historyNanos() {
        return getLong(HISTORY_NS);
    }

    /** How far back a cast can go just now. */
    public long maxRewindNanos() {
        return getLong(MAX_REWIND_NS);
    }

    // END GENERATED

    /**
     * When a cast next has something to do, or {@link Long#MAX_VALUE} for never. While no body or door
     * changes, ticks before then can be left out.
     */
    public long nextDueNanos() {
        return getLong(NEXT_DUE_NS) < 0 ? Long.MAX_VALUE : getLong(NEXT_DUE_NS);
    }

    /** How many bodies it has. */
    public int bodyCount() {
        return getInt(BODIES);
    }

    /** How many casts have yet to report their end. */
    public int castCount() {
        return getInt(CASTS);
    }
}

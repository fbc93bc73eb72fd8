package hitmask;

/** How a zone stands. See {@link Zone#info}. */
public final class ZoneInfo extends Row {
    static final int BYTES = 64;
    private static final int LAST_TICK_NS = 0, NEXT_DUE_NS = 8, HISTORY_NS = 16, MAX_REWIND_NS = 24, BODIES = 32,
            CASTS = 36;

    /** A blank one, for a zone to fill. */
    public ZoneInfo() {
        super(BYTES);
    }

    /** The time of its last tick, or 0. */
    public long lastTickNanos() {
        return getLong(LAST_TICK_NS);
    }

    /**
     * When a cast next has something to do, or {@link Long#MAX_VALUE} for never. While no body or door
     * changes, ticks before then can be left out.
     */
    public long nextDueNanos() {
        return getLong(NEXT_DUE_NS) < 0 ? Long.MAX_VALUE : getLong(NEXT_DUE_NS);
    }

    /** How much of the past it keeps. */
    public long historyNanos() {
        return getLong(HISTORY_NS);
    }

    /** How far back a cast can go just now. */
    public long maxRewindNanos() {
        return getLong(MAX_REWIND_NS);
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

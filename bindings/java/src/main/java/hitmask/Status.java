// Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
package hitmask;

/** The outcome of a call. Treat an unknown status as a failure. */
public enum Status {
    /** Some rows were skipped, and all others were done. See {@link HitmaskException#badRows}. */
    BAD_ROWS(1),
    /**
     * A null or misaligned pointer, an unknown code or flag, a field without its flag, a reserved field that
     * is not 0, or a name that is not UTF-8.
     */
    BAD_ARGUMENT(2),
    /** A number is NaN, infinite or out of its range. */
    BAD_VALUE(3),
    /** Columns differ in length. */
    UNEQUAL_LENGTHS(4),
    /** A count is past a limit. */
    TOO_MANY(5),
    /** The body was removed, or belongs to another zone. */
    NO_SUCH_BODY(6),
    /** The cast has ended, or belongs to another zone. */
    NO_SUCH_CAST(7),
    /** No skill has this name or number. */
    NO_SUCH_SKILL(8),
    /** No door has this id. */
    NO_SUCH_DOOR(9),
    /** The skill needs an aim point. */
    NO_AIM_POINT(10),
    /** The skill needs a target. */
    NO_TARGET(11),
    /** The skill needs a caster. */
    NO_CASTER(12),
    /** A setting does not go with the rest, such as a query of a skill that takes time. */
    CONFLICT(13),
    /** A file of skills, or a shape, has mistakes. The message has a line for each. */
    BAD_SKILL(14),
    /** A tick's time lies before the last one's. */
    TICK_RUNS_BACKWARDS(15),
    /** The bytes are no snapshot, or are cut short, damaged or from a later release. */
    BAD_SNAPSHOT(16),
    /** The map, or a skill in flight, is not the one that the snapshot was saved with. */
    SNAPSHOT_MISMATCH(17),
    /** The object is in use, by another thread or by the call that is calling you back. */
    BUSY(18),
    /** A bug in hitmask. An object that it left half changed can only be freed. */
    PANIC(19),
    /** The call looks into the past, but the zone keeps no history. */
    NO_HISTORY(20),
    /** The cast has a caster but no position. */
    NO_POSITION(21);

    final int code;

    Status(int code) {
        this.code = code;
    }

    private static final Status[] ALL = values();

    static Status of(int code) {
        return ALL[code - 1];
    }
}

package hitmask;

/** Why a call was refused. Later releases may add to these. */
public enum Status {
    /** Some rows of a batch were skipped, and all others were done. */
    BAD_ROWS,
    /** An argument is malformed. */
    BAD_ARGUMENT,
    /** A number is NaN, infinite or out of its range. */
    BAD_VALUE,
    /** Columns differ in length. */
    UNEQUAL_LENGTHS,
    /** A count is past a limit. */
    TOO_MANY,
    /** The body was removed, or belongs to another zone. */
    NO_SUCH_BODY,
    /** The cast has ended, or belongs to another zone. */
    NO_SUCH_CAST,
    /** No skill has this name or number. */
    NO_SUCH_SKILL,
    /** No door has this id. */
    NO_SUCH_DOOR,
    /** The skill needs an aim point. */
    NO_AIM_POINT,
    /** The skill needs a target. */
    NO_TARGET,
    /** The skill needs a caster. */
    NO_CASTER,
    /** A setting does not go with the rest, such as a query of a skill that takes time. */
    CONFLICT,
    /** A file of skills, or a shape, has mistakes. The message has a line for each. */
    BAD_SKILL,
    /** A tick's time lies before the last one's. */
    TICK_RUNS_BACKWARDS,
    /** The bytes are no snapshot, or are cut short, damaged or from a later release. */
    BAD_SNAPSHOT,
    /** The map, or a skill in flight, is not the one that the snapshot was saved with. */
    SNAPSHOT_MISMATCH,
    /** The zone is in use, by another thread or by the tick that is asking your judge. */
    BUSY,
    /** A bug in hitmask. An object that it left half changed can only be closed. */
    PANIC,
    /** The call looks into the past, but the zone keeps no history. */
    NO_HISTORY;

    private static final Status[] ALL = values();

    static Status of(int code) {
        return ALL[code - 1];
    }

    int code() {
        return ordinal() + 1;
    }
}

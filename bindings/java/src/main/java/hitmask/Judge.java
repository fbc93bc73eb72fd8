package hitmask;

/** Your say on each hit of a tick, before it happens: dodges, shields and the like. */
@FunctionalInterface
public interface Judge {
    // BEGIN GENERATED
    // Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.

    /** What the judge of {@link Zone#tick} says of a hit that is about to happen. */
    enum Answer {
        /** The body is hit. */
        HIT(0),
        /** The body is not hit, and does not count toward a cap. */
        PASS(1),
        /** The body is not hit, and the cast ends here. */
        STOP(2),
        /** The body is hit, and the cast ends here. */
        HIT_AND_STOP(3);

        final int code;

        Answer(int code) {
            this.code = code;
        }
    }

    // END GENERATED

    /**
     * The event lacks its position, distance and rewind. The next overwrites it, so keep its {@link Event#duplicate}.
     * Meanwhile the zone gives its bodies, and all other calls on it are {@link Status#BUSY}.
     */
    Answer judge(Event hit);
}

// Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
package hitmask;

/** Why a body was hit or missed. Of several reasons, the one listed first is given. */
public enum Reason {
    /** The body was hit. */
    HIT(1),
    /** The body is not in the zone, or was not at the time that the cast is rewound to. */
    GONE(2),
    /** The body is the caster. */
    CASTER(3),
    /** The body fails a filter on layers. */
    WRONG_LAYER(4),
    /** A filter on groups has no caster to compare with. */
    NO_CASTER(5),
    /** The body fails a filter on groups. */
    WRONG_GROUP(6),
    /** The body is too far above the cast; {@code by} is the excess. */
    TOO_HIGH(7),
    /** The body is too far below the cast; {@code by} is the excess. */
    TOO_LOW(8),
    /** The cast's extras exclude the body. */
    LEFT_OUT(9),
    /** A locked or homing cast is after another body. */
    NOT_THE_TARGET(10),
    /** The shape misses the body; {@code by} is the gap. */
    OUTSIDE(11),
    /** The hit comes from another side than the skill's approach; {@code by} is the excess in degrees. */
    WRONG_SIDE(12),
    /** {@code wall} hides the body. */
    HIDDEN(13),
    /** The cast has hit the body before. */
    ALREADY_HIT(14),
    /** The judge let the body pass, or stopped the cast before it. */
    SPARED(15),
    /** Other bodies filled the cap. */
    BEYOND_CAP(16),
    /** The body fails a filter on a value. */
    WRONG_VALUE(17),
    /** The body is the target, which the skill spares. */
    TARGET(18);

    final int code;

    Reason(int code) {
        this.code = code;
    }

    private static final Reason[] ALL = values();

    static Reason of(int code) {
        return ALL[code - 1];
    }
}

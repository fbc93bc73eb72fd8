package hitmask;

/** Why a body was hit or missed. Of several reasons, the first is given. Later releases may add to these. */
public enum Reason {
    /** It was hit. */
    HIT,
    /** It is not in the zone, or was not at the time that the cast is rewound to. */
    GONE,
    /** It is the caster. */
    CASTER,
    /** It fails a filter on layers. */
    WRONG_LAYER,
    /** A filter on groups has no caster to compare with. */
    NO_CASTER,
    /** It fails a filter on groups. */
    WRONG_GROUP,
    /** It is too far above the cast, {@code by()} so much. */
    TOO_HIGH,
    /** It is too far below the cast, {@code by()} so much. */
    TOO_LOW,
    /** {@link Cast#except} leaves it out. */
    LEFT_OUT,
    /** A locked or homing cast is after another body. */
    NOT_THE_TARGET,
    /** The shape misses it, {@code by()} so much. */
    OUTSIDE,
    /** The hit comes from another side than the skill's approach, {@code by()} so many degrees. */
    WRONG_SIDE,
    /** {@code wall()} hides it. */
    HIDDEN,
    /** The cast has hit it before. */
    ALREADY_HIT,
    /** The judge let it pass, or stopped the cast before it. */
    SPARED,
    /** Other bodies took all the places. */
    BEYOND_CAP,
    /** It fails a filter on a value. */
    WRONG_VALUE,
    /** It is the target, which the skill spares. */
    TARGET;

    private static final Reason[] ALL = values();

    static Reason of(int code) {
        return ALL[code - 1];
    }
}

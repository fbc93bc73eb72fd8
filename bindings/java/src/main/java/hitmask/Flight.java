package hitmask;

/** A cast under way, as of the last tick. */
public final class Flight extends Row {
    static final int BYTES = 112;
    private static final int CAST = 0, ROOT = 8, TAG = 16, CASTER = 24, TARGET = 32, LAUNCH_NS = 40, SKILL = 48,
            COPY = 52, X = 56, Y = 60, ELEVATION = 64, DIRECTION_X = 68, DIRECTION_Y = 72, SCALE = 76,
            AIM_DISTANCE = 80, RADIUS = 84, HAS_RADIUS = 88, IS_LAUNCHED = 92;

    /** A blank one, for {@link Rows}. */
    public Flight() {
        super(BYTES);
    }

    /** Its handle. */
    public long cast() {
        return getLong(CAST);
    }

    /** See {@link Event#root}. */
    public long root() {
        return getLong(ROOT);
    }

    /** Its tag. */
    public long tag() {
        return getLong(TAG);
    }

    /** The caster's handle, which may be stale, or 0. */
    public long caster() {
        return getLong(CASTER);
    }

    /** The same for its target. */
    public long target() {
        return getLong(TARGET);
    }

    /** When its wind-up ends. */
    public long launchNanos() {
        return getLong(LAUNCH_NS);
    }

    /** Whether its wind-up is over. */
    public boolean isLaunched() {
        return getInt(IS_LAUNCHED) != 0;
    }

    /** Its skill's number. */
    public int skill() {
        return getInt(SKILL);
    }

    /** Which of the cast's copies it is, from 0. */
    public int copy() {
        return getInt(COPY);
    }

    /** The shape's origin. */
    public float x() {
        return getFloat(X);
    }

    /** See {@link #x}. */
    public float y() {
        return getFloat(Y);
    }

    /** The shape's elevation. */
    public float elevation() {
        return getFloat(ELEVATION);
    }

    /** The shape's facing, a unit vector. */
    public float directionX() {
        return getFloat(DIRECTION_X);
    }

    /** See {@link #directionX}. */
    public float directionY() {
        return getFloat(DIRECTION_Y);
    }

    /** What the shape's size is multiplied by. */
    public float scale() {
        return getFloat(SCALE);
    }

    /** How long a shape is that reaches for an aim point; otherwise 0. */
    public float aimDistance() {
        return getFloat(AIM_DISTANCE);
    }

    /** Whether it is a widening circle or a front. */
    public boolean hasRadius() {
        return getInt(HAS_RADIUS) != 0;
    }

    /** The radius of that. */
    public float radius() {
        return getFloat(RADIUS);
    }
}

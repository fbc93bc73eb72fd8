// Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
package hitmask;

import static hitmask.Header.FlightRow.*;

/** A cast under way, as of the last tick. */
public final class Flight extends Row {
    /** A blank one, to be filled. */
    public Flight() {
        super(SIZE);
    }

    /** Its handle. */
    public long cast() {
        return getLong(CAST);
    }

    /** The handle that {@link Zone#start} gave, as in an event. */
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

    /** The target's handle, which may be stale, or 0. */
    public long target() {
        return getLong(TARGET);
    }

    /** When its wind-up ends. */
    public long launchNanos() {
        return getLong(LAUNCH_NS);
    }

    /** Its skill's number. */
    public int skill() {
        return getInt(SKILL);
    }

    /** Which of the cast's copies this is, from 0. */
    public int copy() {
        return getInt(COPY);
    }

    /** The shape's origin. */
    public float x() {
        return getFloat(X);
    }

    /** The y that goes with {@code x}. */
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

    /** The y that goes with {@code directionX}. */
    public float directionY() {
        return getFloat(DIRECTION_Y);
    }

    /** What the shape's size is multiplied by. */
    public float scale() {
        return getFloat(SCALE);
    }

    /** The length of a shape that reaches to an aim point; otherwise 0. */
    public float aimDistance() {
        return getFloat(AIM_DISTANCE);
    }

    /** The current radius of a widening circle or of a front. */
    public float radius() {
        return getFloat(RADIUS);
    }

    /** Whether the shape is a widening circle or a front. */
    public boolean hasRadius() {
        return getInt(HAS_RADIUS) != 0;
    }

    /** Whether its wind-up is over. */
    public boolean isLaunched() {
        return getInt(IS_LAUNCHED) != 0;
    }
}

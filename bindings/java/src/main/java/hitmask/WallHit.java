// Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
package hitmask;

import static hitmask.Header.WallHitRow.*;

/** Where a line first meets a wall; all 0 if it meets none. */
public final class WallHit extends Row {
    /** A blank one, to be filled. */
    public WallHit() {
        super(SIZE);
    }

    /** The wall's id: the lowest of those met at that point. */
    public long wall() {
        return getLong(WALL);
    }

    /** The distance from the line's start. */
    public double distance() {
        return getDouble(DISTANCE);
    }

    /** A point just before the wall, strictly on the near side, where a body can be put. */
    public float x() {
        return getFloat(X);
    }

    /** The y that goes with {@code x}. */
    public float y() {
        return getFloat(Y);
    }

    /** Whether the line meets a wall. */
    public boolean isMet() {
        return getInt(IS_MET) != 0;
    }

    /** The line's elevation at {@code x} and {@code y}. */
    public float elevation() {
        return getFloat(ELEVATION);
    }
}

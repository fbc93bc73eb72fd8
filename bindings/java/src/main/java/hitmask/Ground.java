// Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
package hitmask;

import static hitmask.Header.GroundRow.*;

/** The ground at a point; all 0 if there is none. */
public final class Ground extends Row {
    /** A blank one, to be filled. */
    public Ground() {
        super(SIZE);
    }

    /** The triangle's id: the lowest of those at that elevation. */
    public long triangle() {
        return getLong(TRIANGLE);
    }

    /** The triangle's elevation at the point. */
    public float elevation() {
        return getFloat(ELEVATION);
    }

    /** Whether there is ground. */
    public boolean isFound() {
        return getInt(IS_FOUND) != 0;
    }
}

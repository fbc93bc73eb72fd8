package hitmask;

/** The ground at a point. If there is none, all numbers are 0. */
public final class Ground extends Row {
    static final int BYTES = 16;
    private static final int TRIANGLE = 0, ELEVATION = 8, IS_FOUND = 12;

    /** A blank one, for {@link Rows}. */
    public Ground() {
        super(BYTES);
    }

    /** Whether there is ground. */
    public boolean isFound() {
        return getInt(IS_FOUND) != 0;
    }

    /** The triangle's id: the lowest of those at that elevation. */
    public long triangle() {
        return getLong(TRIANGLE);
    }

    /** The triangle's elevation at the point. */
    public float elevation() {
        return getFloat(ELEVATION);
    }
}

package hitmask;

/** Where a line first meets a wall. If it meets none, all numbers are 0. */
public final class WallHit extends Row {
    static final int BYTES = 32;
    private static final int WALL = 0, DISTANCE = 8, X = 16, Y = 20, IS_MET = 24, ELEVATION = 28;

    /** A blank one, for {@link Rows}. */
    public WallHit() {
        super(BYTES);
    }

    /** Whether it meets one. */
    public boolean isMet() {
        return getInt(IS_MET) != 0;
    }

    /** The wall's id: the lowest of those met at that point. */
    public long wall() {
        return getLong(WALL);
    }

    /** From the line's start. */
    public double distance() {
        return getDouble(DISTANCE);
    }

    /** A point just before the wall, strictly on the near side, where a body can be put. */
    public float x() {
        return getFloat(X);
    }

    /** See {@link #x}. */
    public float y() {
        return getFloat(Y);
    }

    /** The line's elevation at that point. */
    public float elevation() {
        return getFloat(ELEVATION);
    }
}

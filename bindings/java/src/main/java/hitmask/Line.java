package hitmask;

import static hitmask.Header.LineRow.*;

import hitmask.Header.Given;

/** A straight line to hold against the walls. */
public final class Line extends Row {
    /** A line of no length at the origin. */
    public Line() {
        super(SIZE);
    }

    /** Sets its start and its end. */
    public Line between(float x1, float y1, float x2, float y2) {
        setFloat(X1, x1);
        setFloat(Y1, y1);
        setFloat(X2, x2);
        setFloat(Y2, y2);
        return this;
    }

    /** Sets the elevations of its start and its end. */
    public Line elevations(float start, float end) {
        setFloat(ELEVATION1, start);
        setFloat(ELEVATION2, end);
        return this;
    }

    /** Counts a wall that has layers only with one of these. */
    public Line wallLayers(long bits) {
        setLong(WALL_LAYERS, bits);
        setFlag(GIVEN, Given.WALL_LAYERS, true);
        return this;
    }
}

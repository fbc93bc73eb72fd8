package hitmask;

import static hitmask.Header.WallRow.*;

import hitmask.Header.Given;
import java.util.ArrayList;
import java.util.List;

/** A wall of a map, or a door: a segment that blocks from both sides. */
public final class Wall extends Row {
    /** A blank one, for {@link Rows}. */
    public Wall() {
        super(SIZE);
    }

    /** A wall of any height, with this id. */
    public Wall(long id) {
        this();
        id(id);
    }

    /**
     * The edges between the solid and the free tiles of a grid, with ids from 1. Rows of {@code columns}
     * tiles run from the origin toward +x and then +y; 0 is free, as is all around the grid.
     */
    public static List<Wall> aroundTiles(byte[] tiles, int columns, float tileSize, float originX, float originY) {
        try (Call call = new Call()) {
            HitmaskException.check(Native.wallsAroundTiles(call.put(tiles), tiles.length,
                    Checks.notNegative("columns", columns), tileSize, originX, originY, call.results(), call.out));
            return new ArrayList<>(call.read(call.first(), call.count(), SIZE, new Rows<>(Wall::new)));
        }
    }

    /** Sets your name for it, which several may share. */
    public Wall id(long id) {
        setLong(ID, id);
        return this;
    }

    /** Your name for it. */
    public long id() {
        return getLong(ID);
    }

    /** Sets its ends. */
    public Wall between(float x1, float y1, float x2, float y2) {
        setFloat(X1, x1);
        setFloat(Y1, y1);
        setFloat(X2, x2);
        setFloat(Y2, y2);
        return this;
    }

    /** One end. */
    public float x1() {
        return getFloat(X1);
    }

    /** See {@link #x1}. */
    public float y1() {
        return getFloat(Y1);
    }

    /** The other end. */
    public float x2() {
        return getFloat(X2);
    }

    /** See {@link #x2}. */
    public float y2() {
        return getFloat(Y2);
    }

    /** Sets the bits that {@code wall_layers} looks at. They have nothing to do with bodies' layers. */
    public Wall layers(long bits) {
        setLong(LAYERS, bits);
        return this;
    }

    /** Its layers. */
    public long layers() {
        return getLong(LAYERS);
    }

    /** Makes it block only from this elevation up. */
    public Wall bottom(float elevation) {
        setFloat(BOTTOM, elevation);
        setFlag(GIVEN, Given.BOTTOM, true);
        return this;
    }

    /** The elevation from which it blocks, or negative infinity. */
    public float bottom() {
        return (getInt(GIVEN) & Given.BOTTOM) == 0 ? Float.NEGATIVE_INFINITY : getFloat(BOTTOM);
    }

    /** Makes it block only up to this elevation. */
    public Wall top(float elevation) {
        setFloat(TOP, elevation);
        setFlag(GIVEN, Given.TOP, true);
        return this;
    }

    /** The elevation up to which it blocks, or infinity. */
    public float top() {
        return (getInt(GIVEN) & Given.TOP) == 0 ? Float.POSITIVE_INFINITY : getFloat(TOP);
    }
}

package hitmask;

import static hitmask.Header.BodyRow.*;

/** A disc that skills can hit. A zone takes and gives copies, so change a body there through {@link Zone}. */
public final class Body extends Row {
    // BEGIN GENERATED
    // Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.

    /** What {@link Zone#set} writes. */
    public enum Field {
        /** The radius. */
        RADIUS(1),
        /** The elevation. */
        ELEVATION(2),
        /** The height. */
        HEIGHT(3),
        /** The facing. */
        FACING_DEG(4);

        final int code;

        Field(int code) {
            this.code = code;
        }
    }

    // END GENERATED

    /** A point at the origin, with the id 0. */
    public Body() {
        super(SIZE);
    }

    /** A point at the origin, with this id. */
    public Body(long id) {
        this();
        id(id);
    }

    /** Your name for it. It comes back with every hit, and breaks ties, so keep it unique. */
    public Body id(long id) {
        setLong(ID, id);
        return this;
    }

    /** Your name for it. */
    public long id() {
        return getLong(ID);
    }

    /** Sets its centre. */
    public Body at(float x, float y) {
        setFloat(X, x);
        setFloat(Y, y);
        return this;
    }

    /** Its centre, along the plane's first axis. */
    public float x() {
        return getFloat(X);
    }

    /** And along the second. */
    public float y() {
        return getFloat(Y);
    }

    /** Sets its radius; 0 is a point. */
    public Body radius(float radius) {
        setFloat(RADIUS, radius);
        return this;
    }

    /** Its radius. */
    public float radius() {
        return getFloat(RADIUS);
    }

    /** Sets the bits that filters look at. */
    public Body layers(long bits) {
        setLong(LAYERS, bits);
        return this;
    }

    /** The bits that filters look at. */
    public long layers() {
        return getLong(LAYERS);
    }

    /** Sets where its feet are over the plane. */
    public Body elevation(float elevation) {
        setFloat(ELEVATION, elevation);
        return this;
    }

    /** Where its feet are over the plane. */
    public float elevation() {
        return getFloat(ELEVATION);
    }

    /** Sets how far it reaches up from its feet. */
    public Body height(float height) {
        setFloat(HEIGHT, height);
        return this;
    }

    /** How far it reaches up from its feet. */
    public float height() {
        return getFloat(HEIGHT);
    }

    /** Sets where it faces, from the first axis toward the second. */
    public Body facingDeg(float degrees) {
        setFloat(FACING_DEG, degrees);
        return this;
    }

    /** Where it faces. */
    public float facingDeg() {
        return getFloat(FACING_DEG);
    }

    /** Puts it into a group of a kind from 0 to 3, such as a party or a guild. The group 0 is none. */
    public Body group(int kind, int group) {
        setInt(GROUPS + offsetOf(kind), group);
        return this;
    }

    /** Its group of this kind. */
    public int group(int kind) {
        return getInt(GROUPS + offsetOf(kind));
    }

    /** Sets a number to order hits by, of a kind from 0 to 3, such as health. */
    public Body value(int kind, float value) {
        setFloat(VALUES + offsetOf(kind), value);
        return this;
    }

    /** Its value of this kind. */
    public float value(int kind) {
        return getFloat(VALUES + offsetOf(kind));
    }

    private static int offsetOf(int kind) {
        return Integer.BYTES * Checks.kind(kind);
    }
}

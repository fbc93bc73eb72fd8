package hitmask;

import static hitmask.Header.Shape.*;
import static hitmask.Header.ShapePartRow.*;

import java.util.ArrayList;
import java.util.List;

/** A shape for {@link Skills#add}, in a frame whose +x is the cast's facing. Sizes mean what a skill file's keys do. */
public final class Shape extends Row {
    final float[] corners;
    final List<Shape> holes = new ArrayList<>();

    private Shape(int kind, float... corners) {
        super(SIZE);
        this.corners = corners.clone();
        setInt(KIND, kind);
        setInt(CORNERS, Checks.tuples("corner", corners, 2));
    }

    /** A disc around the origin. */
    public static Shape circle(float radius) {
        return new Shape(CIRCLE).with(RADIUS, radius);
    }

    /** A disc with a hole. */
    public static Shape ring(float innerRadius, float radius) {
        return new Shape(RING).with(INNER_RADIUS, innerRadius).with(RADIUS, radius);
    }

    /** A cone with this full angle. */
    public static Shape sector(float radius, float angleDeg) {
        return new Shape(SECTOR).with(RADIUS, radius).with(ANGLE_DEG, angleDeg);
    }

    /** A cone that starts at a distance. */
    public static Shape sector(float innerRadius, float radius, float angleDeg) {
        return sector(radius, angleDeg).with(INNER_RADIUS, innerRadius);
    }

    /** A rectangle ahead of the origin. */
    public static Shape rect(float length, float width) {
        return new Shape(RECT).with(LENGTH, length).with(WIDTH, width);
    }

    /** A rectangle that reaches the aim point. */
    public static Shape rectToAim(float width) {
        return new Shape(RECT_TO_AIM).with(WIDTH, width);
    }

    /** A rectangle whose far end has another width. */
    public static Shape trapezoid(float length, float width, float endWidth) {
        return new Shape(TRAPEZOID).with(LENGTH, length).with(WIDTH, width).with(END_WIDTH, endWidth);
    }

    /** A line ahead of the origin, with a radius. */
    public static Shape capsule(float length, float radius) {
        return new Shape(CAPSULE).with(LENGTH, length).with(RADIUS, radius);
    }

    /** A capsule that reaches the aim point. */
    public static Shape capsuleToAim(float radius) {
        return new Shape(CAPSULE_TO_AIM).with(RADIUS, radius);
    }

    /** Two bars that cross at the origin. */
    public static Shape cross(float length, float width) {
        return new Shape(CROSS).with(LENGTH, length).with(WIDTH, width);
    }

    /** A polygon, convex or not, and its holes. Each has x and y for each corner. */
    public static Shape polygon(float[] corners, float[]... holes) {
        Shape polygon = new Shape(POLYGON, corners);
        for (float[] hole : holes) {
            polygon.holes.add(new Shape(HOLE, hole));
        }
        return polygon;
    }

    /** Makes a rectangle reach so far behind the origin. */
    public Shape back(float back) {
        return with(BACK, back);
    }

    /** Turns it about its own origin. */
    public Shape turnDeg(float degrees) {
        return with(TURN_DEG, degrees);
    }

    /** Moves it, after the turn, along the facing and to the side of +y. */
    public Shape offset(float forward, float side) {
        return with(OFFSET_FORWARD, forward).with(OFFSET_SIDE, side);
    }

    private Shape with(int field, float value) {
        setFloat(field, value);
        return this;
    }
}

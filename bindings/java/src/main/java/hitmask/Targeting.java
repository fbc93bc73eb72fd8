package hitmask;

import static hitmask.Header.Rule.*;
import static hitmask.Header.TargetingRow.*;

import hitmask.Header.Given;

/** Whom a shape built in code hits. Filters on layers come with each cast; chains need a skill as text. */
public final class Targeting extends Row {
    // BEGIN GENERATED
    // Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.

    /** The order of hits. Ties go to the lower id. */
    public enum Order {
        /** Whichever is quickest; under a cap, the nearest first. */
        ANY(0),
        /** By the distance to the body's centre. */
        NEAREST(1),
        /** The reverse of NEAREST. */
        FARTHEST(2),
        /** By id. */
        ID(3),
        /** By a hash of the id and a seed, which by default differs from cast to cast. */
        RANDOM(4),
        /** By the value {@code orderBy}, the least first. */
        LOWEST(5),
        /** The reverse of LOWEST. */
        HIGHEST(6);

        final int code;

        Order(int code) {
            this.code = code;
        }
    }

    // END GENERATED

    /** Everyone in sight but the caster, in any order. */
    public Targeting() {
        super(SIZE);
    }

    /** Caps the hits of one cast. */
    public Targeting maxTargets(int most) {
        setInt(MAX_TARGETS, Checks.notNegative("maxTargets", most));
        setFlag(GIVEN, Given.MAX_TARGETS, true);
        return this;
    }

    /** Sets the order of the hits. */
    public Targeting order(Order order) {
        setInt(ORDER, order.code);
        return this;
    }

    /** Sets the value, from 0 to 3, that {@link Order#LOWEST} and {@link Order#HIGHEST} go by. */
    public Targeting orderBy(int kind) {
        setInt(ORDER_BY, Checks.kind(kind));
        return this;
    }

    /** Adds a kind of group, of which a body must share at least one with the caster. */
    public Targeting sameGroup(int kind) {
        setFlag(SAME_GROUP, 1 << Checks.kind(kind), true);
        return this;
    }

    /** Adds a kind of group that a body must not share with the caster. */
    public Targeting otherGroup(int kind) {
        setFlag(OTHER_GROUP, 1 << Checks.kind(kind), true);
        return this;
    }

    /** Hits only bodies whose feet are at most this far above the cast. */
    public Targeting above(float most) {
        setFloat(ABOVE, most);
        setFlag(GIVEN, Given.ABOVE, true);
        return this;
    }

    /** Hits only bodies whose top is at most this far below the cast. */
    public Targeting below(float most) {
        setFloat(BELOW, most);
        setFlag(GIVEN, Given.BELOW, true);
        return this;
    }

    /** Whether the caster can be hit too. */
    public Targeting hitsCaster(boolean isOn) {
        setFlag(RULES, HITS_CASTER, isOn);
        return this;
    }

    /** Whether the shape must touch a body's centre. */
    public Targeting hitByCenter(boolean isOn) {
        setFlag(RULES, HIT_BY_CENTER, isOn);
        return this;
    }

    /** Whether a hit needs a free line to the body's centre, as it does by default. */
    public Targeting wallsBlock(boolean isOn) {
        setFlag(RULES, IGNORES_WALLS, !isOn);
        return this;
    }

    /** Sets how far above the cast its lines of sight start; by default the caster's height. */
    public Targeting eyeHeight(float height) {
        setFloat(EYE_HEIGHT, height);
        setFlag(GIVEN, Given.EYE_HEIGHT, true);
        return this;
    }

    /** Whether a free line to either flank will do as well. */
    public Targeting sightFlanks(boolean isOn) {
        setFlag(RULES, SIGHT_FLANKS, isOn);
        return this;
    }

    /** Whether the flanks will do, and also the point of a body's edge that is nearest to the eye. */
    public Targeting sightEdge(boolean isOn) {
        setFlag(RULES, SIGHT_EDGE, isOn);
        return this;
    }

    /** Whether lines of sight start at the caster's eye, wherever the shape lies. */
    public Targeting sightFromCaster(boolean isOn) {
        setFlag(RULES, SIGHT_FROM_CASTER, isOn);
        return this;
    }

    /** Lets a wall that has layers block only with one of these. */
    public Targeting wallLayers(long bits) {
        setLong(WALL_LAYERS, bits);
        setFlag(GIVEN, Given.WALL_LAYERS, true);
        return this;
    }
}

package hitmask;

/** Whom a shape built in code hits. Filters on layers come with each cast; chains need a skill as text. */
public final class Targeting extends Row {
    /** The order of hits. Ties go to the lower id. */
    public enum Order {
        /** Whichever is quickest; under a cap, the nearest first. */
        ANY,
        /** By the distance to the body's centre. */
        NEAREST,
        /** The reverse of that. */
        FARTHEST,
        /** By id. */
        ID,
        /** By a hash of the id and the cast's seed. */
        RANDOM,
        /** By the value of {@link Targeting#orderBy}, the least first. */
        LOWEST,
        /** The reverse of that. */
        HIGHEST
    }

    static final int BYTES = 48;
    private static final int WALL_LAYERS = 0, GIVEN = 8, RULES = 12, MAX_TARGETS = 16, ORDER = 20, ORDER_BY = 24,
            SAME_GROUP = 28, OTHER_GROUP = 32, ABOVE = 36, BELOW = 40, EYE_HEIGHT = 44;
    private static final int HITS_CASTER = 1, HIT_BY_CENTER = 2, SIGHT_FLANKS = 8, IGNORES_WALLS = 16,
            SIGHT_EDGE = 32, SIGHT_FROM_CASTER = 64;

    /** Everyone in sight but the caster, in any order. */
    public Targeting() {
        super(BYTES);
    }

    /** Caps the hits of one cast. */
    public Targeting maxTargets(int most) {
        setInt(MAX_TARGETS, Checks.notNegative("maxTargets", most));
        setFlag(GIVEN, Given.MAX_TARGETS, true);
        return this;
    }

    /** Sets the order of the hits. */
    public Targeting order(Order order) {
        setInt(ORDER, order.ordinal());
        return this;
    }

    /** Sets the value, from 0 to 3, that {@link Order#LOWEST} and {@link Order#HIGHEST} go by. */
    public Targeting orderBy(int kind) {
        setInt(ORDER_BY, Checks.index("kind", kind, Body.KINDS));
        return this;
    }

    /** Adds a kind of group, of which a body must share at least one with the caster. */
    public Targeting sameGroup(int kind) {
        setFlag(SAME_GROUP, 1 << Checks.index("kind", kind, Body.KINDS), true);
        return this;
    }

    /** Adds a kind of group that a body must not share with the caster. */
    public Targeting otherGroup(int kind) {
        setFlag(OTHER_GROUP, 1 << Checks.index("kind", kind, Body.KINDS), true);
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

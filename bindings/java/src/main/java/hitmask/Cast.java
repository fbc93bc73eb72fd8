package hitmask;

import static hitmask.Header.CastRow.*;

import hitmask.Header.ExtraKind;
import hitmask.Header.Given;

/**
 * One use of a skill, to query or to start.
 *
 * <p>It faces its aim point, unless that is its own position; else its direction; else {@link #facingDeg}.
 * With none of these, it is aimed at its target. An aim point on its own position, with nothing else, gives it
 * the caster's facing.
 */
public final class Cast extends Row {
    static final int EXTRA_WORDS = Header.ExtraRow.SIZE / Long.BYTES;

    private final Words extras = new Words();

    /** A cast that has no skill yet. */
    public Cast() {
        super(SIZE);
    }

    /** A cast of the skill with this number. */
    public Cast(int skill) {
        this();
        skill(skill);
    }

    /** Forgets all settings, so that it can be used again. */
    public Cast reset() {
        zero();
        return this;
    }

    /** Sets the skill's number, from {@link Skills#find}. */
    public Cast skill(int skill) {
        setInt(SKILL, Checks.notNegative("skill", skill));
        return this;
    }

    /** Sets the shape's origin, which a cast with a caster needs unless it stands on a body. */
    public Cast at(float x, float y) {
        setFloat(X, x);
        setFloat(Y, y);
        setFlag(GIVEN, Given.POSITION, true);
        return this;
    }

    /** Sets what the skill's {@code above} and {@code below} count from; by default the caster's. */
    public Cast elevation(float elevation) {
        setFloat(ELEVATION, elevation);
        setFlag(GIVEN, Given.ELEVATION, true);
        return this;
    }

    /** Faces at an angle from the first axis toward the second. */
    public Cast facingDeg(float degrees) {
        setFloat(FACING_DEG, degrees);
        setFlag(GIVEN, Given.FACING_DEG, true);
        return this;
    }

    /** Faces along a vector of any length but 0. */
    public Cast direction(float x, float y) {
        setFloat(DIRECTION_X, x);
        setFloat(DIRECTION_Y, y);
        setFlag(GIVEN, Given.DIRECTION, true);
        return this;
    }

    /** Sets the aim point. */
    public Cast aim(float x, float y) {
        setFloat(AIM_X, x);
        setFloat(AIM_Y, y);
        setFlag(GIVEN, Given.AIM, true);
        return this;
    }

    /** Sets the aim point's elevation, which is otherwise the cast's. */
    public Cast aimElevation(float elevation) {
        setFloat(AIM_ELEVATION, elevation);
        setFlag(GIVEN, Given.AIM_ELEVATION, true);
        return this;
    }

    /** Sets the caster, which is not hit and whose groups filters compare with. 0 is none. */
    public Cast caster(long body) {
        setLong(CASTER, body);
        return this;
    }

    /** Sets the body that it goes for. 0 is none. A query uses it for its aim and hits_target. */
    public Cast target(long body) {
        setLong(TARGET, body);
        return this;
    }

    /** Sets a body that it follows. 0 is none. A query refuses this. */
    public Cast attachedTo(long body) {
        setLong(ATTACHED_TO, body);
        return this;
    }

    /** Hits only bodies with at least one of these layers, so with 0 nobody. The skill's filters hold too. */
    public Cast anyOf(long layers) {
        setLong(ANY_OF, layers);
        setFlag(GIVEN, Given.ANY_OF, true);
        return this;
    }

    /** Hits only bodies with all of these layers. */
    public Cast allOf(long layers) {
        setLong(ALL_OF, layers);
        return this;
    }

    /** Hits only bodies with none of these layers. */
    public Cast noneOf(long layers) {
        setLong(NONE_OF, layers);
        return this;
    }

    /** Adds a body to those that it leaves out. The body may be gone. */
    public Cast except(long body) {
        return addExtra(ExtraKind.EXCEPT, 0, body);
    }

    /**
     * Adds a group for filters to compare with, in place of the caster's of that kind. With several of one
     * kind, sharing any counts.
     */
    public Cast group(int kind, int group) {
        return addExtra(ExtraKind.GROUP, Checks.kind(kind), Integer.toUnsignedLong(group));
    }

    /** Sets a cap in place of the skill's. */
    public Cast maxTargets(int most) {
        setInt(MAX_TARGETS, Checks.notNegative("maxTargets", most));
        setFlag(GIVEN, Given.MAX_TARGETS, true);
        return this;
    }

    /** Multiplies the shape's size. */
    public Cast scale(float factor) {
        setFloat(SCALE, Checks.notZero("scale", factor));
        return this;
    }

    /** Sets a range in place of a straight or homing skill's. */
    public Cast range(float range) {
        setFloat(RANGE, range);
        setFlag(GIVEN, Given.RANGE, true);
        return this;
    }

    /** Sets a speed in place of the skill's. */
    public Cast speed(float speed) {
        setFloat(SPEED, Checks.notZero("speed", speed));
        return this;
    }

    /** Sets what a random order hashes the ids with; by default it differs from cast to cast. */
    public Cast seed(long seed) {
        setLong(SEED, seed);
        setFlag(GIVEN, Given.SEED, true);
        return this;
    }

    /** Judges bodies as they were so long ago, which needs {@link Zone#keepHistory}. */
    public Cast rewindNanos(long nanos) {
        setLong(REWIND_NS, Checks.notNegative("rewindNanos", nanos));
        return this;
    }

    /** In place of {@link #rewindNanos}: the time that the player saw, by the clock of the ticks. */
    public Cast seenAtNanos(long nanos) {
        setLong(SEEN_AT_NS, Checks.notNegative("seenAtNanos", nanos));
        setFlag(GIVEN, Given.SEEN_AT_NS, true);
        return this;
    }

    /** Sets when it starts: by default at the last tick, but also ahead or behind. A query ignores this. */
    public Cast timeNanos(long nanos) {
        setLong(TIME_NS, Checks.notNegative("timeNanos", nanos));
        setFlag(GIVEN, Given.TIME_NS, true);
        return this;
    }

    /** Sets a number of yours that comes back with its events. */
    public Cast tag(long tag) {
        setLong(TAG, tag);
        return this;
    }

    @Override
    void stage(Words rows, Words callExtras) {
        int start = rows.size;
        super.stage(rows, callExtras);
        if (extras.size > 0) {
            int first = callExtras.size / EXTRA_WORDS;
            rows.array[start + FIRST_EXTRA / Long.BYTES] |= placed(FIRST_EXTRA, first);
            rows.array[start + EXTRA_COUNT / Long.BYTES] |= placed(EXTRA_COUNT, extras.size / EXTRA_WORDS);
            callExtras.add(extras.array, extras.size);
        }
    }

    @Override
    void zero() {
        super.zero();
        extras.size = 0;
    }

    private Cast addExtra(int kind, int index, long value) {
        extras.add(pair(kind, index));
        extras.add(value);
        return this;
    }
}

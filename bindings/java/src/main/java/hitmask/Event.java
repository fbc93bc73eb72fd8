package hitmask;

import static hitmask.Header.EventRow.*;

/** Something that happened to a cast. Numbers that its kind has no use for are 0. */
public final class Event extends Row {
    // BEGIN GENERATED
    // Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.

    /** What happened to a cast. Skip events of a kind that you do not know. */
    public enum Kind {
        /** A body was hit. */
        HIT(1),
        /** A body is no longer inside a shape with {@code rehit = "reentry"}. */
        EXIT(2),
        /** A body named to {@link Zone#watch} was not hit. */
        MISS(3),
        /** The cast is over. This is its last event. */
        END(4),
        /** A shot has met a wall, or a cast would have been placed behind one. */
        WALL(5);

        final int code;

        Kind(int code) {
            this.code = code;
        }

        private static final Kind[] ALL = values();

        static Kind of(int code) {
            return ALL[code - 1];
        }
    }

    /** Why a cast ended. */
    public enum Ending {
        /** The cast ran its course. */
        FINISHED(1),
        /** The cast hit as many bodies as its cap allows. */
        CAPPED(2),
        /** A locked or homing cast hit its target. */
        REACHED_TARGET(3),
        /** The cast's target was removed. */
        TARGET_GONE(4),
        /** The cast needed its caster, or the body that it was attached to, and that body was removed. */
        OWNER_GONE(5),
        /** The judge stopped the cast. */
        STOPPED(6),
        /** The cast was cancelled. */
        CANCELLED(7),
        /** The cast met a wall. */
        WALL(8),
        /** The casts that its root has started have passed a limit. That ends them all, and no other cast. */
        LIMIT(9);

        final int code;

        Ending(int code) {
            this.code = code;
        }

        private static final Ending[] ALL = values();

        static Ending of(int code) {
            return ALL[code - 1];
        }
    }

    /** Why a body is no longer inside an area. Of several reasons, the one listed first is given. */
    public enum ExitReason {
        /** The body was removed from the zone. */
        GONE(1),
        /** {@link Zone#putOut} was called. */
        PUT_OUT(2),
        /** The cast has ended. */
        ENDED(3),
        /** The body is outside the shape, by more than any {@code exit_margin}. */
        LEFT(4),
        /** The body fails a filter, or a wall hides it. */
        FILTERED(5);

        final int code;

        ExitReason(int code) {
            this.code = code;
        }

        private static final ExitReason[] ALL = values();

        static ExitReason of(int code) {
            return ALL[code - 1];
        }
    }

    /** A blank one, to be filled. */
    public Event() {
        super(SIZE);
    }

    /** The number of the cast's skill. */
    public int skill() {
        return getInt(SKILL);
    }

    /** The cast's tag. */
    public long tag() {
        return getLong(TAG);
    }

    /** When it happened, which is seldom the time of the tick. */
    public long timeNanos() {
        return getLong(TIME_NS);
    }

    /** Of a hit, an exit or a miss: the body's handle. */
    public long body() {
        return getLong(BODY);
    }

    /** That body's id. */
    public long id() {
        return getLong(ID);
    }

    /** The caster's handle, which may be stale, or 0. */
    public long caster() {
        return getLong(CASTER);
    }

    /** The cast's handle. */
    public long cast() {
        return getLong(CAST);
    }

    /**
     * The handle that {@link Zone#start} gave. It differs from {@code cast} for further copies, and for skills
     * that others have started.
     */
    public long root() {
        return getLong(ROOT);
    }

    /** How far the cast was really rewound. */
    public long rewindNanos() {
        return getLong(REWIND_NS);
    }

    /** The id of the wall that was met, or that hid the body of a miss. */
    public long wall() {
        return getLong(WALL);
    }

    /** From the cast's position to the body of a hit or an exit, or to the wall. */
    public double distance() {
        return getDouble(DISTANCE);
    }

    /** Where the shape's origin was. For a WALL event, it is just before the wall. */
    public float x() {
        return getFloat(X);
    }

    /** The y that goes with {@code x}. */
    public float y() {
        return getFloat(Y);
    }

    /** The body's centre at the contact. */
    public float atX() {
        return getFloat(AT_X);
    }

    /** The y that goes with {@code atX}. */
    public float atY() {
        return getFloat(AT_Y);
    }

    /** Where a hit comes from. A knock-back goes from there through {@code at}. */
    public float fromX() {
        return getFloat(FROM_X);
    }

    /** The y that goes with {@code fromX}. */
    public float fromY() {
        return getFloat(FROM_Y);
    }

    /** Which of the cast's copies it is, from 0. */
    public int copy() {
        return getInt(COPY);
    }

    /** Which jump of a chain a hit is, from 1; otherwise 0. */
    public int hop() {
        return getInt(HOP);
    }

    /** Of a miss, the amount that its reason describes. */
    public float by() {
        return getFloat(BY);
    }

    /** Whether the body of an exit was removed, and so has no {@code at}. */
    public boolean isGone() {
        return getInt(IS_GONE) != 0;
    }

    /** Whether {@code casterId} is known: the cast has a caster, which was not gone long before. */
    public boolean hasCasterId() {
        return getInt(HAS_CASTER_ID) != 0;
    }

    /** The caster's id, which outlives its handle. */
    public long casterId() {
        return getLong(CASTER_ID);
    }

    // END GENERATED

    /** What happened. */
    public Kind kind() {
        return Kind.of(getInt(KIND));
    }

    /** Why the cast ended. Only an {@link Kind#END} has this. */
    public Ending ending() {
        return Ending.of(reasonOf(Kind.END));
    }

    /** Why the body is no longer inside. Only an {@link Kind#EXIT} has this. */
    public ExitReason exitReason() {
        return ExitReason.of(reasonOf(Kind.EXIT));
    }

    /** Why the body was missed. Only a {@link Kind#MISS} has this. */
    public Reason reason() {
        return Reason.of(reasonOf(Kind.MISS));
    }

    /** An event of your own, such as of the one that a judge is shown. */
    public Event duplicate() {
        Event copy = new Event();
        System.arraycopy(words, 0, copy.words, 0, words.length);
        return copy;
    }

    @Override
    public String toString() {
        if (getInt(KIND) == 0) {
            return "blank event";
        }
        Object subject = kind() == Kind.END ? ending() : kind() == Kind.WALL ? "wall " + wall() : "id " + id();
        return kind() + " at " + timeNanos() + " ns: skill " + skill() + ", tag " + tag() + ", " + subject;
    }

    private int reasonOf(Kind needed) {
        if (kind() != needed) {
            throw new IllegalStateException("the event's kind is " + kind() + ", not " + needed);
        }
        return getInt(REASON);
    }
}

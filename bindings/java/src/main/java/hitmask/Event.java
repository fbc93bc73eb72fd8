package hitmask;

/** Something that happened to a cast. Numbers that its kind has no use for are 0. */
public final class Event extends Row {
    /** What can happen to a cast. Later releases may add to these. */
    public enum Kind {
        /** A body was hit. */
        HIT,
        /** A body is no longer inside a shape with {@code rehit = "reentry"}. */
        EXIT,
        /** A body named to {@link Zone#watch} was not hit. */
        MISS,
        /** The cast is over. This is its last event. */
        END,
        /** A shot has met a wall, or a cast would have been placed behind one. */
        WALL
    }

    /** Why a cast ended. Later releases may add to these. */
    public enum Ending {
        /** It ran its course. */
        FINISHED,
        /** It hit as many bodies as its cap allows. */
        CAPPED,
        /** A locked or homing cast hit its target. */
        REACHED_TARGET,
        /** Its target was removed. */
        TARGET_GONE,
        /** Its caster, or the body that it was attached to, was removed while it needed that. */
        OWNER_GONE,
        /** The judge stopped it. */
        STOPPED,
        /** It was cancelled. */
        CANCELLED,
        /** It met a wall. */
        WALL,
        /** The skills that its root has started have passed a limit. That ends them all, and no other cast. */
        LIMIT
    }

    /** Why a body is no longer inside an area. Of several, the first is given. Later releases may add to these. */
    public enum ExitReason {
        /** It was removed from the zone. */
        GONE,
        /** {@link Zone#putOut} was called. */
        PUT_OUT,
        /** The cast has ended. */
        ENDED,
        /** It is outside the shape, by more than any {@code exit_margin}. */
        LEFT,
        /** It fails a filter, or a wall hides it. */
        FILTERED
    }

    static final int BYTES = 144;
    private static final int KIND = 0, SKILL = 4, TAG = 8, TIME_NS = 16, BODY = 24, ID = 32, CASTER = 40, CAST = 48,
            ROOT = 56, REWIND_NS = 64, WALL = 72, DISTANCE = 80, X = 88, Y = 92, AT_X = 96, AT_Y = 100, FROM_X = 104,
            FROM_Y = 108, COPY = 112, HOP = 116, REASON = 120, BY = 124, IS_GONE = 128, HAS_CASTER_ID = 132,
            CASTER_ID = 136;
    private static final Kind[] KINDS = Kind.values();
    private static final Ending[] ENDINGS = Ending.values();
    private static final ExitReason[] EXIT_REASONS = ExitReason.values();

    /** A blank one, for {@link Rows}. */
    public Event() {
        super(BYTES);
    }

    /** What happened. */
    public Kind kind() {
        return KINDS[getInt(KIND) - 1];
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

    /** The handle of the body of a hit, an exit or a miss. */
    public long body() {
        return getLong(BODY);
    }

    /** Your id for that body. */
    public long id() {
        return getLong(ID);
    }

    /** The caster's handle, which may be stale, or 0. */
    public long caster() {
        return getLong(CASTER);
    }

    /** Whether {@link #casterId} is known: the cast has a caster, which was not gone long before. */
    public boolean hasCasterId() {
        return getInt(HAS_CASTER_ID) != 0;
    }

    /** Your id for the caster, which outlives its handle; or else 0. */
    public long casterId() {
        return getLong(CASTER_ID);
    }

    /** The cast's handle. */
    public long cast() {
        return getLong(CAST);
    }

    /**
     * The handle that {@link Zone#start} gave. Further copies, and skills that others start, have their own
     * {@link #cast}.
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

    /** Where the shape's origin was. At a wall, that is just before it. */
    public float x() {
        return getFloat(X);
    }

    /** See {@link #x}. */
    public float y() {
        return getFloat(Y);
    }

    /** The body's centre at the contact. */
    public float atX() {
        return getFloat(AT_X);
    }

    /** See {@link #atX}. */
    public float atY() {
        return getFloat(AT_Y);
    }

    /** Where a hit comes from. A knock-back goes from there through the body's centre. */
    public float fromX() {
        return getFloat(FROM_X);
    }

    /** See {@link #fromX}. */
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

    /** Why the cast ended. Only an {@link Kind#END} has this. */
    public Ending ending() {
        return ENDINGS[reasonOf(Kind.END) - 1];
    }

    /** Why the body is no longer inside. Only an {@link Kind#EXIT} has this. */
    public ExitReason exitReason() {
        return EXIT_REASONS[reasonOf(Kind.EXIT) - 1];
    }

    /** Why the body was missed. Only a {@link Kind#MISS} has this. */
    public Reason reason() {
        return Reason.of(reasonOf(Kind.MISS));
    }

    /** By how much it was missed, as the {@link Reason} says. */
    public float by() {
        return getFloat(BY);
    }

    /** Whether the body of an exit was removed, and so has no centre. */
    public boolean isGone() {
        return getInt(IS_GONE) != 0;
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

package hitmask;

/** Your say on each hit of a tick, before it happens: dodges, shields and the like. */
@FunctionalInterface
public interface Judge {
    /** What becomes of a hit. */
    enum Answer {
        /** The body is hit. */
        HIT,
        /** It is not, and uses up no place under the cast's cap. */
        PASS,
        /** It is not, and the cast ends here. */
        STOP
    }

    /**
     * The event lasts for this call, and lacks its position, distance and rewind. Calls on the zone
     * are {@link Status#BUSY} meanwhile.
     */
    Answer judge(Event hit);
}

/** Something that plays ticks. */
interface Server extends AutoCloseable {
    /** Applies the changes, finds the hits, and returns their {@link Recording#tally}. */
    long play(Recording.Tick tick);

    /** Whether bodies that graze a shape explain why the last tick's tally is not the recorded one. */
    default boolean differsByGrazes(Recording.Tick tick) {
        return false;
    }

    @Override
    default void close() { }
}

/** Something that plays ticks. */
interface Server extends AutoCloseable {
    /** Applies the changes, finds the hits, and returns their {@link Ticks#tally}. */
    long play(Ticks.Tick tick);

    /** Whether bodies that graze a shape explain why the last tick's tally is not the recorded one. */
    default boolean differsByGrazes(Ticks.Tick tick) {
        return false;
    }

    @Override
    default void close() { }
}

import java.io.IOException;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Usage: {@code Bench FILE SECONDS bulk|natural}, or {@code Bench FILE SECONDS INDEX CAPACITY MARGIN}. */
final class Bench {
    private Bench() { }

    public static void main(String[] arguments) throws IOException {
        Ticks scene = new Ticks(Paths.get(arguments[0]));
        long nanos = Long.parseLong(arguments[1]) * 1_000_000_000L;
        Supplier<Server> server = () -> arguments[2].equals("bulk") ? new BulkServer(scene)
                : arguments[2].equals("natural") ? new NaturalServer(scene)
                : new JtsServer(scene, arguments[2], Integer.parseInt(arguments[3]),
                        Float.parseFloat(arguments[4]));

        // The first run only warms the compiler up.
        time(scene, server, nanos);
        long[] ticks = time(scene, server, nanos);
        Arrays.sort(ticks);
        System.out.printf(Locale.ROOT, "%s %.1f us a tick, mean %.1f%n",
                String.join("-", Arrays.copyOfRange(arguments, 2, arguments.length)),
                ticks[ticks.length / 2] / 1e3, LongStream.of(ticks).sum() / 1e3 / ticks.length);
    }

    /** The nanoseconds of each tick, of as many whole rounds as it takes to fill the time. */
    private static long[] time(Ticks scene, Supplier<Server> newServer, long nanos) {
        LongStream.Builder times = LongStream.builder();
        long begun = System.nanoTime();
        do {
            try (Server server = newServer.get()) {
                for (int i = 0; i < scene.ticks.length; i++) {
                    long start = System.nanoTime();
                    long tally = server.play(scene.ticks[i]);
                    times.add(System.nanoTime() - start);
                    if (tally != scene.ticks[i].tally && !server.differsByGrazes(scene.ticks[i])) {
                        throw new IllegalStateException("tick " + i + " has other hits than in Rust");
                    }
                }
            }
        } while (System.nanoTime() - begun < nanos);
        return times.build().toArray();
    }
}

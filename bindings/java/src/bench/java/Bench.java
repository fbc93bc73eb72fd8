import hitmask.Judge;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Usage: {@code Bench FILE SECONDS}, and {@code bulk|natural|judged|jobs} or {@code INDEX CAPACITY MARGIN}. */
final class Bench {
    private Bench() { }

    public static void main(String[] arguments) throws IOException {
        Ticks scene = new Ticks(Paths.get(arguments[0]));
        long nanos = Long.parseLong(arguments[1]) * 1_000_000_000L;
        if (arguments[2].equals("jobs")) {
            Jobs.time(scene);
            return;
        }
        Supplier<Server> server = () -> arguments[2].equals("bulk") ? new BulkServer(scene, null)
                : arguments[2].equals("judged") ? new BulkServer(scene, hit -> Judge.Answer.HIT)
                : arguments[2].equals("natural") ? new NaturalServer(scene)
                : new JtsServer(scene, arguments[2], Integer.parseInt(arguments[3]),
                        Float.parseFloat(arguments[4]));

        // The first run only warms the compiler up.
        time(scene, server, nanos);
        print(String.join("-", Arrays.copyOfRange(arguments, 2, arguments.length)), time(scene, server, nanos));
    }

    static void print(String name, long[] nanos) {
        Arrays.sort(nanos);
        System.out.printf(Locale.ROOT, "%s %.2f us, mean %.1f%n",
                name, nanos[nanos.length / 2] / 1e3, LongStream.of(nanos).sum() / 1e3 / nanos.length);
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

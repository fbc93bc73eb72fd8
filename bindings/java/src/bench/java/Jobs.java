import hitmask.Body;
import hitmask.Cast;
import hitmask.Flight;
import hitmask.Holders;
import hitmask.Line;
import hitmask.Rows;
import hitmask.Wall;
import hitmask.WallMap;
import hitmask.Zone;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The calls beyond a tick. crates/ffi/tool/README.md describes each job. */
final class Jobs {
    private static final int REPEATS = 21;
    /** Long enough for the compiler to optimise a job. */
    private static final long MIN_NANOS = 400_000_000;
    /** Keeps the compiler from dropping what is read. */
    private static long sum;

    private Jobs() { }

    static void time(Ticks scene) {
        try (BulkServer server = new BulkServer(scene, null); WallMap map = new WallMap(Collections.emptyList())) {
            Arrays.stream(scene.ticks).forEach(server::play);
            Ticks.Tick last = scene.ticks[scene.ticks.length - 1];
            Zone zone = server.zone;
            long[] walkers = Arrays.stream(last.walkers).mapToLong(number -> server.handles[number]).toArray();
            timeLists(zone, walkers);
            List<Cast> queries = Arrays.stream(last.casts).map(use -> use.fill(new Cast(), server.handles))
                    .collect(Collectors.toList());
            BitSet mask = new BitSet();
            time("masks", () -> queries.forEach(cast -> zone.mask(cast, mask)));
            time("explain", () -> queries.forEach(cast -> sum += zone.explain(cast, walkers[0]).toString().length()));
            time("snapshot", () -> Zone.restore(server.skills, map, zone.save()).close());
            timeSight(zone, last.positions);
        }
    }

    private static void timeLists(Zone zone, long[] walkers) {
        Holders holders = new Holders();
        time("holders", () -> {
            zone.areasHolding(walkers, walkers.length, holders);
            for (int i = 0; i < holders.size(); i++) {
                sum += holders.casterId(i);
            }
        });
        Rows<Body> bodies = new Rows<>(Body::new);
        time("bodies", () -> {
            zone.bodies(walkers, walkers.length, 0, bodies);
            for (int i = 0; i < bodies.size(); i++) {
                sum += bodies.borrow(i).id();
            }
        });
        Rows<Flight> flights = new Rows<>(Flight::new);
        time("flights", () -> {
            zone.listFlights(flights);
            for (int i = 0; i < flights.size(); i++) {
                sum += flights.borrow(i).skill();
            }
        });
    }

    private static void timeSight(Zone zone, float[] points) {
        for (int i = 0; i < points.length; i += 20) {
            zone.addDoor(new Wall(i).between(points[i] + 1, points[i + 1] - 3, points[i] + 1, points[i + 1] + 3));
        }
        Rows<Line> lines = new Rows<>(Line::new);
        BitSet seen = new BitSet();
        time("sight", () -> {
            lines.clear();
            for (int i = 0; i < points.length; i += 2) {
                lines.append().between(points[i], points[i + 1], points[i] + 10, points[i + 1] + 5);
            }
            zone.sees(lines, seen);
        });
    }

    private static void time(String name, Runnable job) {
        LongStream.Builder times = LongStream.builder();
        long begun = System.nanoTime();
        for (int repeat = 0; repeat < REPEATS || System.nanoTime() - begun < MIN_NANOS; repeat++) {
            long start = System.nanoTime();
            job.run();
            times.add(System.nanoTime() - start);
        }
        Bench.print(name, times.build().toArray());
    }
}

package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.BitSet;
import org.junit.jupiter.api.Test;

class GarbageTest extends Fixture {
    private static final int ROUNDS = 10, TICKS = 100;

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final long[] bodies = {near, middle, far};
    private final long[] handles = new long[3];
    private final float[] positions = {2, 0, 4, 0, 8, 0};
    private final long[] layers = {1, 3, 2};
    private final int[] groups = {1, 2, 3};
    private final Rows<Body> spawns = new Rows<>(Body::new);
    private final Rows<Cast> casts = new Rows<>(Cast::new);
    private final Rows<Line> lines = new Rows<>(Line::new);
    private final Rows<WallHit> walls = new Rows<>(WallHit::new);
    private final Rows<Flight> flights = new Rows<>(Flight::new);
    private final ZoneInfo info = new ZoneInfo();
    private final BitSet bits = new BitSet();
    private final Judge judge = hit -> hit.id() == 2 ? Judge.Answer.PASS : Judge.Answer.HIT;
    private long now;
    private long sumOfIds;
    private Object kept;

    @Test
    void aSteadyTickMakesNoGarbage() {
        zone.keepHistory(SECOND);
        // On Java 8, reading the meter allocates.
        assertEquals(allocatedBy(() -> { }), allocatedBy(this::tick));
        assertEquals(ROUNDS * TICKS * (2 + 1 + 2 + 2 * (1 + 3)), sumOfIds);
    }

    @Test
    void theMeterSeesGarbage() {
        long bytes = allocatedBy(() -> {
            kept = new Object();
        });
        assertTrue(bytes >= allocatedBy(() -> { }) + 8 * TICKS);
        assertNotNull(kept);
    }

    /** The least of all rounds: the first grows the lists, and the JVM allocates when it compiles a method. */
    private long allocatedBy(Runnable work) {
        @SuppressWarnings("deprecation")
        long thread = Thread.currentThread().getId();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long before = threads.getThreadAllocatedBytes(thread);
            for (int i = 0; i < TICKS; i++) {
                work.run();
            }
            least = Math.min(least, threads.getThreadAllocatedBytes(thread) - before);
        }
        return least;
    }

    private void tick() {
        zone.walk(bodies, positions, 3);
        zone.teleport(near, 2, 0);
        zone.setLayers(bodies, layers, 3);
        zone.set(Body.Field.HEIGHT, near, 2);
        zone.setValue(0, bodies, positions, 3);
        zone.setGroup(0, bodies, groups, 3);
        spawns.clear();
        spawns.append().id(9).at(50, 50);
        zone.insert(spawns, handles);
        zone.bodies(handles, 1, 0, spawns);
        zone.remove(handles, 1);

        casts.clear();
        casts.append().skill(NOVA).except(near);
        casts.append().skill(NOVA).rewindNanos(SECOND / 10);
        zone.query(casts, hits);
        for (int hit = 0; hit < hits.size(); hit++) {
            sumOfIds += hits.id(hit);
        }
        zone.query(casts.borrow(0), hits);
        zone.mask(casts.borrow(0), bits);
        lines.clear();
        lines.append().between(0, 0, 9, 0);
        zone.sees(lines, bits);
        zone.firstWalls(lines, walls);

        casts.clear();
        casts.append().skill(ARROW).timeNanos(now);
        zone.start(casts, handles);
        zone.start(casts.borrow(0));
        zone.listFlights(flights);
        now += 3 * SECOND;
        zone.tick(now, judge, events);
        for (int i = 0; i < events.size(); i++) {
            sumOfIds += events.borrow(i).kind() == Event.Kind.HIT ? events.borrow(i).id() : 0;
        }
        zone.tick(now, events);
        zone.info(info);
    }
}

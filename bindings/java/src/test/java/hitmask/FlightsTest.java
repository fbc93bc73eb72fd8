package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class FlightsTest extends Fixture {
    private static Cast now(int skill) {
        return new Cast(skill).at(0, 0).timeNanos(0);
    }

    @Test
    void aShotIsFoundSteeredAndCancelled() {
        long arrow = zone.start(now(ARROW).caster(near).tag(-5).speed(5).range(9).except(middle));
        assertEquals(0, zone.tick(SECOND, events).size());
        zone.steer(arrow, 0, 2);
        Flight flight = zone.flight(arrow);
        assertArrayEquals(new float[] {5, 0, 0, 1},
                new float[] {flight.x(), flight.y(), flight.directionX(), flight.directionY()});
        assertArrayEquals(new long[] {arrow, near, -5}, new long[] {flight.root(), flight.caster(), flight.tag()});
        assertEquals(5, zone.outline(arrow, 0.01f)[0][0], 0.51);
        zone.steer(new long[] {arrow}, new float[] {-1, 0}, 1);
        assertEquals(-1, zone.flights(new long[] {arrow}, 1, new Rows<>(Flight::new)).get(0).directionX());
        zone.cancel(arrow);
        zone.tick(SECOND, events);
        assertEquals("END CANCELLED", story());
        assertThrows(IllegalStateException.class, () -> events.get(0).reason());
        assertRefused(Status.NO_SUCH_CAST, () -> zone.flight(arrow));
    }

    @Test
    void castsAreStartedAndCancelledTogether() {
        long[] casts = new long[3];
        zone.start(Arrays.asList(now(ARROW), now(ARROW).caster(far), now(AURA).caster(far)), casts);
        assertEquals(3, zone.listFlights(new Rows<>(Flight::new)).size());
        assertEquals(2, zone.cancelBy(far));
        zone.cancel(casts, 1);
        zone.tick(SECOND, events);
        assertEquals(0, zone.info(new ZoneInfo()).castCount());
    }

    @Test
    void timesAreChecked() {
        assertThrows(IllegalArgumentException.class, () -> new Cast(ARROW).timeNanos(-1));
        assertThrows(IllegalArgumentException.class, () -> zone.tick(-1, events));
        zone.start(now(NOVA));
        assertEquals(3, zone.tick(SECOND, events).size());
        assertRefused(Status.TICK_RUNS_BACKWARDS, () -> zone.tick(0, events));
        assertEquals(0, events.size());
    }

    @Test
    void anAuraPutsOutFollowsAndIsWatched() {
        long aura = zone.start(now(AURA));
        zone.tick(0, events);
        assertTrue(zone.putOut(aura, near));
        assertFalse(zone.putOut(aura, far));
        zone.attach(aura, far);
        zone.watch(aura, middle);
        zone.tick(SECOND / 10, events);
        assertEquals(8, zone.flight(aura).x());
        Event miss = events.stream().filter(event -> event.kind() == Event.Kind.MISS).findFirst().get();
        assertEquals(Reason.OUTSIDE, miss.reason());
        assertEquals(middle, miss.body());
        assertEquals(0.5f, miss.by());
    }

    @Test
    void aJudgeDecidesEachHit() {
        zone.start(now(ARROW));
        zone.tick(SECOND, hit -> {
            assertRefused(Status.BUSY, () -> zone.remove(hit.body()));
            return hit.id() == 1 ? Judge.Answer.PASS : hit.id() == 2 ? Judge.Answer.HIT : Judge.Answer.STOP;
        }, events);
        assertEquals("HIT 2, END STOPPED", story());
    }

    @Test
    void aJudgeThatThrowsLosesNoEvents() {
        int[] asked = {0};
        zone.start(now(ARROW));
        assertThrows(ArithmeticException.class, () -> zone.tick(SECOND, hit -> {
            asked[0]++;
            throw new ArithmeticException();
        }, events));
        assertEquals(1, asked[0]);
        assertEquals("HIT 1, HIT 2, HIT 3", story());
        zone.tick(3 * SECOND, events);
        assertEquals("END FINISHED", story());
    }

    @Test
    void aSnapshotGoesOnWithANewClock() {
        zone.start(now(ARROW));
        zone.tick(SECOND / 2, events);
        byte[] snapshot = zone.save();
        try (Zone copy = Zone.restoreAt(10 * SECOND, skills, null, snapshot)) {
            copy.tick(11 * SECOND, events);
            assertEquals("HIT 3", story());
            assertEquals(10.2 * SECOND, events.get(0).timeNanos(), 1000);
        }
        assertRefused(Status.BAD_SNAPSHOT, () -> Zone.restore(skills, null, Arrays.copyOf(snapshot, 20)));
        try (Skills none = new Skills(); WallMap map = new WallMap(Arrays.asList(new Wall(1).between(0, 1, 1, 1)))) {
            assertRefused(Status.SNAPSHOT_MISMATCH, () -> Zone.restore(none, null, snapshot));
            assertRefused(Status.SNAPSHOT_MISMATCH, () -> Zone.restore(skills, map, snapshot));
            Zone.restore(none, null, snapshot, Zone.RestoreOption.CANCEL_CHANGED_SKILLS).close();
            Zone.restore(skills, map, snapshot, Zone.RestoreOption.ALLOW_OTHER_MAP).close();
        }
    }
}

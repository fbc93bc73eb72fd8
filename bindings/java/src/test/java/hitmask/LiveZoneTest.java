package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Rollback, reloading, recordings and counters. */
class LiveZoneTest extends Fixture {
    @Test
    void aRollbackKeepsTheHandles() {
        long arrow = zone.start(new Cast(ARROW));
        try (Zone saved = new Zone(skills)) {
            saved.copyFrom(zone);
            zone.tick(SECOND);
            zone.remove(near);
            zone.copyFrom(saved);
        }
        assertEquals(1, zone.body(near).id());
        assertEquals(arrow, zone.flight(arrow).cast());
        zone.tick(SECOND, events);
        assertEquals("HIT 1, HIT 2, HIT 3", story());
        assertThrows(HitmaskException.class, () -> zone.copyFrom(zone));
    }

    @Test
    void aRecordingIsEncodedOnAnyThread() {
        assertRefused(Status.CONFLICT, zone::recording);
        assertThrows(IllegalArgumentException.class, () -> zone.record(-1));
        zone.record(10 * SECOND);
        zone.start(new Cast(ARROW));
        zone.tick(SECOND);
        byte[] atOnce = zone.recordingBytes();
        Recording recording = zone.recording();
        zone.tick(2 * SECOND);
        zone.close();
        assertTrue(atOnce.length > 0);
        assertArrayEquals(atOnce, CompletableFuture.supplyAsync(recording::toBytes).join());
        recording.close();
        assertThrows(IllegalStateException.class, recording::toBytes);
    }

    @Test
    void countersTellOfTheLastTick() {
        zone.start(new Cast(ARROW));
        zone.tick(SECOND / 2);
        Counters counters = zone.counters(new Counters());
        assertArrayEquals(new long[] {3, 1, 2}, new long[] {counters.bodies(), counters.casts(), counters.events()});
        assertTrue(counters.tests() > 0 && counters.bytes() > 0);
    }

    @Test
    void aJudgeReadsABodyAndStopsAtIt() {
        zone.start(new Cast(ARROW));
        Judge judge = hit -> zone.body(hit.body()).layers() == 3 ? Judge.Answer.HIT_AND_STOP : Judge.Answer.PASS;
        zone.tick(SECOND, judge, events);
        assertEquals("HIT 2, END STOPPED", story());
    }

    @Test
    void aReloadMovesALastingArea() {
        String view = "view = { shape = 'circle', until_cancelled = true, rehit = 'reentry', radius = ";
        skills.load(view + "3 }");
        zone.start(new Cast(skills.find("view")));
        zone.tick(0);
        skills.load(view + "5 }");
        zone.tick(SECOND, events);
        assertEquals("HIT 2", story());
    }

    @Test
    void aQueryStandsAtItsCaster() {
        skills.load("stomp = { shape = 'circle', radius = 4, at = 'caster' }");
        assertHits(new Cast(skills.find("stomp")).caster(far), 2);
    }
}

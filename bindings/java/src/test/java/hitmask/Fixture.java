package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/** A zone with three skills, and three bodies in a row along +x. */
abstract class Fixture {
    static final long SECOND = 1_000_000_000L;
    static final int NOVA = 1, ARROW = 2, AURA = 3;
    static final String SKILLS = "nova = { shape = 'circle', radius = 5, order = 'nearest' }\n"
            + "arrow = { shape = 'circle', radius = 0.5, motion = 'straight', speed = 10, range = 20 }\n"
            + "aura = { shape = 'circle', radius = 3, duration_ms = 60000, intervals_ms = [100], rehit = 'reentry' }\n";

    final Skills skills = new Skills();
    final Zone zone = new Zone(skills);
    final long near = zone.insert(new Body(1).at(2, 0).radius(0.5f).layers(1));
    final long middle = zone.insert(new Body(2).at(4, 0).radius(0.5f).layers(3));
    final long far = zone.insert(new Body(3).at(8, 0).radius(0.5f).layers(2));
    final Hits hits = new Hits();
    final Rows<Event> events = new Rows<>(Event::new);

    Fixture() {
        skills.load(SKILLS);
    }

    @AfterEach
    void close() {
        skills.close();
        zone.close();
    }

    void assertHits(Cast cast, long... ids) {
        assertEquals(Arrays.toString(ids), Arrays.toString(zone.query(cast, hits).ids()));
    }

    String story() {
        return events.stream().map(event -> event.kind() + " "
                + (event.kind() == Event.Kind.END ? event.ending() : event.id())).collect(Collectors.joining(", "));
    }

    static HitmaskException assertRefused(Status status, Executable call) {
        HitmaskException refusal = assertThrows(HitmaskException.class, call);
        assertEquals(status, refusal.status(), refusal.getMessage());
        assertFalse(refusal.getMessage().isEmpty());
        return refusal;
    }
}

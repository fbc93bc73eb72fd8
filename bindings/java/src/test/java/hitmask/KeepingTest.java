package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Answers that a program keeps stay as they were. */
class KeepingTest extends Fixture {
    private void assertKept(Consumer<List<Event>> keep) {
        List<Event> kept = new ArrayList<>();
        zone.start(new Cast(NOVA).tag(1));
        zone.tick(0, events);
        keep.accept(kept);
        zone.start(new Cast(NOVA).tag(2));
        zone.tick(0, events);
        assertEquals("111", kept.stream().map(event -> "" + event.tag()).collect(Collectors.joining()));
        assertEquals(2, events.borrow(0).tag());
    }

    @Test
    void eventsOutliveTheNextTick() {
        assertKept(kept -> kept.addAll(events));
        assertKept(kept -> events.forEach(kept::add));
        assertKept(kept -> events.stream().forEach(kept::add));
        assertKept(kept -> {
            for (int i = 0; i < events.size(); i++) {
                kept.add(events.get(i));
            }
        });
    }

    @Test
    void aJudgeKeepsDuplicates() {
        List<Event> kept = new ArrayList<>();
        zone.start(new Cast(NOVA));
        zone.tick(0, hit -> {
            kept.add(hit.duplicate());
            return Judge.Answer.HIT;
        }, events);
        assertArrayEquals(new long[] {1, 2}, kept.stream().mapToLong(Event::id).toArray());
    }

    @Test
    void aQueryInALoopOverEventsAndHitsLeavesThemAlone() {
        StringBuilder story = new StringBuilder();
        zone.start(new Cast(NOVA).maxTargets(1));
        for (Event event : zone.tick(0)) {
            Hits outer = zone.query(new Cast(NOVA));
            for (int i = 0; i < outer.size(); i++) {
                story.append(zone.query(new Cast(NOVA).at(9, 0)).id(0)).append(outer.id(i));
            }
            story.append(event.kind());
        }
        assertEquals("3132HIT3132END", story.toString());
    }
}

package hitmask;

import static hitmask.Fixture.SECOND;
import static hitmask.Fixture.assertRefused;
import static org.junit.jupiter.api.Assertions.*;

import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Bodies 1 and 2 stand east and north of the origin, and 3 and 4 upstairs, west and south. All face north. */
class DefaultsTest {
    private final Skills skills = new Skills();
    private final Zone zone = new Zone(skills);
    private final Rows<Event> events = new Rows<>(Event::new);
    private final long east = zone.insert(new Body(1).at(2, 0).facingDeg(90));
    private final long north = zone.insert(new Body(2).at(0, 2).height(4).facingDeg(90));
    private final long upstairs = zone.insert(new Body(3).at(-2, 0).elevation(10).facingDeg(90));

    DefaultsTest() {
        zone.insert(new Body(4).at(0, -2).elevation(10).facingDeg(90));
        skills.defineGroupKind("party", 0);
        skills.load("nova = { shape = 'circle', radius = 5, order = 'id', above = 1, below = 1 }\n"
                + "beam = { shape = 'rect', length = 5, width = 1 }\n"
                + "pick = { shape = 'circle', radius = 5, order = 'random', max_targets = 1 }\n"
                + "heal = { shape = 'circle', radius = 5, same_group = ['party'] }\n"
                + "spark = { shape = 'circle', radius = 1, copies = 1024 }\n"
                + "[burst]\nshape = 'circle'\nradius = 5\ncopies = 40\n"
                + "then = [{ skill = 'spark', on = 'hit', delay_ms = 9000 }]");
    }

    @AfterEach
    void close() {
        skills.close();
        zone.close();
    }

    @Test
    void wallsBlock() {
        zone.addDoor(new Wall(9).between(1, -1, 1, 1).top(1));
        assertHits(circle(new Targeting()), 2, 3, 4);
        assertHits(circle(new Targeting().wallsBlock(true)), 2, 3, 4);
        assertHits(circle(new Targeting().wallsBlock(false)), 1, 2, 3, 4);
        assertHits(circle(new Targeting().eyeHeight(4)), 1, 2, 3, 4);
        assertHits(circle(new Targeting()).caster(north), 1, 3, 4);
        assertHits(circle(new Targeting().eyeHeight(0)).caster(north), 3, 4);
    }

    @Test
    void aPoseIsCompletedFromTheCasterAndTheTarget() {
        Cast unplaced = new Cast(skills.find("nova")).caster(upstairs);
        assertRefused(Status.NO_POSITION, () -> zone.start(unplaced));
        assertHits(cast("nova").caster(upstairs), 4);
        assertHits(cast("nova").caster(upstairs).elevation(0), 1, 2);
        assertHits(cast("beam").target(north), 2);
        assertHits(cast("beam").target(north).facingDeg(0), 1);
        assertHits(cast("beam").caster(upstairs).aim(0, 0), 2);
    }

    @Test
    void aRandomOrderDiffersUnlessItHasASeed() {
        assertEquals(4, victims(cast("pick")));
        assertEquals(1, victims(cast("pick").seed(0)));
    }

    @Test
    void aCastStartsAtTheLastTick() {
        zone.tick(60 * SECOND, events);
        assertEquals(60 * SECOND, play(cast("nova")).get(0).timeNanos());
        assertEquals(0, play(cast("nova").timeNanos(0)).get(0).timeNanos());
    }

    @Test
    void whatCannotBeAnsweredIsRefused() {
        assertRefused(Status.NO_CASTER, () -> zone.query(cast("heal"), new Hits()));
        assertRefused(Status.NO_CASTER, () -> zone.start(cast("heal")));
        assertRefused(Status.NO_HISTORY, () -> zone.query(cast("nova").rewindNanos(1), new Hits()));
        assertRefused(Status.NO_HISTORY, () -> zone.start(cast("nova").rewindNanos(1)));
        assertThrows(IllegalArgumentException.class, () -> cast("nova").scale(0));
    }

    @Test
    void aCastMayNameTheTimeThatThePlayerSaw() {
        zone.keepHistory(5 * SECOND);
        zone.tick(0, events);
        zone.walk(east, 50, 0);
        zone.tick(SECOND, events);
        assertHits(cast("nova"), 2);
        assertHits(cast("nova").seenAtNanos(0), 1, 2);
    }

    @Test
    void aLimitEndsAFamilyAndNotTheTick() {
        zone.start(cast("burst"));
        assertEquals(Event.Ending.LIMIT, zone.tick(SECOND, events).get(events.size() - 1).ending());
    }

    @Test
    void aRefusedTickHasNoEvents() {
        zone.tick(SECOND, events);
        assertFalse(play(cast("nova")).isEmpty());
        assertRefused(Status.TICK_RUNS_BACKWARDS, () -> zone.tick(0, events));
        assertEquals(0, events.size());
        assertFalse(play(cast("nova")).isEmpty());
        assertThrows(IllegalArgumentException.class, () -> zone.tick(-1, events));
        assertEquals(0, events.size());
    }

    private Cast cast(String skill) {
        return new Cast(skills.find(skill)).at(0, 0);
    }

    private Cast circle(Targeting targeting) {
        return new Cast(skills.add("circle", targeting.order(Targeting.Order.ID), Shape.circle(5))).at(0, 0);
    }

    private Rows<Event> play(Cast cast) {
        zone.start(cast);
        return zone.tick(zone.info(new ZoneInfo()).lastTickNanos(), events);
    }

    private long victims(Cast cast) {
        return IntStream.range(0, 50).mapToLong(round -> play(cast).get(0).id()).distinct().count();
    }

    private void assertHits(Cast cast, long... ids) {
        assertArrayEquals(ids, zone.query(cast, new Hits()).ids());
        assertArrayEquals(ids,
                play(cast).stream().filter(event -> event.kind() == Event.Kind.HIT).mapToLong(Event::id).toArray());
    }
}

package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The view of the body 9 holds the bodies 1 and 2. */
class ViewsTest extends Fixture {
    private final long player = zone.insert(new Body(9).at(0, 0));
    private final Holders holders = new Holders();
    private final long view;

    ViewsTest() {
        skills.load("view = { shape = 'circle', radius = 5, until_cancelled = true, rehit = 'reentry', "
                + "exit_margin = 2, passive = true }");
        view = zone.start(new Cast(skills.find("view")).caster(player).tag(7).noneOf(4));
        zone.tick(0, events);
    }

    private String exitsAt(long nowNanos) {
        return zone.tick(nowNanos, events).stream().filter(event -> event.kind() == Event.Kind.EXIT)
                .map(exit -> exit.id() + " " + exit.exitReason()).sorted().collect(Collectors.joining(", "));
    }

    @Test
    void anAreaNamesItsBodiesAndABodyItsAreas() {
        assertArrayEquals(new long[] {1, 2}, Arrays.stream(zone.inside(view, hits).ids()).sorted().toArray());
        zone.areasHolding(new long[] {far, near}, 2, holders);
        assertArrayEquals(new int[] {2, 0, 0, 1},
                new int[] {holders.bodyCount(), holders.end(0), holders.start(1), holders.end(1)});
        assertArrayEquals(new long[] {view, 7, skills.find("view"), player, 9},
                new long[] {holders.cast(0), holders.tag(0), holders.skill(0), holders.caster(0), holders.casterId(0)});
        assertTrue(holders.hasCasterId(0));
        assertEquals(0, zone.areasHolding(far, holders).size());
        assertThrows(IndexOutOfBoundsException.class, () -> holders.cast(0));
    }

    @Test
    void whatIsNoAreaOrNoBodyIsRefused() {
        assertRefused(Status.CONFLICT, () -> zone.inside(zone.start(new Cast(ARROW)), hits));
        zone.remove(far);
        assertRefused(Status.NO_SUCH_BODY, () -> zone.areasHolding(far, holders));
        assertRefused(Status.BAD_ROWS, () -> zone.areasHolding(new long[] {far, near}, 2, holders));
        assertEquals(view, holders.cast(holders.start(1)));
    }

    @Test
    void anExitSaysWhy() {
        zone.walk(middle, 7, 0);
        assertEquals("", exitsAt(SECOND), "it is within the margin");
        zone.walk(middle, 8, 0);
        zone.putOut(view, near);
        assertEquals("1 PUT_OUT, 2 LEFT", exitsAt(2 * SECOND));
        zone.walk(new long[] {middle, far}, new float[] {3, 0, 3, 0}, 2);
        assertEquals("", exitsAt(3 * SECOND));
        zone.remove(near);
        zone.setLayers(middle, 4);
        assertEquals("1 GONE, 2 FILTERED", exitsAt(4 * SECOND));
        zone.cancel(view);
        assertEquals("3 ENDED", exitsAt(5 * SECOND));
    }

    @Test
    void aStunLeavesPassiveCasts() {
        zone.start(new Cast(ARROW).caster(player));
        assertEquals(1, zone.cancelBy(player));
        assertEquals("", exitsAt(SECOND));
        assertEquals(2, zone.inside(view, hits).size());
    }

    @Test
    void anEventHasTheIdOfACasterThatIsGone() {
        zone.cancel(view);
        zone.remove(player);
        zone.start(new Cast(NOVA));
        assertEquals(6, zone.tick(SECOND, events).size());
        for (Event event : events) {
            assertEquals(event.cast() == view, event.hasCasterId());
            assertEquals(event.cast() == view ? 9 : 0, event.casterId());
        }
    }
}

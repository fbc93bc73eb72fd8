package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class BodiesTest extends Fixture {
    private static String fields(Body body) {
        return Arrays.<Object>asList(body.id(), body.layers(), body.x(), body.y(), body.radius(), body.elevation(),
                body.height(), body.facingDeg(), body.group(3), body.value(2)).toString();
    }

    @Test
    void aBodyComesBackAsItWent() {
        long body = zone.insert(new Body(-1).layers(Long.MIN_VALUE).at(-1, -2).radius(3).elevation(-4).height(5)
                .facingDeg(90).group(3, -7).value(2, -8));
        assertEquals("[-1, -9223372036854775808, -1.0, -2.0, 3.0, -4.0, 5.0, 90.0, -7, -8.0]", fields(zone.body(body)));
    }

    @Test
    void singleWritesChangeTheirFields() {
        zone.walk(near, -1, 6);
        zone.setLayers(near, 9);
        for (Body.Field field : Body.Field.values()) {
            zone.set(field, near, 10 + field.ordinal());
        }
        zone.face(near, 14);
        zone.setGroup(3, near, -2);
        zone.setValue(2, near, 0.5f);
        assertEquals("[1, 9, -1.0, 6.0, 10.0, 11.0, 12.0, 14.0, -2, 0.5]", fields(zone.body(near)));
    }

    @Test
    void batchesTakeOnlyTheirCount() {
        long[] bodies = {near, middle, far};
        zone.teleport(bodies, new float[] {1, 2, 3, 4, 5, 6}, 2);
        zone.setLayers(bodies, new long[] {7, 8, 9}, 2);
        zone.set(Body.Field.HEIGHT, bodies, new float[] {1, 2, 3}, 2);
        zone.setGroup(3, bodies, new int[] {4, 5, 6}, 2);
        zone.setValue(2, bodies, new float[] {7, 8, 9}, 2);
        List<Body> copies = zone.bodies(bodies, 3, 0, new Rows<>(Body::new));
        assertEquals("[2, 8, 3.0, 4.0, 0.5, 0.0, 2.0, 0.0, 5, 8.0]", fields(copies.get(1)));
        assertEquals("[3, 2, 8.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0, 0.0]", fields(copies.get(2)));
        zone.remove(bodies, 0);
        zone.remove(bodies, 2);
        assertArrayEquals(new long[] {3}, zone.listBodies(hits).ids());
        assertEquals(far, hits.body(0));
    }

    @Test
    void partsCanBeHit() {
        zone.setParts(far, -3, 0, 1);
        assertHits(new Cast(NOVA), 1, 2, 3);
        zone.setParts(far);
        assertHits(new Cast(NOVA), 1, 2);
        assertThrows(IllegalArgumentException.class, () -> zone.setParts(far, 1, 2));
    }

    @Test
    void aBatchDoesItsGoodRowsAndNamesTheOthers() {
        long[] handles = {-1, -1, -1, -1};
        List<Body> bodies = Arrays.asList(new Body(4), new Body(5).radius(-1), new Body(6));
        HitmaskException refusal = assertRefused(Status.BAD_ROWS, () -> zone.insert(bodies, handles));
        assertEquals(Collections.singletonMap(1, Status.BAD_VALUE), refusal.badRows());
        assertEquals(6, zone.body(handles[2]).id());
        assertEquals(0, handles[1]);
        assertEquals(-1, handles[3]);
    }

    @Test
    void aSingleCallSpeaksOfNoRows() {
        zone.remove(near);
        HitmaskException refusal = assertRefused(Status.NO_SUCH_BODY, () -> zone.walk(near, 0, 0));
        assertFalse(refusal.getMessage().contains("row 0"), refusal.getMessage());
        assertTrue(refusal.badRows().isEmpty());
        assertRefused(Status.BAD_VALUE, () -> zone.teleport(far, Float.NaN, 0));
        assertRefused(Status.NO_SUCH_BODY, () -> zone.body(0));
    }

    @Test
    @SuppressWarnings("unchecked")
    void malformedArgumentsChangeNothing() {
        long[] bodies = {near, middle};
        assertThrows(IndexOutOfBoundsException.class, () -> zone.walk(bodies, new float[3], 2));
        assertThrows(IndexOutOfBoundsException.class, () -> zone.remove(bodies, 3));
        assertThrows(IndexOutOfBoundsException.class, () -> zone.remove(bodies, -1));
        assertThrows(IndexOutOfBoundsException.class, () -> zone.insert(Arrays.asList(new Body()), new long[0]));
        assertThrows(IndexOutOfBoundsException.class, () -> new Body().group(4, 1));
        assertThrows(NullPointerException.class, () -> zone.remove(null, 0));
        assertThrows(NullPointerException.class, () -> zone.insert(Arrays.asList(new Body(), null), bodies));
        List<?> lines = Arrays.asList(new Line());
        assertThrows(ClassCastException.class, () -> zone.insert((List<Body>) lines, bodies));
        assertHits(new Cast(NOVA), 1, 2);
    }

    @Test
    void historyServesRewinds() {
        zone.keepHistory(2 * SECOND);
        zone.tick(0, events);
        zone.walk(near, 50, 0);
        zone.tick(SECOND, events);
        assertHits(new Cast(NOVA), 2);
        assertHits(new Cast(NOVA).rewindNanos(SECOND), 1, 2);
        assertEquals(2, zone.bodies(new long[] {near}, 1, SECOND, new Rows<>(Body::new)).get(0).x());
        assertEquals(2, zone.body(near, SECOND).x());
        ZoneInfo info = zone.info(new ZoneInfo());
        assertArrayEquals(new long[] {SECOND, Long.MAX_VALUE, 2 * SECOND, SECOND, 3, 0}, new long[] {
            info.lastTickNanos(), info.nextDueNanos(), info.historyNanos(), info.maxRewindNanos(),
            info.bodyCount(), info.castCount()});
    }
}

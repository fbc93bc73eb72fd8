package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class FloorsTest extends Fixture {
    private static final float[] SQUARE = {-9, -9, 3, 9, -9, 3, 9, 9, 3, -9, 9, 3};

    private static Mesh floor() {
        return new Mesh(SQUARE, 0.5f).indices(0, 1, 2, 0, 2, 3);
    }

    private void setMap(Mesh mesh) {
        try (WallMap map = new WallMap(Collections.singletonList(new Wall(1).between(7.75f, -9, 7.75f, 9)), mesh)) {
            zone.setMap(map);
        }
    }

    @Test
    void aFloorHidesTheBodiesBelowIt() {
        setMap(floor().ids(70, 60).layers(1, 2));
        zone.insert(new Body(8).at(2, 0).elevation(3));
        Cast nova = new Cast(NOVA).elevation(3);
        assertHits(nova, 8);
        assertEquals(70, zone.explain(nova, near).wall());
        Line down = new Line().between(0, 0, 4, 0).elevations(6, 0);
        assertEquals(3, zone.firstWall(down).elevation(), 0.01);
        assertTrue(zone.sees(down.wallLayers(2)));
    }

    @Test
    void theGroundIsAtMostTheClearanceAbove() {
        setMap(floor().firstId(40));
        assertEquals(41, zone.ground(0, 2, 2.75f).triangle());
        List<Ground> grounds = zone.grounds(new float[] {2, 0, 2.75f, 2, 0, 0}, 2, new Rows<>(Ground::new));
        assertEquals(3, grounds.get(0).elevation());
        assertFalse(grounds.get(1).isFound());
        assertRefused(Status.BAD_VALUE, () -> zone.ground(0, 0, Float.NaN));
        assertThrows(IndexOutOfBoundsException.class, () -> zone.grounds(new float[5], 2, new Rows<>(Ground::new)));
    }

    @Test
    void sightMayGoToTheEdgeOrComeFromTheCaster() {
        setMap(floor());
        assertHits(new Cast(skills.add("edge", new Targeting().sightEdge(true), Shape.circle(1))).at(7, 0), 3);
        Cast blast = new Cast(skills.add("blast", new Targeting().sightFromCaster(true), Shape.circle(1))).at(4, 0);
        assertHits(blast.caster(near), 2);
        assertHits(blast.caster(far));
    }

    @Test
    void aBadMeshIsRefused() {
        assertRefused(Status.BAD_VALUE, () -> setMap(floor().indices(0, 1, -1)));
        assertRefused(Status.UNEQUAL_LENGTHS, () -> setMap(floor().layers(1)));
        assertThrows(NullPointerException.class, () -> setMap(null));
    }
}

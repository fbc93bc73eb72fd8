package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class WallsTest extends Fixture {
    @Test
    void aDoorBlocksUntilItIsRemoved() {
        skills.defineWallLayer("stone", 4);
        skills.load("shout = { shape = 'circle', radius = 5, walls = 'block', wall_layers = ['stone'] }");
        Cast shout = new Cast(skills.find("shout"));
        zone.addDoor(new Wall(9).between(3, -1, 3, 1).layers(4).top(2));
        assertHits(shout, 1);
        assertHits(new Cast(skills.add("call", new Targeting().wallLayers(4), Shape.circle(5))), 1);
        assertEquals(9, zone.explain(shout, middle).wall());

        Line line = new Line().between(0, 0, 5, 0);
        assertFalse(zone.sees(line));
        assertEquals(3, zone.firstWall(line).distance(), 1e-4);
        assertTrue(zone.sees(new Line().between(0, 0, 5, 0).elevations(1, 5)));
        assertTrue(zone.sees(new Line().between(0, 0, 5, 0).wallLayers(1)));
        Wall door = zone.listDoors(new Rows<>(Wall::new)).get(0);
        assertArrayEquals(new float[] {3, -1, 3, 1, Float.NEGATIVE_INFINITY, 2},
                new float[] {door.x1(), door.y1(), door.x2(), door.y2(), door.bottom(), door.top()});

        zone.removeDoor(9);
        assertFalse(zone.firstWall(line).isMet());
        assertRefused(Status.NO_SUCH_DOOR, () -> zone.removeDoor(9));
    }

    @Test
    void tilesBecomeAMap() {
        List<Wall> walls = Wall.aroundTiles(new byte[] {0, 1, 0, 0}, 2, 2, 3, -1);
        assertEquals(4, walls.size());
        try (WallMap map = new WallMap(walls)) {
            zone.setMap(map);
        }
        Line open = new Line().between(0, 0, 4, 0);
        Line blocked = new Line().between(0, 0, 8, 0);
        BitSet seen = zone.sees(Collections.nCopies(11, open), new BitSet());
        assertEquals(11, seen.cardinality());
        assertEquals("{0, 2}", zone.sees(Arrays.asList(open, blocked, open), seen).toString());
        List<WallHit> met = zone.firstWalls(Arrays.asList(open, blocked), new Rows<>(WallHit::new));
        assertFalse(met.get(0).isMet());
        assertEquals(5, met.get(1).x(), 1e-3);
        assertRefused(Status.BAD_VALUE, () -> new WallMap(Arrays.asList(new Wall().between(Float.NaN, 0, 1, 1))));
    }
}

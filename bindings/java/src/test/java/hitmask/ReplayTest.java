package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import hitmask.Header.Given;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Replays the scripts that `check` writes. crates/ffi/tool/README.md has their format. */
class ReplayTest {
    private final Skills skills = new Skills();
    private final StringBuilder text = new StringBuilder();
    private final List<Wall> walls = new ArrayList<>();
    private final List<Cast> asked = new ArrayList<>();
    private final Map<Long, Long> handles = new HashMap<>();
    private final Rows<Event> events = new Rows<>(Event::new);
    private final Hits hits = new Hits();
    private Zone zone = new Zone(skills);
    private WallMap map;
    private String[] words;
    private int checkedEvents;

    @Test
    void theBattleGivesItsEvents() throws IOException {
        replay("battle");
    }

    @Test
    void theCookbookGivesItsEvents() throws IOException {
        replay("cookbook");
    }

    @AfterEach
    void close() {
        zone.close();
        map.close();
        skills.close();
    }

    private void replay(String example) throws IOException {
        for (String line : Files.readAllLines(Paths.get("target/scripts", example + ".script"))) {
            words = line.split(" ");
            assertDoesNotThrow(() -> play(line), line);
        }
        assertTrue(checkedEvents > 50);
    }

    private void play(String line) {
        switch (words[0]) {
            case "define":
                define((int) whole(1), words[2], whole(3));
                break;
            case "text":
                text.append(line.substring(5)).append('\n');
                break;
            case "load":
                skills.load(text.toString());
                text.setLength(0);
                break;
            case "cone":
                skills.add(words[1], new Targeting().order(Targeting.Order.NEAREST).maxTargets((int) whole(4)),
                        Shape.sector(real(2), real(3)));
                break;
            case "wall":
                walls.add(wall());
                break;
            case "map":
                map = new WallMap(walls);
                zone.setMap(map);
                break;
            case "door":
                zone.addDoor(wall());
                break;
            case "open":
                zone.removeDoor(whole(1));
                break;
            case "history":
                zone.keepHistory(whole(1));
                break;
            case "insert":
                insert();
                break;
            case "parts":
                zone.setParts(body(1), reals(IntStream.range(2, words.length).toArray()));
                break;
            case "remove":
                zone.remove(body(1));
                break;
            case "walk":
                zone.walk(body(1), real(2), real(3));
                break;
            case "teleport":
                zone.teleport(body(1), real(2), real(3));
                break;
            case "set":
                zone.set(Body.Field.values()[(int) whole(1) - 1], body(2), real(3));
                break;
            case "layers":
                zone.setLayers(body(1), whole(2));
                break;
            case "start":
                zone.start(cast());
                break;
            case "tick":
                assertEquals(whole(2), zone.tick(whole(1), events).size());
                break;
            case "event":
                checkEvent(events.get((int) whole(1)));
                break;
            case "ask":
                asked.add(cast());
                break;
            case "query":
                zone.query(asked, hits);
                asked.clear();
                break;
            case "hits":
                assertArrayEquals(IntStream.range(2, words.length).mapToLong(this::whole).toArray(),
                        Arrays.copyOfRange(hits.ids(), hits.start((int) whole(1)), hits.end((int) whole(1))));
                break;
            case "restore":
                restore();
                break;
            default:
                fail("unknown");
        }
    }

    private void define(int kind, String name, long meaning) {
        if (kind == 1) {
            skills.defineLayer(name, meaning);
        } else if (kind == 2) {
            skills.defineGroupKind(name, (int) meaning);
        } else if (kind == 3) {
            skills.defineValue(name, (int) meaning);
        } else {
            skills.defineWallLayer(name, meaning);
        }
    }

    private void insert() {
        Body body = new Body(whole(1)).layers(whole(2)).at(real(3), real(4)).radius(real(5)).elevation(real(6))
                .height(real(7)).facingDeg(real(8));
        for (int kind = 0; kind < 4; kind++) {
            body.group(kind, (int) whole(9 + kind)).value(kind, real(13 + kind));
        }
        handles.put(body.id(), zone.insert(body));
    }

    private void restore() {
        byte[] snapshot = zone.save();
        zone.close();
        zone = Zone.restore(skills, map, snapshot);
        Hits bodies = zone.listBodies(new Hits());
        for (int i = 0; i < bodies.size(); i++) {
            handles.put(bodies.id(i), bodies.body(i));
        }
    }

    private void checkEvent(Event event) {
        int reason = event.kind() == Event.Kind.END ? event.ending().ordinal() + 1
                : event.kind() == Event.Kind.EXIT ? event.exitReason().ordinal() + 1
                : event.kind() == Event.Kind.MISS ? event.reason().ordinal() + 1 : 0;
        assertEquals(words[3], skills.name(event.skill()));
        assertArrayEquals(IntStream.of(2, 4, 5, 6, 7, 8, 9, 10, 11).mapToLong(this::whole).toArray(), new long[] {
            event.kind().ordinal() + 1, event.tag(), event.timeNanos(), event.rewindNanos(), event.id(),
            event.wall(), event.copy(), event.hop(), reason});
        assertEquals(Double.parseDouble(words[12]), event.distance());
        assertArrayEquals(reals(13, 14, 15, 16), new float[] {event.x(), event.y(), event.atX(), event.atY()});
        checkedEvents++;
    }

    private Cast cast() {
        Cast cast = new Cast(skills.find(words[1])).tag(whole(2)).seed(whole(2)).timeNanos(whole(3))
                .rewindNanos(whole(4)).at(real(6), real(7)).caster(body(11)).target(body(12))
                .allOf(whole(14)).noneOf(whole(15));
        if ((whole(5) & Given.FACING_DEG) != 0) {
            cast.facingDeg(real(8));
        }
        if ((whole(5) & Given.AIM) != 0) {
            cast.aim(real(9), real(10));
        }
        return (whole(5) & Given.ANY_OF) != 0 ? cast.anyOf(whole(13)) : cast;
    }

    private Wall wall() {
        return new Wall(whole(1)).between(real(2), real(3), real(4), real(5));
    }

    private long body(int at) {
        return whole(at) == 0 ? 0 : handles.get(whole(at));
    }

    private long whole(int at) {
        return Long.parseLong(words[at]);
    }

    private float real(int at) {
        return (float) Double.parseDouble(words[at]);
    }

    private float[] reals(int... places) {
        float[] reals = new float[places.length];
        for (int i = 0; i < reals.length; i++) {
            reals[i] = real(places[i]);
        }
        return reals;
    }
}

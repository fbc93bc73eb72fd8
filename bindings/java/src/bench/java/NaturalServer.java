import hitmask.Body;
import hitmask.Cast;
import hitmask.Event;
import hitmask.Skills;
import hitmask.Zone;
import java.util.Arrays;

/** Plays ticks with one call, and new objects, for each body and cast. */
final class NaturalServer implements Server {
    private final Zone zone;
    private final long[] handles;
    private final long tickNanos;
    private long now;

    NaturalServer(Ticks scene) {
        try (Skills skills = new Skills()) {
            skills.load(scene.skills);
            zone = new Zone(skills);
        }
        handles = Arrays.stream(scene.bodies).mapToLong(spawn -> zone.insert(spawn.fill(new Body()))).toArray();
        tickNanos = scene.tickNanos;
        zone.tick(0);
    }

    @Override
    public long play(Ticks.Tick tick) {
        for (int i = 0; i < tick.walkers.length; i++) {
            zone.walk(handles[tick.walkers[i]], tick.positions[2 * i], tick.positions[2 * i + 1]);
        }
        for (int i = 0; i < tick.flagged.length; i++) {
            zone.setLayers(handles[tick.flagged[i]], tick.layers[i]);
        }
        for (int i = 0; i < tick.fallen.length; i++) {
            zone.remove(handles[tick.fallen[i]]);
            handles[tick.fallen[i]] = zone.insert(tick.successors[i].fill(new Body()));
        }
        for (Ticks.Use use : tick.starts) {
            zone.start(use.fill(new Cast(), handles));
        }

        int count = 0;
        int sumOfIds = 0;
        now += tickNanos;
        for (Event event : zone.tick(now)) {
            if (event.kind() == Event.Kind.HIT || event.kind() == Event.Kind.EXIT) {
                count++;
                sumOfIds += (int) event.id();
            }
        }
        for (Ticks.Use use : tick.casts) {
            for (long id : zone.query(use.fill(new Cast(), handles)).ids()) {
                count++;
                sumOfIds += (int) id;
            }
        }
        return Ticks.tally(count, sumOfIds);
    }

    @Override
    public void close() {
        zone.close();
    }
}

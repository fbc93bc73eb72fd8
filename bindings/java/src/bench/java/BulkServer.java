import hitmask.Body;
import hitmask.Cast;
import hitmask.Event;
import hitmask.Hits;
import hitmask.Judge;
import hitmask.Rows;
import hitmask.Skills;
import hitmask.Zone;

/** Plays ticks in batches, without garbage. */
final class BulkServer implements Server {
    final Skills skills = new Skills();
    final Zone zone;
    final long[] handles;
    private final Judge judge;
    private final long[] column;
    private final Rows<Body> bodies = new Rows<>(Body::new);
    private final Rows<Cast> casts = new Rows<>(Cast::new);
    private final Rows<Event> events = new Rows<>(Event::new);
    private final Hits hits = new Hits();
    private final long tickNanos;
    private long now;

    /** The judge may be null. */
    BulkServer(Ticks scene, Judge judge) {
        this.judge = judge;
        skills.load(scene.skills);
        zone = new Zone(skills);
        handles = new long[scene.bodies.length];
        column = new long[2 * handles.length];
        insert(scene.bodies, handles);
        tickNanos = scene.tickNanos;
        if (tickNanos > 0) {
            zone.tick(0, events);
        }
    }

    @Override
    public long play(Ticks.Tick tick) {
        zone.walk(handlesOf(tick.walkers), tick.positions, tick.walkers.length);
        zone.setLayers(handlesOf(tick.flagged), tick.layers, tick.flagged.length);
        zone.remove(handlesOf(tick.fallen), tick.fallen.length);
        insert(tick.successors, column);
        for (int i = 0; i < tick.fallen.length; i++) {
            handles[tick.fallen[i]] = column[i];
        }

        if (tickNanos > 0) {
            zone.start(castsOf(tick.starts), column);
            now += tickNanos;
            if (judge == null) {
                zone.tick(now, events);
            } else {
                zone.tick(now, judge, events);
            }
        }
        zone.query(castsOf(tick.casts), hits);

        int count = hits.size();
        int sumOfIds = 0;
        for (int i = 0; i < events.size(); i++) {
            Event event = events.borrow(i);
            if (event.kind() == Event.Kind.HIT || event.kind() == Event.Kind.EXIT) {
                count++;
                sumOfIds += (int) event.id();
            }
        }
        for (int hit = 0; hit < hits.size(); hit++) {
            sumOfIds += (int) hits.id(hit);
        }
        return Ticks.tally(count, sumOfIds);
    }

    @Override
    public void close() {
        zone.close();
        skills.close();
    }

    private void insert(Ticks.Spawn[] spawns, long[] into) {
        bodies.clear();
        for (Ticks.Spawn spawn : spawns) {
            spawn.fill(bodies.append());
        }
        zone.insert(bodies, into);
    }

    private Rows<Cast> castsOf(Ticks.Use[] uses) {
        casts.clear();
        for (Ticks.Use use : uses) {
            use.fill(casts.append(), handles);
        }
        return casts;
    }

    private long[] handlesOf(int[] numbers) {
        for (int i = 0; i < numbers.length; i++) {
            column[i] = handles[numbers[i]];
        }
        return column;
    }
}

import hitmask.Body;
import hitmask.Cast;
import hitmask.Hits;
import hitmask.Rows;
import hitmask.Skills;
import hitmask.Zone;

/** Plays ticks through the jar's public classes. */
final class HitmaskServer implements Server {
    private final Zone zone;
    private final long[] handles, column;
    private final Rows<Body> bodies = new Rows<>(Body::new);
    private final Rows<Cast> casts = new Rows<>(Cast::new);
    private final Hits hits = new Hits();

    HitmaskServer(Recording recording) {
        try (Skills skills = new Skills()) {
            skills.load(recording.skills);
            zone = new Zone(skills);
        }
        handles = new long[recording.bodies.length];
        column = new long[handles.length];
        insert(recording.bodies, handles);
    }

    @Override
    public long play(Recording.Tick tick) {
        zone.walk(handlesOf(tick.walkers), tick.positions, tick.walkers.length);
        zone.setLayers(handlesOf(tick.flagged), tick.layers, tick.flagged.length);
        zone.remove(handlesOf(tick.fallen), tick.fallen.length);
        insert(tick.successors, column);
        for (int i = 0; i < tick.fallen.length; i++) {
            handles[tick.fallen[i]] = column[i];
        }

        casts.clear();
        for (Recording.Use use : tick.casts) {
            Cast cast = casts.append().skill(use.skill).at(use.x, use.y).direction(use.directionX, use.directionY)
                    .caster(use.caster < 0 ? 0 : handles[use.caster]).noneOf(use.noneOf);
            if (use.anyOf != 0) {
                cast.anyOf(use.anyOf);
            }
        }
        zone.query(casts, hits);

        int sumOfIds = 0;
        for (int hit = 0; hit < hits.size(); hit++) {
            sumOfIds += (int) hits.id(hit);
        }
        return Recording.tally(hits.size(), sumOfIds);
    }

    @Override
    public void close() {
        zone.close();
    }

    private void insert(Recording.Spawn[] spawns, long[] into) {
        bodies.clear();
        for (Recording.Spawn spawn : spawns) {
            bodies.append().id(spawn.id).at(spawn.x, spawn.y).radius(spawn.radius).layers(spawn.layers);
        }
        zone.insert(bodies, into);
    }

    private long[] handlesOf(int[] numbers) {
        for (int i = 0; i < numbers.length; i++) {
            column[i] = handles[numbers[i]];
        }
        return column;
    }
}

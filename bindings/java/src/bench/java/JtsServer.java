import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.ItemVisitor;
import org.locationtech.jts.index.SpatialIndex;
import org.locationtech.jts.index.hprtree.HPRtree;
import org.locationtech.jts.index.quadtree.Quadtree;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * Plays ticks on one of JTS's indexes.
 *
 * <p>A body's box has a margin, so that most steps change nothing. A quadtree moves a body that has
 * left its box. A packed tree cannot, so such strays are scanned until there are enough for a rebuild.
 */
final class JtsServer implements Server, ItemVisitor {
    private static final int MOST_STRAYS = 150;
    /** Within this share of a shape's reach, hitmask may round otherwise than the doubles here. */
    private static final double ACCURACY = 1e-5;

    private final Supplier<SpatialIndex> newIndex;
    private final float margin;
    private final Area[] areas;
    private final Entry[] bodies;
    private final List<Entry> strays = new ArrayList<>();
    private SpatialIndex index;

    // The cast that is being searched, and what it has found.
    private final Envelope bounds = new Envelope();
    private Area area;
    private Entry caster;
    private long anyOf, noneOf;
    private double x, y, cos, sin, slack;
    private final long[] ids;
    private final double[] distances;
    private int found;

    private static final class Entry {
        long id, layers;
        float x, y, radius, indexedX, indexedY;
        boolean isStale;
    }

    JtsServer(Ticks scene, String kind, int capacity, float margin) {
        newIndex = kind.equals("STRtree") ? () -> new STRtree(capacity)
                : kind.equals("HPRtree") ? () -> new HPRtree(capacity) : Quadtree::new;
        this.margin = margin;
        areas = Area.parse(scene.skills);
        bodies = Arrays.stream(scene.bodies).map(JtsServer::entry).toArray(Entry[]::new);
        ids = new long[bodies.length + 1];
        distances = new double[bodies.length + 1];
        rebuild();
    }

    @Override
    public long play(Ticks.Tick tick) {
        for (int i = 0; i < tick.walkers.length; i++) {
            Entry body = bodies[tick.walkers[i]];
            body.x = tick.positions[2 * i];
            body.y = tick.positions[2 * i + 1];
            if (Math.abs(body.x - body.indexedX) > margin || Math.abs(body.y - body.indexedY) > margin) {
                replace(tick.walkers[i], entry(body.id, body.layers, body.x, body.y, body.radius));
            }
        }
        for (int i = 0; i < tick.flagged.length; i++) {
            bodies[tick.flagged[i]].layers = tick.layers[i];
        }
        for (int i = 0; i < tick.fallen.length; i++) {
            replace(tick.fallen[i], entry(tick.successors[i]));
        }
        if (strays.size() > MOST_STRAYS) {
            rebuild();
        }
        return searchAll(tick, 0);
    }

    @Override
    public boolean differsByGrazes(Ticks.Tick tick) {
        int least = Ticks.hitsOf(searchAll(tick, -ACCURACY));
        int most = Ticks.hitsOf(searchAll(tick, ACCURACY));
        int recorded = Ticks.hitsOf(tick.tally);
        return least < most && least <= recorded && recorded <= most;
    }

    /** Each shape is grown by this share of its reach. */
    private long searchAll(Ticks.Tick tick, double growth) {
        int hits = 0;
        int sumOfIds = 0;
        for (Ticks.Use use : tick.casts) {
            search(use, growth);
            hits += found;
            for (int i = 0; i < found; i++) {
                sumOfIds += (int) ids[i];
            }
        }
        return Ticks.tally(hits, sumOfIds);
    }

    @Override
    public void visitItem(Object item) {
        Entry body = (Entry) item;
        if ((body.layers & anyOf) == 0 | (body.layers & noneOf) != 0 | body.isStale | body == caster) {
            return;
        }
        double dx = body.x - x;
        double dy = body.y - y;
        if (!area.touches(dx, dy, body.radius + slack, cos, sin)) {
            return;
        }
        if (area.cap == 0) {
            ids[found++] = body.id;
            return;
        }
        double distance = dx * dx + dy * dy;
        int place = found;
        for (; place > 0 && distances[place - 1] > distance; place--) {
            ids[place] = ids[place - 1];
            distances[place] = distances[place - 1];
        }
        ids[place] = body.id;
        distances[place] = distance;
        found = Math.min(found + 1, area.cap);
    }

    private void search(Ticks.Use use, double growth) {
        area = areas[use.skill - 1];
        caster = use.caster < 0 ? null : bodies[use.caster];
        anyOf = use.anyOf == 0 ? -1 : use.anyOf;
        noneOf = use.noneOf;
        x = use.x;
        y = use.y;
        double length = Math.sqrt((double) use.directionX * use.directionX + (double) use.directionY * use.directionY);
        cos = use.directionX / length;
        sin = use.directionY / length;
        found = 0;
        slack = growth == 0 ? 0 : growth * area.reach();
        area.bound(x, y, cos, sin, bounds);
        bounds.expandBy(slack);
        index.query(bounds, this);
        for (Entry stray : strays) {
            if (stray.x + stray.radius >= bounds.getMinX() & stray.x - stray.radius <= bounds.getMaxX()
                    & stray.y + stray.radius >= bounds.getMinY() & stray.y - stray.radius <= bounds.getMaxY()) {
                visitItem(stray);
            }
        }
    }

    private void replace(int number, Entry successor) {
        if (index instanceof Quadtree) {
            index.remove(box(bodies[number]), bodies[number]);
            index.insert(box(successor), successor);
        } else {
            bodies[number].isStale = true;
            strays.add(successor);
        }
        bodies[number] = successor;
    }

    private void rebuild() {
        index = newIndex.get();
        strays.clear();
        for (Entry body : bodies) {
            body.indexedX = body.x;
            body.indexedY = body.y;
            index.insert(box(body), body);
        }
    }

    private Envelope box(Entry body) {
        double reach = (double) body.radius + margin;
        return new Envelope(body.indexedX - reach, body.indexedX + reach, body.indexedY - reach, body.indexedY + reach);
    }

    private static Entry entry(Ticks.Spawn spawn) {
        return entry(spawn.id, spawn.layers, spawn.x, spawn.y, spawn.radius);
    }

    private static Entry entry(long id, long layers, float x, float y, float radius) {
        Entry body = new Entry();
        body.id = id;
        body.layers = layers;
        body.x = x;
        body.y = y;
        body.radius = radius;
        body.indexedX = x;
        body.indexedY = y;
        return body;
    }
}

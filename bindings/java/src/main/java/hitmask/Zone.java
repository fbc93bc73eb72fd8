package hitmask;

import static hitmask.HitmaskException.check;
import static hitmask.HitmaskException.checkOne;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/**
 * Bodies, doors, history and casts in flight.
 *
 * <p>Many threads may read a zone at once, or one may change it. A call that breaks this rule is
 * refused as {@link Status#BUSY}.
 *
 * <p>A batch takes the first {@code count} entries of its arrays. It skips bad rows, does all others,
 * fills {@code into}, and then throws {@link Status#BAD_ROWS}.
 */
public final class Zone extends BodiesAndWalls implements AutoCloseable {
    // BEGIN GENERATED
    // Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.

    /** Flags of {@link Zone#restore}. */
    public enum RestoreOption {
        /** Cancels the casts whose skills have changed or are missing, in place of refusing them. */
        CANCEL_CHANGED_SKILLS(2),
        /** Accepts a map with other walls. */
        ALLOW_OTHER_MAP(4);

        final int code;

        RestoreOption(int code) {
            this.code = code;
        }
    }

    // END GENERATED

    /** An empty zone that casts these skills, and those that are loaded into them later. */
    public Zone(Skills skills) {
        this(create(skills));
    }

    private Zone(long address) {
        super(new NativeObject("Zone", address, Native::zoneFree));
    }

    /**
     * A body's bit in a {@link #mask}. Slots count from 0 and are used again, so they can index an array of
     * yours.
     */
    public static int slot(long body) {
        return (int) body & Header.Interface.SLOT_MASK;
    }

    /** Says how the zone stands. */
    public ZoneInfo info(ZoneInfo into) {
        try (Call call = object.begin()) {
            long info = call.room(Header.ZoneInfoRow.SIZE);
            check(Native.zoneInfo(call.self, info));
            return Row.read(info, into);
        }
    }

    /** Gives the zone's size, and its work in the last tick. */
    public Counters counters(Counters into) {
        try (Call call = object.begin()) {
            long counters = call.room(Header.CountersRow.SIZE);
            check(Native.zoneCounters(call.self, counters));
            return Row.read(counters, into);
        }
    }

    /** Keeps so much of the past for rewound casts, from the next tick on: up to an hour, or none. */
    public void keepHistory(long nanos) {
        try (Call call = object.begin()) {
            check(Native.zoneKeepHistory(call.self, Checks.notNegative("nanos", nanos)));
        }
    }

    /** Frees the zone, once calls that are running have returned. It does not wait for them. */
    @Override
    public void close() {
        object.close();
    }

    // Instant skills

    /** Says whom an instant skill hits, in the skill's order. */
    public Hits query(Cast cast) {
        return query(cast, new Hits());
    }

    /** The same without garbage, in place of what {@code into} held. */
    public Hits query(Cast cast, Hits into) {
        try (Call call = object.begin()) {
            checkOne(query(call, call.put(cast), 1, into));
            return into;
        }
    }

    /** The same for a whole tick's casts, which is quicker. A bad row has no hits. */
    public Hits query(List<Cast> casts, Hits into) {
        try (Call call = object.begin()) {
            int count = casts.size();
            check(query(call, call.put(casts, count, Cast.class), count, into));
            return into;
        }
    }

    /** Gives a query's answer as a bit for each {@link #slot}. */
    public BitSet mask(Cast cast, BitSet into) {
        try (Call call = object.begin()) {
            int status = Native.mask(call.self, call.put(cast), call.putExtras(), call.extraCount(),
                    call.results(), call.out);
            call.readFlags(call.first(), (long) call.count() * Long.SIZE, 1, into);
            check(status);
            return into;
        }
    }

    /** Says why a query hits or misses a body, for logs and tools. For a cast in flight, see {@link #watch}. */
    public Verdict explain(Cast cast, long body) {
        try (Call call = object.begin()) {
            long verdict = call.room(Header.VerdictRow.SIZE);
            checkOne(Native.explain(call.self, call.put(cast), call.putExtras(), call.extraCount(),
                    call.put(body), 1, verdict));
            return Row.read(verdict, new Verdict());
        }
    }

    /**
     * The edge of any skill's shape at a cast's pose, as closed rings of x and y that stray from it by at
     * most the tolerance. Outer rings run counter-clockwise, and holes clockwise.
     */
    public float[][] outline(Cast cast, float tolerance) {
        try (Call call = object.begin()) {
            check(Native.outline(call.self, call.put(cast), tolerance, call.results(), call.out));
            return call.readRings();
        }
    }

    // Casts over time

    /** Starts a cast of any skill, and returns its handle. Ticks say what it does. */
    public long start(Cast cast) {
        try (Call call = object.begin()) {
            checkOne(Native.start(call.self, call.put(cast), 1, call.putExtras(), call.extraCount(), call.out));
            return call.first();
        }
    }

    /** Starts casts, and writes a handle for each; that of a bad row is 0. */
    public void start(List<Cast> casts, long[] handles) {
        int count = Checks.fit(casts.size(), handles.length);
        try (Call call = object.begin()) {
            long made = call.room((long) count * Long.BYTES);
            int status = Native.start(call.self, call.put(casts, count, Cast.class), count,
                    call.putExtras(), call.extraCount(), made);
            Memory.readLongs(made, handles, count);
            check(status);
        }
    }

    /**
     * Works off all that is due, and gives the events in the order of their times. Call it once a tick, after
     * moving the bodies.
     */
    public List<Event> tick(long nowNanos) {
        return tick(nowNanos, new Rows<>(Event::new));
    }

    /** The same into a list that is used again. A tick that is refused leaves it empty. */
    public Rows<Event> tick(long nowNanos, Rows<Event> into) {
        return advance(nowNanos, null, into);
    }

    /**
     * A tick with your say on each hit. If the judge throws, that hit and all later ones stand, {@code into}
     * gets the events, and then the exception is passed on.
     */
    public Rows<Event> tick(long nowNanos, Judge judge, Rows<Event> into) {
        return advance(nowNanos, Objects.requireNonNull(judge, "judge"), into);
    }

    /** Ends a cast, its copies and all that they have started. The next tick reports their exits and ends. */
    public void cancel(long cast) {
        try (Call call = object.begin()) {
            checkOne(Native.cancel(call.self, call.put(cast), 1));
        }
    }

    /** The same for a batch. */
    public void cancel(long[] casts, int count) {
        try (Call call = object.begin()) {
            check(Native.cancel(call.self, call.put(casts, count), count));
        }
    }

    /** Cancels a caster's casts, as a stun does, and returns their number. It leaves those of passive skills. */
    public int cancelBy(long caster) {
        try (Call call = object.begin()) {
            check(Native.cancelBy(call.self, caster, call.out));
            return call.count();
        }
    }

    /** Turns a still or straight cast to face along a vector, as of the last tick. */
    public void steer(long cast, float x, float y) {
        try (Call call = object.begin()) {
            checkOne(Native.steer(call.self, call.put(cast), 1, call.putPoint(x, y), 1));
        }
    }

    /** The same for a batch, with x and y for each. */
    public void steer(long[] casts, float[] directions, int count) {
        try (Call call = object.begin()) {
            check(Native.steer(call.self, call.put(casts, count), count, call.put(directions, 2L * count), count));
        }
    }

    /** Makes a still cast or a wind-up follow a body, or with 0 stay where it is. */
    public void attach(long cast, long body) {
        try (Call call = object.begin()) {
            check(Native.attach(call.self, cast, body));
        }
    }

    /** Puts a body out of a shape with {@code rehit = "reentry"}, and says whether it was inside. */
    public boolean putOut(long cast, long body) {
        try (Call call = object.begin()) {
            check(Native.putOut(call.self, cast, body, call.out));
            return (int) call.first() != 0;
        }
    }

    /**
     * The bodies inside a cast with {@code rehit = "reentry"}, in no order: all that its events have hit and not
     * let go.
     */
    public Hits inside(long cast, Hits into) {
        try (Call call = object.begin()) {
            int status = Native.inside(call.self, cast, call.results(), call.out);
            into.readList(call.first(), call.count());
            check(status);
            return into;
        }
    }

    /**
     * The casts that have a body {@link #inside}, in no order. With views, that is who sees it. A body that is gone
     * is refused only if no area still holds it.
     */
    public Holders areasHolding(long body, Holders into) {
        try (Call call = object.begin()) {
            checkOne(areasHolding(call, call.put(body), 1, into));
            return into;
        }
    }

    /** The same for a batch, which is quicker. A bad row has no holders. */
    public Holders areasHolding(long[] bodies, int count, Holders into) {
        try (Call call = object.begin()) {
            check(areasHolding(call, call.put(bodies, count), count, into));
            return into;
        }
    }

    /** Makes a cast report a miss for each of these bodies that a test of it does not hit, for logs and tools. */
    public void watch(long cast, long... bodies) {
        try (Call call = object.begin()) {
            check(Native.watch(call.self, cast, call.put(bodies, bodies.length), bodies.length));
        }
    }

    /** Where a cast is. */
    public Flight flight(long cast) {
        try (Call call = object.begin()) {
            long flight = call.room(Header.FlightRow.SIZE);
            checkOne(Native.getFlights(call.self, call.put(cast), 1, flight));
            return Row.read(flight, new Flight());
        }
    }

    /** The same for a batch. */
    public Rows<Flight> flights(long[] casts, int count, Rows<Flight> into) {
        try (Call call = object.begin()) {
            long handles = call.put(casts, count);
            long flights = call.room((long) count * Header.FlightRow.SIZE);
            int status = Native.getFlights(call.self, handles, count, flights);
            call.read(flights, count, Header.FlightRow.SIZE, into);
            check(status);
            return into;
        }
    }

    /** Every cast that has not ended, in no order. */
    public Rows<Flight> listFlights(Rows<Flight> into) {
        try (Call call = object.begin()) {
            int status = Native.listFlights(call.self, call.results(), call.out);
            call.read(call.first(), call.count(), Header.FlightRow.SIZE, into);
            check(status);
            return into;
        }
    }

    /** {@link #outline(Cast, float)} for a cast in flight, as it stood at the last tick. */
    public float[][] outline(long cast, float tolerance) {
        try (Call call = object.begin()) {
            check(Native.outlineFlight(call.self, cast, tolerance, call.results(), call.out));
            return call.readRings();
        }
    }

    // Rollback, recordings and snapshots

    /**
     * Makes this zone a copy of another: its bodies, casts, clock, map and skills. The source's handles hold in the
     * copy, and the same calls then give the same handles. A zone that records goes on doing so.
     */
    public void copyFrom(Zone source) {
        try (Call call = object.begin(); Call other = source.object.begin()) {
            check(Native.zoneCopy(call.self, other.self));
        }
    }

    /** Keeps at least so much of the zone's life from now on, or with 0 none, as at first. */
    public void record(long nanos) {
        try (Call call = object.begin()) {
            check(Native.zoneRecord(call.self, Checks.notNegative("nanos", nanos)));
        }
    }

    /** Copies what the zone has recorded. This encodes nothing, so a tick can afford it. */
    public Recording recording() {
        try (Call call = object.begin()) {
            check(Native.zoneRecording(call.self, call.out));
            return new Recording(call.first());
        }
    }

    /** {@link #recording} and {@link Recording#toBytes} in one call. */
    public byte[] recordingBytes() {
        try (Recording recording = recording()) {
            return recording.toBytes();
        }
    }

    /** The zone's whole state. Skills and the map are named, not copied. */
    public byte[] save() {
        try (Call zone = object.begin(); Call call = new Call()) {
            check(Native.zoneSave(zone.self, call.results(), call.out));
            return call.readBytes();
        }
    }

    /**
     * A zone that gives the events that the saved one would have. The map is null for none. All handles are
     * new: find them with {@link #listBodies} and {@link #listFlights}.
     */
    public static Zone restore(Skills skills, WallMap map, byte[] snapshot, RestoreOption... options) {
        return revive(skills, map, snapshot, 0, 0, options);
    }

    /** The same on a new clock, on which the last tick was at this time. */
    public static Zone restoreAt(long nowNanos, Skills skills, WallMap map, byte[] snapshot, RestoreOption... options) {
        return revive(skills, map, snapshot, Header.Restore.NEW_CLOCK, Checks.notNegative("nowNanos", nowNanos),
                options);
    }

    private static long create(Skills skills) {
        try (Call call = skills.object.begin()) {
            check(Native.zoneNew(call.self, call.out));
            return call.first();
        }
    }

    private static Zone revive(Skills skills, WallMap map, byte[] snapshot, int clockFlag, long nowNanos,
            RestoreOption[] options) {
        int flags = clockFlag;
        for (RestoreOption option : options) {
            flags |= option.code;
        }
        try (Call table = skills.object.begin();
                Call walls = map == null ? null : map.object.begin();
                Call call = new Call()) {
            check(Native.zoneRestore(table.self, walls == null ? 0 : walls.self, call.put(snapshot), snapshot.length,
                    flags, nowNanos, call.out));
            return new Zone(call.first());
        }
    }

    private Rows<Event> advance(long nowNanos, Judge judge, Rows<Event> into) {
        // A refused tick must not leave the last one's events to be read twice.
        Objects.requireNonNull(into, "into").clear();
        Checks.notNegative("nowNanos", nowNanos);
        try (Call call = object.begin()) {
            long results = call.results();
            try {
                check(judge == null
                        ? Native.tick(call.self, nowNanos, results, call.out)
                        : call.tick(nowNanos, judge));
            } finally {
                call.read(call.first(), call.count(), Header.EventRow.SIZE, into);
            }
            return into;
        }
    }

    private static int areasHolding(Call call, long bodies, int count, Holders into) {
        int status = Native.areasHolding(call.self, bodies, count, call.results(), call.out);
        into.read(call, count);
        return status;
    }

    private static int query(Call call, long casts, int count, Hits into) {
        int status = Native.query(call.self, casts, count, call.putExtras(), call.extraCount(),
                call.results(), call.out);
        into.readQuery(call, count);
        return status;
    }
}

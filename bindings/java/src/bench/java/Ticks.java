import hitmask.Body;
import hitmask.Cast;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/** A file of ticks as plain objects, such as a server has. crates/ffi/tool/README.md has the format. */
final class Ticks {
    final String skills;
    final Spawn[] bodies;
    final Tick[] ticks;
    /** 0 if the scene has only queries. */
    final long tickNanos;

    Ticks(Path path) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(path)).order(ByteOrder.LITTLE_ENDIAN);
        if (!text(file, 8).equals("HMTICKS2")) {
            throw new IOException(path + " is no file of ticks");
        }
        int[] counts = ints(file, 4);
        tickNanos = counts[3] * 1_000_000L;
        skills = text(file, counts[0]);
        bodies = readAll(new Spawn[counts[1]], file, Spawn::new);
        ticks = readAll(new Tick[counts[2]], file, Tick::new);
    }

    static final class Spawn {
        final long id, layers;
        final float x, y, radius;

        Spawn(ByteBuffer file) {
            ByteBuffer row = take(file, 80);
            id = row.getLong(0);
            layers = row.getLong(8);
            x = row.getFloat(16);
            y = row.getFloat(20);
            radius = row.getFloat(24);
        }

        Body fill(Body body) {
            return body.id(id).at(x, y).radius(radius).layers(layers);
        }
    }

    static final class Use {
        /** The caster and the carrier are bodies' numbers, or -1. */
        final int skill, caster, carrier;
        final float x, y, directionX, directionY;
        final long anyOf, noneOf, timeNanos;

        Use(ByteBuffer file) {
            ByteBuffer row = take(file, 160);
            skill = row.getInt(0);
            x = row.getFloat(8);
            y = row.getFloat(12);
            directionX = row.getFloat(24);
            directionY = row.getFloat(28);
            caster = (int) row.getLong(32) - 1;
            anyOf = row.getLong(40);
            noneOf = row.getLong(56);
            timeNanos = row.getLong(112);
            carrier = (int) row.getLong(136) - 1;
        }

        Cast fill(Cast cast, long[] handles) {
            cast.skill(skill).caster(caster < 0 ? 0 : handles[caster]).noneOf(noneOf);
            if (anyOf != 0) {
                cast.anyOf(anyOf);
            }
            return carrier < 0 ? cast.at(x, y).direction(directionX, directionY)
                    : cast.attachedTo(handles[carrier]).timeNanos(timeNanos);
        }
    }

    static final class Tick {
        final int[] walkers, flagged, fallen;
        final float[] positions;
        final long[] layers;
        final Spawn[] successors;
        final Use[] starts, casts;
        final long tally;

        Tick(ByteBuffer file) {
            int[] counts = ints(file, 8);
            walkers = ints(file, counts[0]);
            positions = new float[2 * counts[0]];
            take(file, Float.BYTES * positions.length).asFloatBuffer().get(positions);
            flagged = ints(file, counts[1]);
            layers = new long[counts[1]];
            take(file, Long.BYTES * layers.length).asLongBuffer().get(layers);
            fallen = ints(file, counts[2]);
            successors = readAll(new Spawn[counts[2]], file, Spawn::new);
            starts = readAll(new Use[counts[3]], file, Use::new);
            casts = readAll(new Use[counts[4]], file, Use::new);
            tally = tally(counts[5], counts[6]);
        }
    }

    static long tally(int hits, int sumOfIds) {
        return (long) hits << Integer.SIZE | Integer.toUnsignedLong(sumOfIds);
    }

    static int hitsOf(long tally) {
        return (int) (tally >>> Integer.SIZE);
    }

    private static ByteBuffer take(ByteBuffer file, int bytes) {
        ByteBuffer part = file.slice().order(ByteOrder.LITTLE_ENDIAN);
        file.position(file.position() + (bytes + 7 & -8));
        return part;
    }

    private static String text(ByteBuffer file, int length) {
        return new String(file.array(), take(file, length).arrayOffset(), length, StandardCharsets.UTF_8);
    }

    private static int[] ints(ByteBuffer file, int count) {
        int[] ints = new int[count];
        take(file, Integer.BYTES * count).asIntBuffer().get(ints);
        return ints;
    }

    private static <T> T[] readAll(T[] array, ByteBuffer file, Function<ByteBuffer, T> read) {
        for (int i = 0; i < array.length; i++) {
            array[i] = read.apply(file);
        }
        return array;
    }
}

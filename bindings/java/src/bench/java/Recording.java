import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/** A file of ticks as plain objects, such as a server has. crates/ffi/README.md has the format. */
final class Recording {
    final String skills;
    final Spawn[] bodies;
    final Tick[] ticks;

    Recording(Path path) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(path)).order(ByteOrder.LITTLE_ENDIAN);
        if (!text(file, 8).equals("HMTICKS1")) {
            throw new IOException(path + " is no file of ticks");
        }
        int[] counts = ints(file, 4);
        skills = text(file, counts[0]);
        bodies = fill(new Spawn[counts[1]], file, Spawn::new);
        ticks = fill(new Tick[counts[2]], file, Tick::new);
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
    }

    static final class Use {
        /** The caster is a body's number. */
        final int skill, caster;
        final float x, y, directionX, directionY;
        final long anyOf, noneOf;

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
        }
    }

    static final class Tick {
        final int[] walkers, flagged, fallen;
        final float[] positions;
        final long[] layers;
        final Spawn[] successors;
        final Use[] casts;
        final long tally;

        Tick(ByteBuffer file) {
            int[] counts = ints(file, 6);
            walkers = ints(file, counts[0]);
            positions = new float[2 * counts[0]];
            take(file, Float.BYTES * positions.length).asFloatBuffer().get(positions);
            flagged = ints(file, counts[1]);
            layers = new long[counts[1]];
            take(file, Long.BYTES * layers.length).asLongBuffer().get(layers);
            fallen = ints(file, counts[2]);
            successors = fill(new Spawn[counts[2]], file, Spawn::new);
            casts = fill(new Use[counts[3]], file, Use::new);
            tally = tally(counts[4], counts[5]);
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

    private static <T> T[] fill(T[] array, ByteBuffer file, Function<ByteBuffer, T> read) {
        for (int i = 0; i < array.length; i++) {
            array[i] = read.apply(file);
        }
        return array;
    }
}

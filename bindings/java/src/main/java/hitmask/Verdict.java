package hitmask;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Why a query hits or misses a body. */
public final class Verdict extends Row {
    static final int BYTES = 64;
    private static final int REASON = 0, BY = 4, WALL = 8, TEXT = 16;

    Verdict() {
        super(BYTES);
    }

    /** The first reason that holds. */
    public Reason reason() {
        return Reason.of(getInt(REASON));
    }

    /** By how much it is missed, as the reason says, or else 0. */
    public float by() {
        return getFloat(BY);
    }

    /** The id of the wall that hides it, or else 0. */
    public long wall() {
        return getLong(WALL);
    }

    /** A few words for a log, such as "outside by 0.25". */
    @Override
    public String toString() {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(words);
        return new String(bytes.array(), TEXT, BYTES - TEXT, StandardCharsets.UTF_8).replace("\0", "");
    }
}

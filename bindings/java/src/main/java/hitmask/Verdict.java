package hitmask;

import static hitmask.Header.VerdictRow.*;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Why a query hits or misses a body. */
public final class Verdict extends Row {
    // BEGIN GENERATED
    // Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.

    /** A blank one, to be filled. */
    public Verdict() {
        super(SIZE);
    }

    /** The amount that the reason describes, or else 0. */
    public float by() {
        return getFloat(BY);
    }

    /** The id of the wall that hides the body, or else 0. */
    public long wall() {
        return getLong(WALL);
    }

    // END GENERATED

    /** The first reason that holds. */
    public Reason reason() {
        return Reason.of(getInt(REASON));
    }

    /** A few words for a log, such as "outside by 0.25". */
    @Override
    public String toString() {
        ByteBuffer bytes = ByteBuffer.allocate(SIZE).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(words);
        return new String(bytes.array(), TEXT, SIZE - TEXT, StandardCharsets.UTF_8).replace("\0", "");
    }
}

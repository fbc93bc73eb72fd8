package hitmask;

import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/** The library has refused a call. Nothing has changed, unless the status is {@link Status#BAD_ROWS}. */
public final class HitmaskException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Status status;
    private final TreeMap<Integer, Status> badRows;

    private HitmaskException(Status status, String message, TreeMap<Integer, Status> badRows) {
        super(message);
        this.status = status;
        this.badRows = badRows;
    }

    /** The kind of the refusal. */
    public Status status() {
        return status;
    }

    /** The index of each row that a batch skipped, and why. The message is about the first. */
    public SortedMap<Integer, Status> badRows() {
        return Collections.unmodifiableSortedMap(badRows);
    }

    static void check(int status) {
        if (status != 0) {
            throw last(status);
        }
    }

    /** For a batch of one, whose caller knows nothing of rows. */
    static void checkOne(int status) {
        if (status == Status.BAD_ROWS.code) {
            HitmaskException batch = last(status);
            String message = batch.getMessage().replaceFirst("^row 0 was skipped: ", "");
            throw new HitmaskException(batch.badRows.get(0), message, new TreeMap<>());
        }
        check(status);
    }

    /** The report belongs to the native thread, so nothing that parks a virtual one may come before this. */
    private static HitmaskException last(int status) {
        String message = Memory.text(Native.message());
        Words rows = new Words();
        try (Call call = new Call()) {
            Native.badRows(call.out);
            rows.read(call.first(), call.count());
        }
        TreeMap<Integer, Status> badRows = new TreeMap<>();
        for (int i = 0; i < rows.size; i++) {
            badRows.put((int) rows.array[i], Status.of((int) (rows.array[i] >>> Integer.SIZE)));
        }
        return new HitmaskException(Status.of(status), message, badRows);
    }
}

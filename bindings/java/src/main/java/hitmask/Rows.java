package hitmask;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Supplier;

/**
 * A list that uses its rows again, and so makes no garbage: {@code new Rows<>(Event::new)}.
 *
 * <p>A row that you get from it as from any list is yours to keep, and the list makes another in its place. Those of
 * {@link #borrow} and {@link #append} are overwritten when it is filled again.
 */
public final class Rows<T extends Row> extends AbstractList<T> implements RandomAccess {
    private final Supplier<T> constructor;
    private final ArrayList<T> pool = new ArrayList<>();
    private int size;

    /** An empty list, which calls the constructor when it grows. */
    public Rows(Supplier<T> constructor) {
        this.constructor = Objects.requireNonNull(constructor, "constructor");
    }

    /** Adds a blank row, and returns it for you to fill. */
    public T append() {
        T row = next();
        row.zero();
        return row;
    }

    @Override
    public T get(int index) {
        T row = borrow(index);
        row.isKept = true;
        return row;
    }

    /** A row to read until the list is filled again. Unlike {@link #get}, this makes no garbage. */
    public T borrow(int index) {
        return pool.get(Checks.index("row", index, size));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void clear() {
        modCount++;
        size = 0;
    }

    /** Adds a row with whatever it last held. */
    T next() {
        if (size == pool.size()) {
            pool.add(constructor.get());
        } else if (pool.get(size).isKept) {
            pool.set(size, constructor.get());
        }
        modCount++;
        return pool.get(size++);
    }
}

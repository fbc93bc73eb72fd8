package hitmask;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A list that uses its rows again after {@link #clear}, and so makes no garbage: {@code new Rows<>(Event::new)}.
 *
 * <p>A call that fills it overwrites the rows of the last, so copy out what you want to keep.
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
        return pool.get(Checks.index("row", index, size));
    }

    @Override
    public int size() {
        return size;
    }

    /** Unlike a for-each loop, it needs no iterator. */
    @Override
    public void forEach(Consumer<? super T> action) {
        for (int i = 0; i < size; i++) {
            action.accept(pool.get(i));
        }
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
        }
        modCount++;
        return pool.get(size++);
    }
}

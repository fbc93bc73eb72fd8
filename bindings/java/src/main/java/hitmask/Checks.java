package hitmask;

/** Refuses what the library would misread: it has no negative integers, and takes some zeros for absent. */
final class Checks {
    private Checks() { }

    static int fit(long count, int length) {
        if (count < 0 || count > length) {
            throw new IndexOutOfBoundsException("the call needs " + count + " numbers of an array of " + length);
        }
        return (int) count;
    }

    static int index(String name, int index, int count) {
        if (index < 0 || index >= count) {
            throw new IndexOutOfBoundsException("there is no " + name + " " + index + " among " + count);
        }
        return index;
    }

    /** A kind of group or of value. */
    static int kind(int kind) {
        return index("kind", kind, Header.BodyRow.GROUPS_COUNT);
    }

    static long notNegative(String name, long number) {
        if (number < 0) {
            throw new IllegalArgumentException(name + " must not be negative, but is " + number);
        }
        return number;
    }

    static int notNegative(String name, int number) {
        return (int) notNegative(name, (long) number);
    }

    static float notZero(String name, float number) {
        if (number == 0) {
            throw new IllegalArgumentException(name + " must not be 0");
        }
        return number;
    }

    /** The number of tuples in a flat array. */
    static int tuples(String name, float[] numbers, int width) {
        if (numbers.length % width != 0) {
            throw new IllegalArgumentException(
                    "each " + name + " has " + width + " numbers, but there are " + numbers.length + " in all");
        }
        return numbers.length / width;
    }
}

package hitmask;

/** The flags that mark a row's optional fields as given. */
final class Given {
    static final int ANY_OF = 1, MAX_TARGETS = 2, DIRECTION = 4, AIM = 8, AIM_ELEVATION = 16, RANGE = 32, ABOVE = 64,
            BELOW = 128, WALL_LAYERS = 256, BOTTOM = 512, TOP = 1024, ELEVATION = 2048, FACING_DEG = 4096,
            SEED = 8192, TIME_NS = 16384, SEEN_AT_NS = 32768, SCALE = 65536, SPEED = 131072, EYE_HEIGHT = 262144;

    private Given() { }
}

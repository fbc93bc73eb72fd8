// Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
package hitmask;

/** The codes that users do not see, and the size of each row and the offsets of its fields. */
final class Header {
    private Header() { }

    static final class Interface {
        static final int VERSION = 2;
        static final int SLOT_MASK = 16777215;
    }

    static final class Name {
        static final int LAYER = 1;
        static final int GROUP_KIND = 2;
        static final int VALUE = 3;
        static final int WALL_LAYER = 4;
    }

    static final class Skill {
        static final int IS_INSTANT = 1;
        static final int NEEDS_TARGET = 2;
        static final int NEEDS_CASTER = 4;
        static final int NEEDS_AIM_POINT = 8;
    }

    static final class Shape {
        static final int CIRCLE = 1;
        static final int RING = 2;
        static final int SECTOR = 3;
        static final int RECT = 4;
        static final int RECT_TO_AIM = 5;
        static final int TRAPEZOID = 6;
        static final int CAPSULE = 7;
        static final int CAPSULE_TO_AIM = 8;
        static final int CROSS = 9;
        static final int POLYGON = 10;
        static final int HOLE = 11;
    }

    static final class Rule {
        static final int HITS_CASTER = 1;
        static final int HIT_BY_CENTER = 2;
        static final int SIGHT_FLANKS = 8;
        static final int IGNORES_WALLS = 16;
        static final int SIGHT_EDGE = 32;
        static final int SIGHT_FROM_CASTER = 64;
    }

    static final class Given {
        static final int ANY_OF = 1;
        static final int MAX_TARGETS = 2;
        static final int DIRECTION = 4;
        static final int AIM = 8;
        static final int AIM_ELEVATION = 16;
        static final int RANGE = 32;
        static final int ABOVE = 64;
        static final int BELOW = 128;
        static final int WALL_LAYERS = 256;
        static final int BOTTOM = 512;
        static final int TOP = 1024;
        static final int ELEVATION = 2048;
        static final int FACING_DEG = 4096;
        static final int SEED = 8192;
        static final int TIME_NS = 16384;
        static final int SEEN_AT_NS = 32768;
        static final int SCALE = 65536;
        static final int SPEED = 131072;
        static final int EYE_HEIGHT = 262144;
        static final int POSITION = 524288;
    }

    static final class ExtraKind {
        static final int EXCEPT = 1;
        static final int GROUP = 2;
    }

    static final class Restore {
        static final int NEW_CLOCK = 1;
        static final int CANCEL_CHANGED_SKILLS = 2;
        static final int ALLOW_OTHER_MAP = 4;
    }

    static final class BodyRow {
        static final int SIZE = 80;
        static final int ID = 0;
        static final int LAYERS = 8;
        static final int X = 16;
        static final int Y = 20;
        static final int RADIUS = 24;
        static final int ELEVATION = 28;
        static final int HEIGHT = 32;
        static final int FACING_DEG = 36;
        static final int GROUPS = 40;
        static final int GROUPS_COUNT = 4;
        static final int VALUES = 56;
        static final int VALUES_COUNT = 4;
    }

    static final class PointRow {
        static final int SIZE = 8;
        static final int X = 0;
        static final int Y = 4;
    }

    static final class BodyPartRow {
        static final int SIZE = 12;
        static final int FORWARD = 0;
        static final int SIDE = 4;
        static final int RADIUS = 8;
    }

    static final class HitRow {
        static final int SIZE = 16;
        static final int BODY = 0;
        static final int ID = 8;
    }

    static final class CastRow {
        static final int SIZE = 160;
        static final int SKILL = 0;
        static final int GIVEN = 4;
        static final int X = 8;
        static final int Y = 12;
        static final int ELEVATION = 16;
        static final int FACING_DEG = 20;
        static final int DIRECTION_X = 24;
        static final int DIRECTION_Y = 28;
        static final int CASTER = 32;
        static final int ANY_OF = 40;
        static final int ALL_OF = 48;
        static final int NONE_OF = 56;
        static final int AIM_X = 64;
        static final int AIM_Y = 68;
        static final int AIM_ELEVATION = 72;
        static final int SCALE = 76;
        static final int MAX_TARGETS = 80;
        static final int FIRST_EXTRA = 84;
        static final int EXTRA_COUNT = 88;
        static final int RANGE = 92;
        static final int SEED = 96;
        static final int REWIND_NS = 104;
        static final int TIME_NS = 112;
        static final int TAG = 120;
        static final int TARGET = 128;
        static final int ATTACHED_TO = 136;
        static final int SPEED = 144;
        static final int SEEN_AT_NS = 152;
    }

    static final class ExtraRow {
        static final int SIZE = 16;
        static final int KIND = 0;
        static final int INDEX = 4;
        static final int VALUE = 8;
    }

    static final class EventRow {
        static final int SIZE = 144;
        static final int KIND = 0;
        static final int SKILL = 4;
        static final int TAG = 8;
        static final int TIME_NS = 16;
        static final int BODY = 24;
        static final int ID = 32;
        static final int CASTER = 40;
        static final int CAST = 48;
        static final int ROOT = 56;
        static final int REWIND_NS = 64;
        static final int WALL = 72;
        static final int DISTANCE = 80;
        static final int X = 88;
        static final int Y = 92;
        static final int AT_X = 96;
        static final int AT_Y = 100;
        static final int FROM_X = 104;
        static final int FROM_Y = 108;
        static final int COPY = 112;
        static final int HOP = 116;
        static final int REASON = 120;
        static final int BY = 124;
        static final int IS_GONE = 128;
        static final int HAS_CASTER_ID = 132;
        static final int CASTER_ID = 136;
    }

    static final class HolderRow {
        static final int SIZE = 48;
        static final int CAST = 0;
        static final int TAG = 8;
        static final int CASTER = 16;
        static final int CASTER_ID = 24;
        static final int HAS_CASTER_ID = 32;
        static final int SKILL = 36;
    }

    static final class FlightRow {
        static final int SIZE = 112;
        static final int CAST = 0;
        static final int ROOT = 8;
        static final int TAG = 16;
        static final int CASTER = 24;
        static final int TARGET = 32;
        static final int LAUNCH_NS = 40;
        static final int SKILL = 48;
        static final int COPY = 52;
        static final int X = 56;
        static final int Y = 60;
        static final int ELEVATION = 64;
        static final int DIRECTION_X = 68;
        static final int DIRECTION_Y = 72;
        static final int SCALE = 76;
        static final int AIM_DISTANCE = 80;
        static final int RADIUS = 84;
        static final int HAS_RADIUS = 88;
        static final int IS_LAUNCHED = 92;
    }

    static final class BadRowRow {
        static final int SIZE = 8;
        static final int INDEX = 0;
        static final int STATUS = 4;
    }

    static final class VerdictRow {
        static final int SIZE = 64;
        static final int REASON = 0;
        static final int BY = 4;
        static final int WALL = 8;
        static final int TEXT = 16;
        static final int TEXT_COUNT = 48;
    }

    static final class ShapePartRow {
        static final int SIZE = 56;
        static final int KIND = 0;
        static final int CORNERS = 4;
        static final int RADIUS = 8;
        static final int INNER_RADIUS = 12;
        static final int ANGLE_DEG = 16;
        static final int LENGTH = 20;
        static final int WIDTH = 24;
        static final int END_WIDTH = 28;
        static final int BACK = 32;
        static final int TURN_DEG = 36;
        static final int OFFSET_FORWARD = 40;
        static final int OFFSET_SIDE = 44;
    }

    static final class TargetingRow {
        static final int SIZE = 48;
        static final int WALL_LAYERS = 0;
        static final int GIVEN = 8;
        static final int RULES = 12;
        static final int MAX_TARGETS = 16;
        static final int ORDER = 20;
        static final int ORDER_BY = 24;
        static final int SAME_GROUP = 28;
        static final int OTHER_GROUP = 32;
        static final int ABOVE = 36;
        static final int BELOW = 40;
        static final int EYE_HEIGHT = 44;
    }

    static final class WallRow {
        static final int SIZE = 48;
        static final int ID = 0;
        static final int LAYERS = 8;
        static final int X1 = 16;
        static final int Y1 = 20;
        static final int X2 = 24;
        static final int Y2 = 28;
        static final int BOTTOM = 32;
        static final int TOP = 36;
        static final int GIVEN = 40;
    }

    static final class LineRow {
        static final int SIZE = 40;
        static final int WALL_LAYERS = 0;
        static final int X1 = 8;
        static final int Y1 = 12;
        static final int X2 = 16;
        static final int Y2 = 20;
        static final int ELEVATION1 = 24;
        static final int ELEVATION2 = 28;
        static final int GIVEN = 32;
    }

    static final class WallHitRow {
        static final int SIZE = 32;
        static final int WALL = 0;
        static final int DISTANCE = 8;
        static final int X = 16;
        static final int Y = 20;
        static final int IS_MET = 24;
        static final int ELEVATION = 28;
    }

    static final class Point3Row {
        static final int SIZE = 12;
        static final int X = 0;
        static final int Y = 4;
        static final int ELEVATION = 8;
    }

    static final class GroundRow {
        static final int SIZE = 16;
        static final int TRIANGLE = 0;
        static final int ELEVATION = 8;
        static final int IS_FOUND = 12;
    }

    static final class ZoneInfoRow {
        static final int SIZE = 64;
        static final int LAST_TICK_NS = 0;
        static final int NEXT_DUE_NS = 8;
        static final int HISTORY_NS = 16;
        static final int MAX_REWIND_NS = 24;
        static final int BODIES = 32;
        static final int CASTS = 36;
    }

    static final class CountersRow {
        static final int SIZE = 64;
        static final int BODIES = 0;
        static final int CASTS = 8;
        static final int TESTS = 16;
        static final int EVENTS = 24;
        static final int BYTES = 32;
    }
}

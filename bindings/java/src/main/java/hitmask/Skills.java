package hitmask;

import static hitmask.Header.Name.*;
import static hitmask.Header.Skill.*;
import static hitmask.HitmaskException.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;

/** Skills by number, and the names that their files may use. Any thread may use it at any time. */
public final class Skills implements AutoCloseable {
    // BEGIN GENERATED
    // Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.

    /** Flags of {@link Skills#load}. */
    public enum LoadOption {
        /** The text is CSV, not TOML. */
        CSV(1),
        /** Skills may have keys of the game's own. */
        IGNORE_OTHER_KEYS(2),
        /** CSV writes {@code 1,5}, where its own numbers do not settle that. */
        DECIMAL_COMMA(4),
        /** CSV writes {@code 1.5}. */
        DECIMAL_POINT(8);

        final int code;

        LoadOption(int code) {
            this.code = code;
        }
    }

    // END GENERATED

    final NativeObject object;

    /** An empty table. */
    public Skills() {
        try (Call call = new Call()) {
            check(Native.skillsNew(call.out));
            object = new NativeObject("Skills", call.first(), Native::skillsFree);
        }
    }

    /** Names bits of bodies' layers. A name keeps its meaning for good. */
    public void defineLayer(String name, long bits) {
        define(LAYER, name, bits);
    }

    /** Names a kind of group, from 0 to 3. */
    public void defineGroupKind(String name, int kind) {
        define(GROUP_KIND, name, Checks.notNegative("kind", kind));
    }

    /** Names one of a body's values, from 0 to 3. */
    public void defineValue(String name, int kind) {
        define(VALUE, name, Checks.notNegative("kind", kind));
    }

    /** Names bits of walls' layers. */
    public void defineWallLayer(String name, long bits) {
        define(WALL_LAYER, name, bits);
    }

    /**
     * Loads all skills of a text, or none. A new name gets the next number,
     * from 1. A known name is replaced in all zones and keeps its number. Shots in flight keep the old skill, and
     * lasting areas take the new one at their zone's next tick.
     */
    public void load(String text, LoadOption... options) {
        load(text.getBytes(UTF_8), options);
    }

    /** The same for the bytes of a file. */
    public void load(byte[] file, LoadOption... options) {
        int flags = 0;
        for (LoadOption option : options) {
            flags |= option.code;
        }
        try (Call call = object.begin()) {
            check(Native.skillsLoad(call.self, call.put(file), file.length, flags));
        }
    }

    /** Adds or replaces an instant skill whose shape is the union of these, and returns its number. */
    public int add(String name, Targeting targeting, Shape... shapes) {
        List<Shape> parts = new ArrayList<>();
        for (Shape shape : shapes) {
            parts.add(shape);
            parts.addAll(shape.holes);
        }
        FloatBuffer corners = FloatBuffer.allocate(parts.stream().mapToInt(part -> part.corners.length).sum());
        parts.forEach(part -> corners.put(part.corners));
        byte[] bytes = name.getBytes(UTF_8);
        try (Call call = object.begin()) {
            check(Native.skillsAddShape(call.self, call.put(bytes), bytes.length,
                    call.put(parts, parts.size(), Shape.class), parts.size(),
                    call.put(corners.array(), corners.capacity()), corners.capacity() / 2,
                    call.put(targeting), call.out));
            return (int) call.first();
        }
    }

    /** The number of the skill with this name. Look it up once, not in every tick. */
    public int find(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        try (Call call = object.begin()) {
            check(Native.skillsFind(call.self, call.put(bytes), bytes.length, call.out));
            return (int) call.first();
        }
    }

    /** The name of the skill with this number. */
    public String name(int skill) {
        try (Call call = object.begin()) {
            check(Native.skillsDescribe(call.self, Checks.notNegative("skill", skill), call.out));
            return Memory.text(call.first());
        }
    }

    /** The names of all skills, by their numbers. */
    public List<String> names() {
        List<String> names = new ArrayList<>();
        try (Call call = object.begin()) {
            while (true) {
                int status = Native.skillsDescribe(call.self, names.size() + 1, call.out);
                if (status == Status.NO_SUCH_SKILL.code) {
                    return names;
                }
                check(status);
                names.add(Memory.text(call.first()));
            }
        }
    }

    /** Whether a skill takes no time, so that it can be queried as well as started. */
    public boolean isInstant(int skill) {
        return has(skill, IS_INSTANT);
    }

    /** Whether its casts need a target. */
    public boolean needsTarget(int skill) {
        return has(skill, NEEDS_TARGET);
    }

    /** Whether its casts need a caster, or for a filter on groups alone, {@link Cast#group}. */
    public boolean needsCaster(int skill) {
        return has(skill, NEEDS_CASTER);
    }

    /** Whether its casts need an aim point. */
    public boolean needsAimPoint(int skill) {
        return has(skill, NEEDS_AIM_POINT);
    }

    /** Zones that use the table keep their skills. */
    @Override
    public void close() {
        object.close();
    }

    private void define(int kind, String name, long meaning) {
        byte[] bytes = name.getBytes(UTF_8);
        try (Call call = object.begin()) {
            check(Native.skillsDefine(call.self, kind, call.put(bytes), bytes.length, meaning));
        }
    }

    private boolean has(int skill, int flag) {
        try (Call call = object.begin()) {
            check(Native.skillsDescribe(call.self, Checks.notNegative("skill", skill), call.out));
            return (call.flags() & flag) != 0;
        }
    }
}

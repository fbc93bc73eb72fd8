package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the package against hitmask.h, so that it cannot fall behind unseen. */
class HeaderTest {
    private final String header;

    HeaderTest() throws IOException {
        header = read("../../crates/ffi/include/hitmask.h").replaceAll("//.*", "");
    }

    @Test
    void everyFunctionIsCalled() throws IOException {
        String glue = read("src/main/c/hitmask_jni.c");
        for (MatchResult function : find("hitmask_\\w+\\(", header)) {
            // The library is linked in, so its version is the header's.
            String call = function.group();
            assertTrue(glue.contains(call) || call.equals("hitmask_version("), call);
        }
    }

    @Test
    void rowsHaveTheOffsetsOfTheirStructs() throws ReflectiveOperationException {
        for (Class<?> row : new Class<?>[] {Body.class, Cast.class, Event.class, Flight.class, Line.class, Shape.class,
            Targeting.class, Verdict.class, Wall.class, WallHit.class, ZoneInfo.class, Holders.class,
            Ground.class}) {
            int offset = 0;
            String name = row == Shape.class ? "ShapePart" : row == Holders.class ? "Holder" : row.getSimpleName();
            String struct = block(name, "struct");
            for (MatchResult field : find("(\\w+) (\\w+)(?:\\[(\\d+)])?;", struct)) {
                if (!field.group(2).equals("reserved")) {
                    assertConstant(offset, row, field.group(2).toUpperCase(Locale.ROOT));
                }
                int size = field.group(1).matches("uint64_t|double") ? 8 : field.group(1).equals("uint8_t") ? 1 : 4;
                offset += size * (field.group(3) == null ? 1 : Integer.parseInt(field.group(3)));
            }
            assertConstant(offset, row, "BYTES");
        }
    }

    @Test
    void constantsHaveTheirCodes() throws ReflectiveOperationException {
        assertConstants("Given", Given.class);
        assertConstants("Name", Skills.class);
        assertConstants("Skill", Skills.class);
        assertConstants("Shape", Shape.class);
        assertConstants("Rule", Targeting.class);
        assertConstants("ExtraKind", Cast.class);
    }

    @Test
    void enumsAreInTheOrderOfTheirCodes() {
        assertEnum("Status", Status.class, ordinal -> ordinal + 1);
        assertEnum("Reason", Reason.class, ordinal -> ordinal + 1);
        assertEnum("EventKind", Event.Kind.class, ordinal -> ordinal + 1);
        assertEnum("Ending", Event.Ending.class, ordinal -> ordinal + 1);
        assertEnum("ExitReason", Event.ExitReason.class, ordinal -> ordinal + 1);
        assertEnum("Field", Body.Field.class, ordinal -> ordinal + 1);
        assertEnum("Order", Targeting.Order.class, ordinal -> ordinal);
        assertEnum("Answer", Judge.Answer.class, ordinal -> ordinal);
        assertEnum("Load", Skills.LoadOption.class, ordinal -> 1 << ordinal);
        assertEnum("Restore", Zone.RestoreOption.class, ordinal -> 2 << ordinal);
    }

    private <E extends Enum<E>> void assertEnum(String name, Class<E> type, IntUnaryOperator codeOfOrdinal) {
        for (MatchResult code : codes(name)) {
            if (!code.group(1).matches("OK|NEW_CLOCK")) {
                int ordinal = Enum.valueOf(type, code.group(1)).ordinal();
                assertEquals(Integer.parseInt(code.group(2)), codeOfOrdinal.applyAsInt(ordinal), code.group());
            }
        }
    }

    private void assertConstants(String name, Class<?> type) throws ReflectiveOperationException {
        for (MatchResult code : codes(name)) {
            assertConstant(Integer.parseInt(code.group(2)), type, code.group(1));
        }
    }

    private static void assertConstant(int expected, Class<?> type, String name) throws ReflectiveOperationException {
        Field constant = type.getDeclaredField(name);
        constant.setAccessible(true);
        assertEquals(expected, constant.getInt(null), constant::toString);
    }

    private List<MatchResult> codes(String name) {
        String prefix = name.replaceAll("[A-Z]", "_$0").toUpperCase(Locale.ROOT);
        return find("HITMASK" + prefix + "_(\\w+) = (\\d+)", block(name, "enum"));
    }

    private String block(String name, String keyword) {
        return find(keyword + " Hitmask" + name + " \\{[^}]*", header).get(0).group();
    }

    private static List<MatchResult> find(String pattern, String text) {
        List<MatchResult> found = new ArrayList<>();
        for (Matcher matcher = Pattern.compile(pattern).matcher(text); matcher.find();) {
            found.add(matcher.toMatchResult());
        }
        assertFalse(found.isEmpty(), pattern);
        return found;
    }

    private static String read(String path) throws IOException {
        return new String(Files.readAllBytes(Paths.get(path)), StandardCharsets.UTF_8);
    }
}

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.locationtech.jts.geom.Envelope;

/** A skill's shape in plain arithmetic, as a server that uses JTS only for its index would have it. */
final class Area {
    private static final Pattern KEY = Pattern.compile("(\\w+) = \"?([^\"\\n]+)");

    /** 0 is no cap. */
    final int cap;
    private final boolean isRect, isCircle;
    private final double radius, edgeCos, edgeSin, halfLength, halfWidth;

    private Area(String table) {
        Map<String, String> keys = new HashMap<>();
        for (Matcher key = KEY.matcher(table); key.find();) {
            keys.put(key.group(1), key.group(2));
        }
        isRect = keys.get("shape").equals("rect");
        isCircle = keys.get("shape").equals("circle");
        cap = (int) number(keys, "max_targets");
        radius = number(keys, "radius");
        edgeCos = Math.cos(Math.toRadians(number(keys, "angle_deg") / 2));
        edgeSin = Math.sin(Math.toRadians(number(keys, "angle_deg") / 2));
        halfLength = number(keys, "length") / 2;
        halfWidth = number(keys, "width") / 2;
    }

    /** The circles, sectors and rectangles of a file of ticks. */
    static Area[] parse(String skills) {
        return Arrays.stream(skills.split("\\[skill_")).skip(1).map(Area::new).toArray(Area[]::new);
    }

    /** How far it gets from the cast's position. */
    double reach() {
        return isRect ? Math.sqrt(squared(2 * halfLength) + squared(halfWidth)) : radius;
    }

    /** Sets the tightest box around the shape. */
    void bound(double x, double y, double cos, double sin, Envelope box) {
        box.init(x - extent(-cos, sin), x + extent(cos, sin), y - extent(-sin, cos), y + extent(sin, cos));
    }

    /** The body's centre is relative to the cast's. */
    boolean touches(double dx, double dy, double bodyRadius, double cos, double sin) {
        double ahead = dx * cos + dy * sin;
        double aside = Math.abs(dy * cos - dx * sin);
        if (isRect) {
            return squared(positive(Math.abs(ahead - halfLength) - halfLength)) + squared(positive(aside - halfWidth))
                    <= squared(bodyRadius);
        }
        boolean isNear = dx * dx + dy * dy <= squared(radius + bodyRadius);
        if (isCircle || !isNear) {
            return isNear;
        }
        double along = ahead * edgeCos + aside * edgeSin;
        double across = aside * edgeCos - ahead * edgeSin;
        return across <= 0
                || squared(across) + squared(positive(-along) + positive(along - radius)) <= squared(bodyRadius);
    }

    /** How far the shape gets along a unit vector of its own frame. */
    private double extent(double ahead, double aside) {
        if (isRect) {
            return 2 * halfLength * positive(ahead) + halfWidth * Math.abs(aside);
        }
        return isCircle || ahead >= edgeCos ? radius : radius * positive(ahead * edgeCos + Math.abs(aside) * edgeSin);
    }

    private static double number(Map<String, String> keys, String key) {
        return Double.parseDouble(keys.getOrDefault(key, "0"));
    }

    private static double positive(double number) {
        return (number + Math.abs(number)) * 0.5;
    }

    private static double squared(double number) {
        return number * number;
    }
}

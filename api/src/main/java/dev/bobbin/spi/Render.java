package dev.bobbin.spi;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns what {@link dev.bobbin.api.PoolAdmin} returns into text, so that the shell, the log and the consoles all agree. */
public final class Render {
    /** Control characters, line separators, the marks that reverse the direction of text, and half surrogate pairs. */
    private static final String UNPRINTABLE = "\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069\\p{Cs}";

    private static final Pattern UNSAFE_IN_TEXT = Pattern.compile("[" + UNPRINTABLE + "]");
    private static final Pattern UNSAFE_IN_JSON = Pattern.compile("[" + UNPRINTABLE + "<>&]");

    private Render() {}

    /** Returns the text on one line, with anything that could steer a terminal or forge a log entry escaped. */
    public static String plain(String text) {
        return escape(UNSAFE_IN_TEXT, text);
    }

    /** Returns a duration for people to read: {@code 850ns}, {@code 12.3ms}, {@code 4.5s}, {@code 2m05s}, {@code 3h07m}. */
    public static String duration(Duration duration) {
        if (duration.toHours() > 0) {
            return String.format(Locale.ROOT, "%dh%02dm", duration.toHours(), duration.toMinutesPart());
        }
        if (duration.toMinutes() > 0) {
            return String.format(Locale.ROOT, "%dm%02ds", duration.toMinutes(), duration.toSecondsPart());
        }
        BigDecimal amount = new BigDecimal(duration.toNanos(), new MathContext(3));
        String[] units = {"ns", "us", "ms", "s"};
        int unit = amount.signum() == 0 ? 3 : Math.min(3, (amount.precision() - amount.scale() - 1) / 3);
        return amount.movePointLeft(3 * unit).stripTrailingZeros().toPlainString() + units[unit];
    }

    /** Returns a value's {@linkplain #tree tree} as one line of JSON. Markup characters are escaped. */
    public static String json(@Nullable Object value) {
        return write(tree(value));
    }

    /**
     * Returns a value as maps, lists, strings, numbers, booleans and nulls, which any JSON library can write. Public
     * records become maps, a duration becomes a number of seconds, a thread becomes its name, and anything else its
     * string.
     */
    public static @Nullable Object tree(@Nullable Object value) {
        if (value == null || value instanceof Boolean) {
            return value;
        } else if (value instanceof Number number) {
            return Double.isFinite(number.doubleValue()) ? number : null;
        } else if (value instanceof Duration duration) {
            BigDecimal seconds = BigDecimal.valueOf(duration.getNano(), 9)
                    .add(BigDecimal.valueOf(duration.getSeconds()))
                    .stripTrailingZeros();
            return seconds.setScale(Math.max(0, seconds.scale()));
        } else if (value instanceof Collection<?> items) {
            return items.stream().map(Render::tree).toList();
        } else if (value instanceof Map<?, ?> members) {
            Map<String, @Nullable Object> tree = new LinkedHashMap<>();
            members.forEach((key, member) -> tree.put(String.valueOf(key), tree(member)));
            return tree;
        } else if (value instanceof Record record) {
            return tree(componentsOf(record));
        }
        return value instanceof Thread thread ? thread.getName() : value.toString();
    }

    private static String write(@Nullable Object tree) {
        if (tree instanceof Collection<?> items) {
            return items.stream().map(Render::write).collect(joining(",", "[", "]"));
        } else if (tree instanceof Map<?, ?> members) {
            return members.entrySet().stream()
                    .map(member -> write(member.getKey()) + ":" + write(member.getValue()))
                    .collect(joining(",", "{", "}"));
        } else if (tree instanceof String text) {
            return quote(text);
        }
        return tree instanceof BigDecimal number ? number.toPlainString() : String.valueOf(tree);
    }

    private static Map<String, @Nullable Object> componentsOf(Record record) {
        Map<String, @Nullable Object> components = new LinkedHashMap<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            try {
                components.put(component.getName(), component.getAccessor().invoke(record));
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException("cannot read " + component + " of " + record.getClass(), e);
            }
        }
        return components;
    }

    private static String quote(String text) {
        return '"' + escape(UNSAFE_IN_JSON, text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    private static String escape(Pattern unsafe, String text) {
        return unsafe.matcher(text)
                .replaceAll(
                        match -> Matcher.quoteReplacement(escape(match.group().charAt(0))));
    }

    private static String escape(char unsafe) {
        return switch (unsafe) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> String.format(Locale.ROOT, "\\u%04x", (int) unsafe);
        };
    }
}

package dev.bobbin.api.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Durations as text. Anything past {@link Long#MAX_VALUE} nanoseconds, some 292 years, counts as that. */
public final class Durations {
    private static final long SECOND = 1_000_000_000;
    private static final long MINUTE = 60 * SECOND;
    private static final long[] UNIT_NANOS = {24 * 60 * MINUTE, 60 * MINUTE, MINUTE, SECOND, 1_000_000, 1000, 1};
    private static final List<List<String>> UNIT_NAMES = List.of(
            List.of("d", "day", "days"),
            List.of("h", "hour", "hours"),
            List.of("m", "min", "mins", "minute", "minutes"),
            List.of("s", "sec", "secs", "second", "seconds"),
            List.of("ms", "millis", "millisecond", "milliseconds"),
            List.of("us", "micros", "microsecond", "microseconds"),
            List.of("ns", "nanos", "nanosecond", "nanoseconds"));

    /** So many digits fit a long in any unit. */
    private static final int SAFE_DIGITS = 5;

    private Durations() {}

    /** Reads an amount with a unit, or the ISO-8601 form. Anything else, or a negative time, gives null. */
    public static @Nullable Duration parse(String text) {
        String amount = Spelling.leadingNumber(text);
        if (amount.isEmpty()) {
            return parseIso(text);
        }
        String name = Spelling.trim(text.substring(amount.length())).toLowerCase(Locale.ROOT);
        for (int unit = 0; unit < UNIT_NANOS.length; unit++) {
            if (UNIT_NAMES.get(unit).contains(name)) {
                return Duration.ofNanos(nanos(amount, UNIT_NANOS[unit]));
            }
        }
        return null;
    }

    private static long nanos(String amount, long unit) {
        // The usual amounts are spared BigDecimal, which is slow to load.
        if (amount.length() <= SAFE_DIGITS && amount.indexOf('.') < 0) {
            return Long.parseLong(amount) * unit;
        }
        return new BigDecimal(amount)
                .multiply(BigDecimal.valueOf(unit))
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .setScale(0, RoundingMode.CEILING)
                .longValue();
    }

    private static @Nullable Duration parseIso(String text) {
        Duration duration;
        try {
            duration = Duration.parse(text);
        } catch (RuntimeException notIso) {
            return null;
        }
        Duration longest = Duration.ofNanos(Long.MAX_VALUE);
        return duration.isNegative() ? null : duration.compareTo(longest) > 0 ? longest : duration;
    }

    /** Writes a parsed duration in the largest unit that keeps it exact, but up to a minute in seconds at most. */
    public static String format(Duration duration) {
        long nanos = duration.toNanos();
        if (nanos == 0 || nanos == MINUTE) {
            return nanos / SECOND + "s";
        }
        int unit = 0;
        while (nanos % UNIT_NANOS[unit] != 0) {
            unit++;
        }
        return nanos / UNIT_NANOS[unit] + UNIT_NAMES.get(unit).get(0);
    }
}

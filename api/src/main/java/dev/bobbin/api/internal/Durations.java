package dev.bobbin.api.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as text. Anything past {@link Long#MAX_VALUE} nanoseconds, some 292 years, counts as that. */
public final class Durations {
    private static final Duration LONGEST = Duration.ofNanos(Long.MAX_VALUE);
    private static final Pattern AMOUNT_AND_UNIT = Pattern.compile("(\\d+(?:\\.\\d+)?)\\h*([a-z]+)");
    private static final List<Unit> UNITS = List.of(
            new Unit(TimeUnit.DAYS, List.of("d", "day", "days")),
            new Unit(TimeUnit.HOURS, List.of("h", "hour", "hours")),
            new Unit(TimeUnit.MINUTES, List.of("m", "min", "mins", "minute", "minutes")),
            new Unit(TimeUnit.SECONDS, List.of("s", "sec", "secs", "second", "seconds")),
            new Unit(TimeUnit.MILLISECONDS, List.of("ms", "millis", "millisecond", "milliseconds")),
            new Unit(TimeUnit.MICROSECONDS, List.of("us", "micros", "microsecond", "microseconds")),
            new Unit(TimeUnit.NANOSECONDS, List.of("ns", "nanos", "nanosecond", "nanoseconds")));

    private record Unit(TimeUnit length, List<String> names) {}

    private Durations() {}

    /** Reads an amount with a unit, or the ISO-8601 form. Anything else, or a negative time, gives nothing. */
    public static Optional<Duration> parse(String text) {
        Matcher parts = AMOUNT_AND_UNIT.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return parseIso(text);
        }
        return UNITS.stream()
                .filter(unit -> unit.names().contains(parts.group(2)))
                .findFirst()
                .map(unit -> Duration.ofNanos(new BigDecimal(parts.group(1))
                        .multiply(BigDecimal.valueOf(unit.length().toNanos(1)))
                        .min(BigDecimal.valueOf(Long.MAX_VALUE))
                        .setScale(0, RoundingMode.CEILING)
                        .longValue()));
    }

    private static Optional<Duration> parseIso(String text) {
        try {
            Duration duration = Duration.parse(text);
            return duration.isNegative()
                    ? Optional.empty()
                    : Optional.of(duration.compareTo(LONGEST) > 0 ? LONGEST : duration);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** Writes a parsed duration in the largest unit that keeps it exact, but up to a minute in seconds at most. */
    public static String format(Duration duration) {
        long nanos = duration.toNanos();
        if (nanos == 0 || duration.equals(Duration.ofMinutes(1))) {
            return duration.toSeconds() + "s";
        }
        Unit unit = UNITS.stream()
                .filter(candidate -> nanos % candidate.length().toNanos(1) == 0)
                .findFirst()
                .orElseThrow();
        return nanos / unit.length().toNanos(1) + unit.names().get(0);
    }
}

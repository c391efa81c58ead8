package dev.bobbin.api.internal;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One key with its text, and the ways to read it. Each refusal names both, and what would be right.
 *
 * @param key the key in full
 * @param text the value, without surrounding space or a comment
 */
public record Setting(String key, String text) {
    /** Switches an optional setting off. */
    public static final String NONE = "none";

    /** Returns the error that refuses this setting. */
    public IllegalArgumentException refused(String cause) {
        return new IllegalArgumentException(this + ": " + cause);
    }

    /** Returns the text in lower case. A word cannot hold {@code #}, so here a comment needs no space before it. */
    public String word() {
        int comment = text.indexOf('#');
        return Spelling.trim(comment < 0 ? text : text.substring(0, comment)).toLowerCase(Locale.ROOT);
    }

    /** Returns the choice that the text names. */
    public String oneOf(String... choices) {
        String folded = Spelling.fold(word());
        for (String choice : choices) {
            if (Spelling.fold(choice).equals(folded)) {
                return choice;
            }
        }
        throw refused("not a valid choice; " + Spelling.advice(word(), List.of(choices)));
    }

    /** Reads {@code true} or {@code false}. */
    public boolean flag() {
        return oneOf("true", "false").equals("true");
    }

    /** Reads a whole number within a range. */
    public int integer(int min, int max) {
        return integer(min, max, "");
    }

    /** Reads a whole number within a range; {@code otherwise} ends the error message with what else would do. */
    public int integer(int min, int max, String otherwise) {
        String expected = "expected a whole number from " + min + " to " + max + otherwise;
        int number;
        try {
            number = Integer.parseInt(word());
        } catch (NumberFormatException e) {
            throw refused(expected);
        }
        if (number < min || number > max) {
            throw refused(expected);
        }
        return number;
    }

    /** Reads a number that is not negative and may have a fraction. */
    public double decimal() {
        if (!isDecimal(word())) {
            throw refused("expected a number that is not negative, such as 4 or 0.5");
        }
        return Double.parseDouble(word());
    }

    /** Reads a number above 0 and up to 100 that is followed by {@code %}. */
    public double percentage() {
        String number = Spelling.trim(word().substring(0, word().length() - 1));
        double percent = isDecimal(number) ? Double.parseDouble(number) : 0;
        if (percent <= 0 || percent > 100) {
            throw refused("expected a percentage above 0 and up to 100, such as 25%");
        }
        return percent;
    }

    private static boolean isDecimal(String text) {
        return !text.isEmpty() && Spelling.leadingNumber(text).equals(text);
    }

    /** Reads a duration that is not negative. */
    public Duration duration() {
        Duration duration = Durations.parse(word());
        if (duration == null) {
            throw refused("expected a duration with a unit and no sign, such as 500ms, 30s, 5m or PT1M");
        }
        return duration;
    }

    /** Reads a duration above zero. */
    public Duration positiveDuration() {
        Duration duration = duration();
        if (duration.isZero()) {
            throw refused("expected a duration above zero, such as 30s");
        }
        return duration;
    }

    /** Reads a duration above zero, or {@code none}. */
    public Optional<Duration> optionalDuration() {
        if (isZeroOrNegative()) {
            throw refused("expected a duration above zero, such as 30s; to switch it off, write none");
        }
        return word().equals(NONE) ? Optional.empty() : Optional.of(positiveDuration());
    }

    /** This is how other pools say "off". */
    private boolean isZeroOrNegative() {
        return word().equals("0") || word().startsWith("-");
    }

    /** Reads a number of bytes, up to a gibibyte. */
    public int bytes() {
        Matcher size = Pattern.compile("(\\d{1,10})\\h*(?:([kmg])i?)?b?").matcher(word());
        if (size.matches()) {
            int shift = size.group(2) == null ? 0 : 10 * ("kmg".indexOf(size.group(2)) + 1);
            long amount = Long.parseLong(size.group(1));
            if (amount <= 1 << (30 - shift)) {
                return (int) (amount << shift);
            }
        }
        throw refused("expected a size of at most 1g, such as 262144, 512k or 2m");
    }

    @Override
    public String toString() {
        return Spelling.quote(key) + "=" + Spelling.quote(text);
    }
}

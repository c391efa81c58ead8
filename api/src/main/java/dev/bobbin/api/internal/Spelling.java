package dev.bobbin.api.internal;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which spellings mean the same, and what a misspelt word was meant to be. */
public final class Spelling {
    private static final int LONGEST_QUOTE = 100;

    private Spelling() {}

    /** Returns the form in which keys are compared: lower case, without {@code -} and {@code _}. */
    public static String fold(String key) {
        return key.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }

    /** Returns a name in lower case, such that two come out equal exactly if they are {@code equalsIgnoreCase}. */
    public static String foldCase(String name) {
        StringBuilder folded = new StringBuilder();
        for (int at = 0; at < name.length(); at = name.offsetByCodePoints(at, 1)) {
            folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(name.codePointAt(at))));
        }
        return folded.toString();
    }

    /** Writes a number without an exponent, and without a fraction if it is whole. */
    public static String number(Number number) {
        return new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
    }

    /** Returns the digits that a text starts with, and their fraction if they have one. */
    public static String leadingNumber(String text) {
        int end = endOfDigits(text, 0);
        if (end > 0 && text.startsWith(".", end) && endOfDigits(text, end + 1) > end + 1) {
            end = endOfDigits(text, end + 1);
        }
        return text.substring(0, end);
    }

    private static int endOfDigits(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end;
    }

    /** Takes off surrounding space, the no-break and invisible kinds included. */
    public static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** Returns whether a character shows as a gap, or not at all. */
    public static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xFEFF || c == 0x200B;
    }

    /** Returns a user's text fit for a one-line message: short, with control characters spelt out. */
    public static String quote(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().limit(LONGEST_QUOTE).forEach(c -> {
            if (Character.isISOControl(c)) {
                shown.append(String.format("\\u%04x", c));
            } else {
                shown.appendCodePoint(c);
            }
        });
        return text.codePointCount(0, text.length()) > LONGEST_QUOTE ? shown + "..." : shown.toString();
    }

    /** Returns the end of an error message: the nearest of the choices, if one is near, and then all of them. */
    public static String advice(String word, Collection<String> choices) {
        return advice(word, null, choices);
    }

    /** As {@link #advice(String, Collection)}, but a synonym that is among the choices goes before the nearest. */
    public static String advice(String word, @Nullable String synonym, Collection<String> choices) {
        String guess = Optional.ofNullable(synonym)
                .filter(choices::contains)
                .or(() -> nearest(word, choices))
                .map(choice -> "did you mean " + choice + "? ")
                .orElse("");
        return guess + "available: " + (choices.isEmpty() ? "none" : String.join(", ", new TreeSet<>(choices)));
    }

    /** Returns the choice that is a slip of the hand away from a word, or else one that starts like it. */
    public static Optional<String> nearest(String word, Collection<String> choices) {
        String folded = fold(quote(word));
        String best = null;
        int fewestEdits = Integer.MAX_VALUE;
        for (String choice : new TreeSet<>(choices)) {
            String candidate = fold(choice);
            int edits = edits(folded, candidate);
            boolean near = edits <= Math.max(2, candidate.length() / 4)
                    || folded.startsWith(candidate)
                    || (folded.length() > 2 && candidate.startsWith(folded));
            if (near && edits < fewestEdits) {
                best = choice;
                fewestEdits = edits;
            }
        }
        return Optional.ofNullable(best);
    }

    /** Counts the insertions, deletions, replacements and swaps of neighbours that turn one word into another. */
    public static int edits(String from, String to) {
        int[][] cost = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[from.length()][to.length()];
    }
}

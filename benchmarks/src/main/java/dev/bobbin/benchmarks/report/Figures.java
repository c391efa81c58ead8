package dev.bobbin.benchmarks.report;

import java.util.List;
import java.util.Locale;

/** Writes numbers for people. */
public final class Figures {
    private Figures() {}

    /** Returns a number with about three significant digits. */
    public static String number(double value) {
        double size = Math.abs(value);
        return String.format(Locale.ROOT, size >= 100 || size == 0 ? "%,.0f" : size >= 10 ? "%.1f" : "%.2f", value);
    }

    static String range(List<Double> sorted) {
        return number(sorted.get(0)) + " to " + number(sorted.get(sorted.size() - 1));
    }

    /** Returns a ratio, or nothing where one side was too near zero to give one. */
    static String ratio(double value) {
        return Double.isFinite(value) && value > 0 ? number(value) + "x" : "";
    }
}

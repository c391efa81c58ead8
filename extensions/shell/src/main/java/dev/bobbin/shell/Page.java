package dev.bobbin.shell;

import dev.bobbin.spi.Render;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** A command's output. All text passes through here, which is what keeps control characters from the terminal. */
final class Page {
    private static final String GAP = "  ";

    /** A cell wider than this, such as a 255-character name, pushes its own row out and not every row. */
    private static final int WIDEST_COLUMN = 60;

    private final List<String> lines = new ArrayList<>();

    Page line(String text) {
        lines.add(Render.plain(text));
        return this;
    }

    /** Leaves an empty line, unless nothing has been written. */
    Page gap() {
        return lines.isEmpty() ? this : line("");
    }

    /**
     * Adds a row for each item, under a heading, or nothing if there are no items.
     *
     * @param heading the columns' titles between bars; a {@code >} before a title aligns its column to the right
     */
    <T> Page table(String heading, Collection<T> items, Function<T, List<?>> cells) {
        if (items.isEmpty()) {
            return this;
        }
        String[] titles = heading.split("\\|", -1);
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(heading.replace(">", "").split("\\|", -1)));
        for (T item : items) {
            rows.add(cells.apply(item).stream()
                    .map(cell -> Render.plain(cell.toString()))
                    .toList());
        }
        int[] widths = new int[titles.length];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.min(WIDEST_COLUMN, Math.max(widths[column], TerminalWidth.of(row.get(column))));
            }
        }
        gap();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                String padding = " ".repeat(Math.max(0, widths[column] - TerminalWidth.of(cell)));
                line.append(titles[column].startsWith(">") ? padding + cell : cell + padding)
                        .append(GAP);
            }
            lines.add(line.toString().stripTrailing());
        }
        return this;
    }

    /** Adds a table of the first {@code limit} items, and says how many more there are. */
    <T> Page table(String heading, List<T> items, int limit, Function<T, List<?>> cells) {
        table(heading, items.subList(0, Math.min(limit, items.size())), cells);
        return items.size() > limit ? line("... and " + (items.size() - limit) + " more") : this;
    }

    /** Writes this in place of an empty page. */
    Page orElse(String text) {
        return lines.isEmpty() ? line(text) : this;
    }

    List<String> lines() {
        return lines;
    }
}

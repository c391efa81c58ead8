package dev.bobbin.benchmarks.harness;

import java.util.List;

/**
 * Rows that share a table.
 *
 * @param id how the command line calls it
 * @param title the table's heading
 * @param rows in the table's order
 */
public record Group(String id, String title, List<Row> rows) {
    /** See the record's components. */
    public static Group of(String id, String title, Row... rows) {
        return new Group(id, title, List.of(rows));
    }
}

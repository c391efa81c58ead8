package dev.bobbin.benchmarks.rows;

import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Row;
import java.util.List;
import java.util.function.Supplier;

/** Every row, by group. */
public final class Catalog {
    /** The group that the chart shows, and that runs when none is named. */
    public static final String GOAL = "goal";

    /** The rows where the pool's overhead dominates, over which the geometric mean is taken. */
    public static final List<String> OVERHEAD_ROWS =
            List.of("latch", "flood", "producers", "batches", "tree", "priority", "timers");

    /** Made one at a time, so that a cell's JVM does not spend its start on the rows of later groups. */
    private static final List<Supplier<Group>> GROUPS = List.of(
            GoalRows::group,
            ProgramRows::group,
            WideRows::threadPerTask,
            WideRows::uses,
            WideRows::queues,
            WideRows::saturation,
            VariantRows::stealing,
            VariantRows::dropIn,
            OwnerRows::group,
            CostRows::latency,
            CostRows::memory,
            CostRows::busy,
            CostRows::oneCore,
            FelixRows::leases,
            FelixRows::extensions,
            LiveRows::swaps,
            LiveRows::scale,
            FeatureRows::wrappers,
            FeatureRows::adaptive,
            ProgramRows::sweep);

    private Catalog() {}

    /** Returns the groups in the report's order. */
    public static List<Group> groups() {
        return GROUPS.stream().map(Supplier::get).toList();
    }

    /** Returns the row with an id. */
    public static Row row(String id) {
        return GROUPS.stream()
                .flatMap(group -> group.get().rows().stream())
                .filter(row -> row.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No such row: " + id));
    }
}

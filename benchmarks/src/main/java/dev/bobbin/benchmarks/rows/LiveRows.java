package dev.bobbin.benchmarks.rows;

import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.workloads.Swaps;
import java.util.Map;

/** Changes to a running pool, and how they grow with its size. */
final class LiveRows {
    static final String A_TENTH = "a-tenth";

    private static final Map<String, String> OTHER_QUEUE = Map.of("queue", "array");

    private LiveRows() {}

    static Group swaps() {
        Contender noSwap = swap("no-swap", Map.of(), 0);
        return Group.of(
                "swaps",
                "Swaps, as a producer feels them",
                Row.of(
                                "policy-swap",
                                "a policy swap",
                                swap(Contender.BOBBIN, Map.of("policy", "caller-runs"), 0),
                                noSwap)
                        .comparing(Metric.STALL)
                        .longer(2),
                Row.of("queue-swap", "a queue swap, 2,000 waiting", swap(Contender.BOBBIN, OTHER_QUEUE, 0), noSwap)
                        .comparing(Metric.STALL)
                        .longer(2));
    }

    static Group scale() {
        return Group.of(
                "scale",
                "Scale, against a tenth of the size",
                Row.of(
                                "backlog-swap",
                                "a queue swap, 1,000,000 waiting",
                                swap(Contender.BOBBIN, OTHER_QUEUE, 1_000_000),
                                swap(A_TENTH, OTHER_QUEUE, 100_000))
                        .comparing(Metric.SWAP_TIME, Metric.SWAP_STALL, Metric.BYTES)
                        .longer(3),
                FelixRows.manyPools());
    }

    private static Contender swap(String name, Map<String, String> change, int waiting) {
        return Contender.timed(name, () -> new Swaps(change, waiting));
    }
}

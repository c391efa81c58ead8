package dev.bobbin.benchmarks.rows;

import static dev.bobbin.benchmarks.harness.Contender.BOBBIN;
import static dev.bobbin.benchmarks.rows.Contenders.one;

import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.OwnerPools;
import dev.bobbin.benchmarks.pools.Pool;
import dev.bobbin.benchmarks.workloads.Owners;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;

/** What a limit on each owner's threads buys, and what it costs. */
final class OwnerRows {
    private static final String THREADLY = "threadly";
    private static final String RESILIENCE4J = "resilience4j";

    private OwnerRows() {}

    static Group group() {
        Callable<Pool> fewBulkheads = () -> OwnerPools.bulkheads(Owners.BATCH);
        return Group.of(
                "owners",
                "Owners, each limited to two of four threads",
                Row.of(
                                "hog",
                                "a quiet owner beside a hog",
                                one(BOBBIN, OwnerPools::bobbin, Owners::besideHog),
                                one("alone", OwnerPools::bobbin, Owners::quiet),
                                one(THREADLY, OwnerPools::threadly, Owners::besideHog)
                                        .onRequest(),
                                one(RESILIENCE4J, fewBulkheads, Owners::besideHog)
                                        .onRequest())
                        .comparing(Metric.P99, Metric.P50),
                overhead("few-owners", 10, fewBulkheads),
                overhead("many-owners", 100_000, () -> OwnerPools.cachedBulkheads(16)));
    }

    private static Row overhead(String id, int owners, Callable<Pool> bulkheads) {
        Function<Pool, Workload> load = pool -> Owners.spread(pool, owners);
        return Row.of(
                id,
                String.format(Locale.ROOT, "empty tasks of %,d owners", owners),
                one(BOBBIN, OwnerPools::bobbin, load),
                one(THREADLY, OwnerPools::threadly, load),
                one(RESILIENCE4J, bulkheads, load));
    }
}

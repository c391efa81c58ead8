package dev.bobbin.benchmarks.rows;

import static dev.bobbin.benchmarks.harness.Contender.BOBBIN;
import static dev.bobbin.benchmarks.harness.Contender.JDK;
import static dev.bobbin.benchmarks.rows.Contenders.one;

import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.BobbinPools;
import dev.bobbin.benchmarks.pools.FeaturePools;
import dev.bobbin.benchmarks.pools.Peer;
import dev.bobbin.benchmarks.pools.Pool;
import dev.bobbin.benchmarks.pools.Shape;
import dev.bobbin.benchmarks.workloads.Backlog;
import dev.bobbin.benchmarks.workloads.Backlog.Load;
import dev.bobbin.benchmarks.workloads.Floods;
import dev.bobbin.benchmarks.workloads.Neighbours;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;

/** The built-in features, beside what users do without them. */
final class FeatureRows {
    private static final int MOST_THREADS = 64;

    private FeatureRows() {}

    static Group wrappers() {
        return Group.of(
                "features",
                "Built in, against wrapped around",
                pair(
                        "context",
                        "context carried to each task",
                        FeaturePools::bobbinContext,
                        FeaturePools::jdkContext,
                        FeatureRows::inContext),
                keys("few-keys", 16),
                keys("many-keys", 10_000),
                pair(
                        "queue-timeout",
                        "`queueTimeout`",
                        () -> FeaturePools.bobbinDeadline("queueTimeout"),
                        FeaturePools::jdkQueueTimeout,
                        GoalRows::flood),
                pair(
                        "run-timeout",
                        "`runTimeout`",
                        () -> FeaturePools.bobbinDeadline("runTimeout"),
                        FeaturePools::jdkRunTimeout,
                        GoalRows::flood),
                pair(
                        "aging",
                        "ten priorities with aging",
                        FeaturePools::bobbinAging,
                        FeaturePools::jdkAging,
                        GoalRows::tenLanes),
                pair(
                        "fair",
                        "ten owners taking turns",
                        FeaturePools::bobbinFair,
                        FeaturePools::jdkTurns,
                        GoalRows::tenLanes),
                Row.of(
                                "fair-wait",
                                "one task behind another owner's flood",
                                one(BOBBIN, FeaturePools::bobbinFair, Neighbours::new),
                                one(JDK, () -> Peer.JDK.open(GoalRows.FOUR_THREADS), Neighbours::new),
                                one("jdk-turns", FeaturePools::jdkTurns, Neighbours::new))
                        .comparing(Metric.P50));
    }

    static Group adaptive() {
        return Group.of(
                "adaptive",
                "Adaptive sizing, against a sweep of fixed sizes",
                sweep("adaptive-cpu", "CPU-bound", Load.CPU),
                sweep("adaptive-blocking", "blocking", Load.BLOCKING),
                sweep("adaptive-mixed", "mixed", Load.MIXED),
                sweep("adaptive-changing", "CPU-bound, then blocking", Load.CPU, Load.BLOCKING));
    }

    private static Row pair(
            String id, String title, Callable<Pool> bobbin, Callable<Pool> jdk, Function<Pool, Workload> load) {
        return Row.of(id, title, one(BOBBIN, bobbin, load), one(JDK, jdk, load));
    }

    private static Row keys(String id, int keys) {
        Function<Pool, Workload> load = pool -> Floods.lanes(pool, keys, 100_000);
        return Row.of(
                id,
                String.format(Locale.ROOT, "order within %,d keys", keys),
                one(BOBBIN, FeaturePools::bobbinKeys, load),
                one("threadly", FeaturePools::threadlyKeys, load),
                one("guava", FeaturePools::guavaKeys, load));
    }

    /** A task that finds no context is not counted, which fails the cell. */
    private static Workload inContext(Pool pool) {
        Workload flood = Floods.of(pool.service(), Floods.TASKS, count -> () -> {
            if (FeaturePools.CONTEXT.get() != null) {
                count.run();
            }
        });
        return () -> {
            FeaturePools.CONTEXT.set("request");
            return flood.run();
        };
    }

    private static Row sweep(String id, String title, Load... loads) {
        List<Load> phases = List.of(loads);
        List<Contender> contenders = new ArrayList<>();
        Map<String, String> adaptive = Map.of("sizing", "adaptive", "max", String.valueOf(MOST_THREADS));
        contenders.add(Contenders.once(
                BOBBIN,
                () -> BobbinPools.open(Shape.unbounded(1), adaptive),
                pool -> new Backlog(pool, phases, Duration.ofSeconds(10), Duration.ofSeconds(2))));
        for (int threads = 1; threads <= MOST_THREADS; threads *= 2) {
            Shape shape = Shape.unbounded(threads);
            Contender fixed = Contenders.once(
                    "fixed-" + threads,
                    () -> BobbinPools.open(shape, Map.of()),
                    pool -> new Backlog(pool, phases, Duration.ofMillis(300), Duration.ofMillis(500)));
            contenders.add(threads == 1 ? fixed.onRequest() : fixed);
        }
        return Row.of(id, title, contenders)
                .comparing(Metric.TIME, Metric.THREADS, Metric.SETTLING, Metric.REVERSALS, Metric.SWING);
    }
}

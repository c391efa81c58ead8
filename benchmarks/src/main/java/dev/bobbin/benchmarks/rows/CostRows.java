package dev.bobbin.benchmarks.rows;

import static dev.bobbin.benchmarks.rows.Contenders.once;
import static dev.bobbin.benchmarks.rows.Contenders.some;
import static dev.bobbin.benchmarks.rows.GoalRows.FOUR_THREADS;

import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Machine;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Peer;
import dev.bobbin.benchmarks.pools.Pool;
import dev.bobbin.benchmarks.pools.Shape;
import dev.bobbin.benchmarks.pools.Shape.Kind;
import dev.bobbin.benchmarks.workloads.Arrivals;
import dev.bobbin.benchmarks.workloads.Burst;
import dev.bobbin.benchmarks.workloads.Floods;
import dev.bobbin.benchmarks.workloads.Futures;
import dev.bobbin.benchmarks.workloads.Idle;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** What throughput does not show: latency, CPU, memory, and how a pool fares with less of the machine. */
final class CostRows {
    private CostRows() {}

    static Group latency() {
        return Group.of(
                "latency",
                "Latency and CPU at a fixed rate",
                arrivals("rate-10k", 10_000, Peer.JDK_TRANSFER),
                arrivals("rate-100k", 100_000, Peer.JDK_TRANSFER),
                Row.of("idle", "an idle pool", bobbinAndJdk(FOUR_THREADS, Idle::new))
                        .comparing(Metric.IDLE_CPU));
    }

    static Group memory() {
        return Group.of(
                "memory",
                "Memory",
                Row.of("execute-bytes", "`execute` on an array queue", WideRows.onArrays(GoalRows::batches))
                        .comparing(Metric.BYTES),
                Row.of(
                                "submit-bytes",
                                "`submit` on an array queue",
                                WideRows.onArrays(pool -> Floods.submitted(pool, 1_000)))
                        .comparing(Metric.BYTES),
                burst("burst", "a burst of 1,000,000", FOUR_THREADS),
                burst("priority-burst", "the same on a priority queue", Shape.of(4, Kind.PRIORITY)));
    }

    static Group busy() {
        return constrained("busy", "With a busy process on each core", Machine.BUSY);
    }

    static Group oneCore() {
        return constrained("one-core", "Confined to one core", Machine.ONE_CORE);
    }

    private static Group constrained(String id, String title, Machine machine) {
        Stream<Row> rows = Stream.of(
                Row.of(id + "-flood", "empty tasks, 1 producer", some(FOUR_THREADS, GoalRows::flood)),
                Row.of(id + "-round-trip", "`submit(...).get()` in a loop", some(FOUR_THREADS, Futures::roundTrips)),
                Row.of(id + "-micro", "tasks of about 1 µs", some(FOUR_THREADS, GoalRows::micro)),
                arrivals(id + "-rate", 10_000));
        // With less of a core to itself, the compiler needs longer.
        return new Group(id, title, rows.map(row -> row.on(machine).longer(2)).toList());
    }

    private static Row arrivals(String id, int perSecond, Peer... strongest) {
        String title = String.format(Locale.ROOT, "%,d tasks a second", perSecond);
        return Row.of(id, title, some(FOUR_THREADS, pool -> new Arrivals(pool.service(), perSecond, 0), strongest))
                .comparing(Metric.P50, Metric.P99, Metric.P999, Metric.CPU, Metric.POOL_CPU);
    }

    private static Row burst(String id, String title, Shape shape) {
        return Row.of(id, title, bobbinAndJdk(shape, pool -> new Burst(pool, shape.core())))
                .comparing(Metric.KEPT, Metric.HELD);
    }

    private static List<Contender> bobbinAndJdk(Shape shape, Function<Pool, Workload> load) {
        return Stream.of(Peer.BOBBIN, Peer.JDK)
                .map(peer -> once(peer.id(), () -> peer.open(shape), load))
                .toList();
    }
}

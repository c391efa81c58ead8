package dev.bobbin.benchmarks.rows;

import static dev.bobbin.benchmarks.rows.Contenders.all;

import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Peer;
import dev.bobbin.benchmarks.pools.Pool;
import dev.bobbin.benchmarks.pools.Shape;
import dev.bobbin.benchmarks.pools.Shape.Kind;
import dev.bobbin.benchmarks.workloads.Arrivals;
import dev.bobbin.benchmarks.workloads.Floods;
import dev.bobbin.benchmarks.workloads.Futures;
import dev.bobbin.benchmarks.workloads.Timers;
import dev.bobbin.benchmarks.workloads.Work;
import java.util.List;
import java.util.function.Function;

/** The twelve rows that the speed goal is stated for, each with every peer. */
final class GoalRows {
    static final Shape FOUR_THREADS = Shape.unbounded(4);
    static final Shape BOUNDED = Shape.bounded(4, 4096);

    private GoalRows() {}

    static Group group() {
        return Group.of(
                Catalog.GOAL,
                "The goal",
                Row.of("latch", "100,000 `submit`s that count down a latch", all(FOUR_THREADS, GoalRows::latch)),
                Row.of("flood", "empty tasks, 1 producer", withFloor(GoalRows::flood)),
                Row.of("producers", "empty tasks, 4 producers", all(FOUR_THREADS, pool -> Floods.producers(pool, 4))),
                Row.of("batches", "batches of 1,000 on a bounded queue", all(BOUNDED, GoalRows::batches)),
                Row.of("tree", "tasks that each submit two more", all(FOUR_THREADS, pool -> Floods.tree(pool, 16))),
                Row.of("priority", "priority queue, ten levels", all(Shape.of(4, Kind.PRIORITY), GoalRows::tenLanes)),
                Row.of(
                        "timers",
                        "schedule and cancel, 50,000 pending",
                        all(Shape.of(4, Kind.TIMERS), Timers::scattered)),
                Row.of("round-trip", "`submit(...).get()` in a loop", all(FOUR_THREADS, Futures::roundTrips)),
                Row.of(
                        "hand-off",
                        "the same on a synchronous queue",
                        all(Shape.synchronous(4, 256), Futures::roundTrips)),
                Row.of("micro", "tasks of about 1 µs", withFloor(GoalRows::micro)),
                Row.of(
                                "quiet",
                                "CPU at 1,000 tasks a second",
                                all(FOUR_THREADS, pool -> new Arrivals(pool.service(), 1_000, 0)))
                        .comparing(Metric.CPU),
                Row.of("sleeps", "1 ms sleeps on 64 threads", all(Shape.unbounded(64), GoalRows::sleeps)));
    }

    static Workload latch(Pool pool) {
        return Floods.latch(pool, 100_000);
    }

    static Workload flood(Pool pool) {
        return Floods.empty(pool, Floods.TASKS);
    }

    static Workload batches(Pool pool) {
        return Floods.empty(pool, 1_000);
    }

    static Workload tenLanes(Pool pool) {
        return Floods.lanes(pool, 10, 100_000);
    }

    static Workload micro(Pool pool) {
        return Floods.of(pool.service(), 20_000, count -> Work.computing(1, count));
    }

    private static Workload sleeps(Pool pool) {
        return Floods.of(pool.service(), 64 * 100, count -> Work.sleeping(1_000, count));
    }

    private static List<Contender> withFloor(Function<Pool, Workload> load) {
        return Contenders.plus(all(FOUR_THREADS, load), Contenders.one(Contender.NO_POOL, Peer::none, load));
    }
}

package dev.bobbin.benchmarks.rows;

import static dev.bobbin.benchmarks.pools.Peer.CONVERSANT;
import static dev.bobbin.benchmarks.pools.Peer.FORKJOIN;
import static dev.bobbin.benchmarks.pools.Peer.JDK_ARRAY;
import static dev.bobbin.benchmarks.pools.Peer.THREADLY;
import static dev.bobbin.benchmarks.rows.Contenders.among;
import static dev.bobbin.benchmarks.rows.Contenders.one;
import static dev.bobbin.benchmarks.rows.Contenders.some;
import static dev.bobbin.benchmarks.rows.GoalRows.BOUNDED;
import static dev.bobbin.benchmarks.rows.GoalRows.FOUR_THREADS;

import com.conversantmedia.util.concurrent.DisruptorBlockingQueue;
import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.BobbinPools;
import dev.bobbin.benchmarks.pools.Peer;
import dev.bobbin.benchmarks.pools.Pool;
import dev.bobbin.benchmarks.pools.Shape;
import dev.bobbin.benchmarks.pools.Shape.Kind;
import dev.bobbin.benchmarks.workloads.Floods;
import dev.bobbin.benchmarks.workloads.Futures;
import dev.bobbin.benchmarks.workloads.Refusals;
import dev.bobbin.benchmarks.workloads.Timers;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Other things that people do with a pool, so that tuning serves mechanisms and not the goal's rows. */
final class WideRows {
    private WideRows() {}

    static Group uses() {
        return Group.of(
                "wide",
                "Other uses",
                unbounded(
                        "pipelines",
                        "1,000 `CompletableFuture` pipelines of 10 stages",
                        4,
                        pool -> Futures.pipelines(pool, 1_000, 10)),
                unbounded("invoke-all", "`invokeAll` of 1,000", 4, pool -> Futures.invokeAll(pool, 1_000)),
                unbounded("invoke-few", "`invokeAll` of 4", 4, pool -> Futures.invokeAll(pool, 4)),
                unbounded("one-thread", "empty tasks, 1 thread", 1, GoalRows::flood),
                unbounded("many-threads", "empty tasks, 200 threads", 200, GoalRows::flood),
                unbounded("small-batches", "batches of 10", 4, pool -> Floods.empty(pool, 10)),
                unbounded("mixed", "mixed task lengths", 4, Floods::mixed),
                Row.of(
                        "rolling-timers",
                        "cancel the oldest of 50,000 timers, schedule another",
                        some(Shape.of(4, Kind.TIMERS), Timers::rolling)),
                Row.of(
                        "watched",
                        "empty tasks, statistics read every millisecond",
                        among(Peer::hasPoliciesAndCounters, FOUR_THREADS, Floods::watched)));
    }

    static Group queues() {
        return Group.of(
                "queues",
                "Queues",
                Row.of("array", "batches of 1,000 on an array queue", onArrays(GoalRows::batches)),
                Row.of(
                        "foreign-queue",
                        "batches of 1,000, both on Conversant's queue",
                        one(
                                Contender.BOBBIN,
                                () -> BobbinPools.on(BOUNDED, new DisruptorBlockingQueue<>(BOUNDED.capacity())),
                                GoalRows::batches),
                        one(CONVERSANT.id(), () -> CONVERSANT.open(BOUNDED), GoalRows::batches)),
                Row.of(
                        "many-priorities",
                        "priority queue, 10,000 levels",
                        some(Shape.of(4, Kind.PRIORITY), pool -> Floods.lanes(pool, 10_000, 100_000))),
                comparable("comparable", "of ten ranks", 10),
                comparable("distinct", "that all differ", 100_000));
    }

    static Group saturation() {
        Shape tiny = Shape.bounded(4, 4).withPolicy("block");
        Shape synchronous = Shape.synchronous(4, 4).withPolicy("caller-runs");
        return Group.of(
                "saturated",
                "A full pool: the time per task completed, and per refusal",
                Row.of(
                        "synchronous",
                        "saturated synchronous queue, caller-runs",
                        some(synchronous, Floods::saturating)),
                Row.of("tiny-queue", "saturated queue of 4, block", some(tiny, Floods::saturating)),
                saturated("abort"),
                saturated("caller-runs"),
                saturated("discard"),
                saturated("discard-oldest"),
                saturated("block"),
                refusal("abort"),
                refusal("caller-runs"),
                refusal("discard"),
                refusal("discard-oldest"));
    }

    static Group threadPerTask() {
        List<Contender> pools = some(FOUR_THREADS, GoalRows::latch, FORKJOIN);
        Contender threads = Contenders.once("thread-per-task", Peer::threadPerTask, GoalRows::latch);
        return Group.of(
                "threads",
                "Pools and a thread per task",
                Row.of("tiny-tasks", "100,000 tiny tasks", Contenders.plus(pools, threads)));
    }

    /** Returns Bobbin and the JDK's pool, each on its array queue. */
    static List<Contender> onArrays(Function<Pool, Workload> load) {
        return List.of(
                one(Contender.BOBBIN, () -> BobbinPools.open(BOUNDED, Map.of("queue", "array")), load),
                one(JDK_ARRAY.id(), () -> JDK_ARRAY.open(BOUNDED), load));
    }

    private static Row unbounded(String id, String title, int threads, Function<Pool, Workload> load) {
        return Row.of(id, title, some(Shape.unbounded(threads), load, THREADLY, FORKJOIN));
    }

    private static Row comparable(String id, String which, int ranks) {
        return Row.of(
                id,
                "priority queue, Comparable tasks " + which,
                among(
                        peer -> peer == Peer.BOBBIN || peer == Peer.JDK,
                        Shape.of(4, Kind.PRIORITY),
                        pool -> Floods.ranked(pool, ranks, 100_000)));
    }

    private static Row refusal(String policy) {
        Shape shape = Shape.bounded(4, 64).withPolicy(policy);
        return Row.of(
                "refusal-" + policy,
                "one refusal, " + policy,
                among(Peer::hasPoliciesAndCounters, shape, pool -> new Refusals(pool, shape)));
    }

    private static Row saturated(String policy) {
        Shape shape = Shape.bounded(4, 64).withPolicy(policy);
        return Row.of(
                policy,
                "saturated queue of 64, " + policy,
                among(Peer::hasPoliciesAndCounters, shape, Floods::saturating));
    }
}

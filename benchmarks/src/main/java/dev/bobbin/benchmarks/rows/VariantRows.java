package dev.bobbin.benchmarks.rows;

import static dev.bobbin.benchmarks.harness.Contender.BOBBIN;
import static dev.bobbin.benchmarks.rows.Contenders.one;
import static dev.bobbin.benchmarks.rows.GoalRows.FOUR_THREADS;

import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.BobbinPools;
import dev.bobbin.benchmarks.pools.DropInPools;
import dev.bobbin.benchmarks.pools.Peer;
import dev.bobbin.benchmarks.pools.Pool;
import dev.bobbin.benchmarks.pools.Ranked;
import dev.bobbin.benchmarks.workloads.Floods;
import dev.bobbin.benchmarks.workloads.Futures;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Function;
import java.util.function.Supplier;

/** Other ways to set Bobbin up, each against what it has to match. */
final class VariantRows {
    private VariantRows() {}

    static Group stealing() {
        return Group.of(
                "stealing",
                "`queue=stealing`, against the better of ForkJoinPool's two modes",
                stealing("tree", "tasks that each submit two more", pool -> Floods.tree(pool, 16)),
                stealing("pipelines", "1,000 pipelines of 10 stages", pool -> Futures.pipelines(pool, 1_000, 10)),
                stealing("chain", "a chain of `thenApplyAsync`", ProgramRows::chain),
                stealing("joined", "eight 1 µs futures joined, per request", ProgramRows::joined),
                stealing("latch", "100,000 `submit`s that count down a latch", GoalRows::latch),
                stealing("flood", "empty tasks, 1 producer", GoalRows::flood),
                stealing("producers", "empty tasks, 4 producers", pool -> Floods.producers(pool, 4)));
    }

    static Group dropIn() {
        Comparator<Runnable> byRank = Comparator.comparingLong(task -> ((Ranked) task).rank());
        return Group.of(
                "drop-in",
                "`BobbinThreadPoolExecutor`, against a bare pool or the JDK's on the same queue",
                againstBare("flood", "empty tasks, 1 producer", GoalRows::flood),
                againstBare("latch", "100,000 `submit`s that count down a latch", GoalRows::latch),
                againstBare("round-trip", "`submit(...).get()` in a loop", Futures::roundTrips),
                againstJdk(
                        "comparator",
                        "ten ranks, by a comparator",
                        () -> new PriorityBlockingQueue<>(1, byRank),
                        pool -> Floods.ranked(pool, 10, 100_000)),
                againstJdk(
                        "own-queue",
                        "empty tasks, on a subclass of a queue",
                        () -> new LinkedBlockingQueue<>() {},
                        GoalRows::flood));
    }

    private static Row againstBare(String id, String title, Function<Pool, Workload> load) {
        return Row.of(
                "drop-in-" + id,
                title,
                one(BOBBIN, () -> DropInPools.bobbin(new LinkedBlockingQueue<>()), load),
                one("bare", () -> Peer.BOBBIN.open(FOUR_THREADS), load));
    }

    private static Row againstJdk(
            String id, String title, Supplier<BlockingQueue<Runnable>> queue, Function<Pool, Workload> load) {
        return Row.of(
                "drop-in-" + id,
                title,
                one(BOBBIN, () -> DropInPools.bobbin(queue.get()), load),
                one(Peer.JDK.id(), () -> DropInPools.jdk(queue.get()), load));
    }

    private static Row stealing(String id, String title, Function<Pool, Workload> load) {
        return Row.of(
                "stealing-" + id,
                title,
                one(BOBBIN, () -> BobbinPools.open(FOUR_THREADS, Map.of("queue", "stealing")), load),
                one(Peer.FORKJOIN.id(), () -> Peer.FORKJOIN.open(FOUR_THREADS), load),
                one(Peer.FORKJOIN_ASYNC.id(), () -> Peer.FORKJOIN_ASYNC.open(FOUR_THREADS), load));
    }
}

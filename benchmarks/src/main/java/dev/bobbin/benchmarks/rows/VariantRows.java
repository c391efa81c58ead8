package dev.bobbin.benchmarks.rows;

import static dev.bobbin.benchmarks.harness.Contender.BOBBIN;
import static dev.bobbin.benchmarks.rows.Contenders.one;
import static dev.bobbin.benchmarks.rows.GoalRows.FOUR_THREADS;

import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.BobbinPools;
import dev.bobbin.benchmarks.pools.Peer;
import dev.bobbin.benchmarks.pools.Pool;
import dev.bobbin.benchmarks.workloads.Floods;
import dev.bobbin.benchmarks.workloads.Futures;
import java.util.Map;
import java.util.function.Function;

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

    private static Row stealing(String id, String title, Function<Pool, Workload> load) {
        return Row.of(
                "stealing-" + id,
                title,
                one(BOBBIN, () -> BobbinPools.open(FOUR_THREADS, Map.of("queue", "stealing")), load),
                one(Peer.FORKJOIN.id(), () -> Peer.FORKJOIN.open(FOUR_THREADS), load),
                one(Peer.FORKJOIN_ASYNC.id(), () -> Peer.FORKJOIN_ASYNC.open(FOUR_THREADS), load));
    }
}

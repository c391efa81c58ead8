package dev.bobbin.benchmarks.rows;

import static dev.bobbin.benchmarks.harness.Contender.BOBBIN;
import static dev.bobbin.benchmarks.rows.Contenders.one;
import static dev.bobbin.benchmarks.rows.GoalRows.FOUR_THREADS;

import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Container;
import dev.bobbin.benchmarks.pools.FelixPools;
import dev.bobbin.benchmarks.pools.Peer;
import dev.bobbin.benchmarks.pools.Pool;
import dev.bobbin.benchmarks.workloads.Futures;
import dev.bobbin.benchmarks.workloads.ManyPools;
import java.util.function.Function;

/** What the framework, the runtime and the extensions cost. */
final class FelixRows {
    private FelixRows() {}

    static Group leases() {
        return Group.of(
                "lease",
                "Through a lease in Felix, against the JDK's pool called directly",
                leased("lease-latch", "100,000 `submit`s that count down a latch", GoalRows::latch),
                leased("lease-flood", "empty tasks, 1 producer", GoalRows::flood),
                leased("lease-round-trip", "`submit(...).get()` in a loop", Futures::roundTrips));
    }

    static Group extensions() {
        return Group.of(
                "extensions",
                "With every extension attached, against none",
                watched("attached-flood", "empty tasks, 1 producer", GoalRows::flood),
                watched("attached-round-trip", "`submit(...).get()` in a loop", Futures::roundTrips));
    }

    static Row manyPools() {
        return Row.of(
                        "many-pools",
                        "1,000 unused pools in Felix",
                        Contender.once(BOBBIN, () -> new ManyPools(1_000)),
                        Contender.once(LiveRows.A_TENTH, () -> new ManyPools(100)))
                .comparing(Metric.POOL_TIME, Metric.POOL_REMOVAL, Metric.POOL_BYTES, Metric.ADDED_THREADS);
    }

    /** Longer than other rows, as the compiler is still busy with the framework at first. */
    private static Row leased(String id, String title, Function<Pool, Workload> load) {
        return Row.of(
                        id,
                        title,
                        one(BOBBIN, () -> FelixPools.lease(Container.Bundles.DEFAULT, FOUR_THREADS), load),
                        one(Contender.JDK, () -> Peer.JDK.open(FOUR_THREADS), load))
                .longer(2);
    }

    /** Longer than other rows, so that it spans what the extensions do once a second. */
    private static Row watched(String id, String title, Function<Pool, Workload> load) {
        return Row.of(
                        id,
                        title,
                        one(BOBBIN, () -> FelixPools.watchedLease(FOUR_THREADS), load),
                        one("no-extensions", () -> FelixPools.lease(Container.Bundles.BARE, FOUR_THREADS), load))
                .longer(3);
    }
}

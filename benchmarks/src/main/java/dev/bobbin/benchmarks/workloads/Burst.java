package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Gate;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Tally;
import dev.bobbin.benchmarks.harness.Usage;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Pool;
import java.util.Map;
import java.util.concurrent.Executor;

/** Lets a million tasks wait, then drains them, and weighs the heap at each step. */
public final class Burst implements Workload {
    private static final int TASKS = 1_000_000;

    private final Executor pool;
    private final int threads;
    private final Tally tally = new Tally();
    private long held;
    private long kept;

    /** Takes the pool's number of threads, all of which it has to hold up. */
    public Burst(Pool pool, int threads) {
        this.pool = pool.lanes().apply(0);
        this.threads = threads;
    }

    @Override
    public long run() {
        Gate gate = Gate.hold(pool, threads);
        // A first small burst loads the classes, which would otherwise count as kept.
        Floods.execute(pool, tally, 10);
        gate.open();
        tally.awaitBehind(pool, 10);

        gate = Gate.hold(pool, threads);
        long before = Usage.liveBytes();
        Floods.execute(pool, tally, TASKS);
        held = Usage.liveBytes() - before;
        gate.open();
        tally.awaitBehind(pool, TASKS);
        kept = Usage.liveBytes() - before;
        return TASKS;
    }

    @Override
    public void report(Map<Metric, Double> readings) {
        readings.put(Metric.HELD, (double) held / TASKS);
        readings.put(Metric.KEPT, Math.max(0, kept) / 1024.0);
    }
}

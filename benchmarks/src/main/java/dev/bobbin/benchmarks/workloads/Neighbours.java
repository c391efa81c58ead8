package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Tally;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Pool;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** One owner queues 2,000 tasks of about 10 µs, then another submits a single task and its wait is noted. */
public final class Neighbours implements Workload {
    private static final int FLOOD = 2_000;

    private final Executor loud;
    private final Executor quiet;
    private final Tally tally = new Tally();
    private final Runnable work = Work.computing(10, tally);
    private final Waits waits = new Waits();

    /** Takes a pool whose lanes are owners. */
    public Neighbours(Pool pool) {
        loud = pool.lanes().apply(0);
        quiet = pool.lanes().apply(1);
    }

    @Override
    public long run() {
        Floods.execute(loud, work, FLOOD);
        CompletableFuture<Long> started = new CompletableFuture<>();
        long submitted = System.nanoTime();
        quiet.execute(() -> started.complete(System.nanoTime()));
        tally.awaitBehind(loud, FLOOD);
        waits.add(started.join() - submitted);
        return FLOOD + 1;
    }

    @Override
    public void report(Map<Metric, Double> readings) {
        waits.drainTo(readings);
    }
}

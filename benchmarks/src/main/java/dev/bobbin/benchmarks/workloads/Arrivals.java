package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Await;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Tally;
import dev.bobbin.benchmarks.harness.Usage;
import dev.bobbin.benchmarks.harness.Workload;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Executes tasks at a fixed rate, and notes how long each waited between the call and its start. A producer that
 * falls behind catches up, so a slow pool gets as many tasks as a fast one.
 */
public final class Arrivals implements Workload {
    private static final int RUNS_PER_SECOND = 20;
    private static final long SHORTEST_SLEEP_NANOS = 100_000;

    private final Executor pool;
    private final long gapNanos;
    private final Arrival[] arrivals;
    private final Tally tally = new Tally();
    private final Waits waits = new Waits();
    private final Runnable work;
    private Usage usage = Usage.fromNow();
    private long tasks;

    /** Starts with a burst, since a slow rate would leave the pool's code uncompiled for minutes. */
    public Arrivals(Executor pool, int perSecond, int micros) {
        this.pool = pool;
        work = micros == 0 ? tally : Work.computing(micros, tally);
        gapNanos = TimeUnit.SECONDS.toNanos(1) / perSecond;
        arrivals =
                Stream.generate(Arrival::new).limit(perSecond / RUNS_PER_SECOND).toArray(Arrival[]::new);
        for (int i = 0; i < 2_000; i++) {
            Floods.execute(this.pool, arrivals[0], 10);
            tally.awaitBehind(this.pool, 10);
        }
    }

    @Override
    public long run() {
        long due = System.nanoTime();
        for (Arrival arrival : arrivals) {
            due += gapNanos;
            if (gapNanos >= SHORTEST_SLEEP_NANOS) {
                Await.sleepUntil(due);
            } else {
                Await.spinUntil(due);
            }
            arrival.submitted = System.nanoTime();
            pool.execute(arrival);
        }
        tally.await(arrivals.length);
        for (Arrival arrival : arrivals) {
            waits.add(arrival.started - arrival.submitted);
        }
        tasks += arrivals.length;
        return arrivals.length;
    }

    @Override
    public void report(Map<Metric, Double> readings) {
        waits.drainTo(readings);
        readings.put(Metric.POOL_CPU, (double) usage.othersCpuNanos() / tasks);
        usage = Usage.fromNow();
        tasks = 0;
    }

    private final class Arrival implements Runnable {
        long submitted;
        volatile long started;

        @Override
        public void run() {
            started = System.nanoTime();
            work.run();
        }
    }
}

package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Await;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Pool;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Loads on a pool whose lanes are owners. */
public final class Owners {
    /** The tasks in one run of {@link #spread}. */
    public static final int BATCH = 10_000;

    private static final int BATCHES = 20;
    private static final int HOG_TASKS = 32;
    private static final int HOG_MICROS = 20_000;
    private static final int QUIET_PER_SECOND = 2_000;

    private Owners() {}

    /**
     * Executes empty tasks, each for an owner chosen at random. They count down a latch, as a count for each thread
     * would be hard on a peer that starts many.
     */
    public static Workload spread(Pool pool, int owners) {
        Executor[] choices = Floods.randomLanes(pool, owners, BATCH * BATCHES);
        AtomicInteger runs = new AtomicInteger();
        return () -> {
            CountDownLatch latch = new CountDownLatch(BATCH);
            Runnable task = latch::countDown;
            int from = runs.getAndIncrement() % BATCHES * BATCH;
            for (int i = from; i < from + BATCH; i++) {
                choices[i].execute(task);
            }
            Await.open(latch);
            return BATCH;
        };
    }

    /** One owner executes a task now and then, and their waits are noted. */
    public static Workload quiet(Pool pool) {
        return new Arrivals(pool.lanes().apply(1), QUIET_PER_SECOND, 0);
    }

    /** Like {@link #quiet}, while another owner always has more slow tasks than the pool has threads. */
    public static Workload besideHog(Pool pool) {
        Workload quiet = quiet(pool);
        Executor hog = pool.lanes().apply(0);
        AtomicBoolean ending = new AtomicBoolean();
        CountDownLatch ended = new CountDownLatch(HOG_TASKS);
        Runnable slow = new Runnable() {
            @Override
            public void run() {
                if (ending.get()) {
                    ended.countDown();
                } else {
                    Work.sleeping(HOG_MICROS, () -> hog.execute(this)).run();
                }
            }
        };
        Floods.execute(hog, slow, HOG_TASKS);
        return new Workload() {
            @Override
            public long run() throws Exception {
                return quiet.run();
            }

            @Override
            public void report(Map<Metric, Double> readings) {
                quiet.report(readings);
            }

            @Override
            public void close() {
                ending.set(true);
                Await.open(ended);
            }
        };
    }
}

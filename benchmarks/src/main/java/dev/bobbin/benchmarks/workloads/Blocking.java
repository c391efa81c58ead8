package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Gate;
import dev.bobbin.benchmarks.harness.Tally;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Pool;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Loads in which tasks that block come among tiny ones. */
public final class Blocking {
    private static final int MOST_TASKS = 100_000;
    private static final long BATCH_MICROS = 30_000;

    private Blocking() {}

    /** Executes empty tasks, of which one in so many sleeps. Slow mixes get fewer tasks, to keep a batch short. */
    public static Workload some(Pool pool, int threads, int oneIn, int micros) {
        ExecutorService service = pool.service();
        Tally tally = new Tally();
        Runnable slow = Work.sleeping(micros, tally);
        long sleeps = Math.min(MOST_TASKS / oneIn, BATCH_MICROS * threads / micros);
        return () -> {
            for (long i = 0; i < sleeps; i++) {
                service.execute(slow);
                Floods.execute(service, tally, oneIn - 1);
            }
            return tally.awaitBehind(service, sleeps * oneIn);
        };
    }

    /** Runs a flood to its end, then executes tasks that block, and notes the time until the last has started. */
    public static Workload afterFlood(Pool pool, int blocking) {
        Workload flood = Floods.empty(pool, MOST_TASKS);
        Waits waits = new Waits();
        return waits.reporting(() -> {
            long tasks = flood.run();
            AtomicInteger toStart = new AtomicInteger(blocking);
            AtomicLong lastStart = new AtomicLong();
            long submitted = System.nanoTime();
            Gate gate = Gate.hold(
                    task -> pool.service().execute(() -> {
                        if (toStart.decrementAndGet() == 0) {
                            lastStart.set(System.nanoTime());
                        }
                        task.run();
                    }),
                    blocking);
            waits.add(lastStart.get() - submitted);
            gate.open();
            return tasks + blocking;
        });
    }
}

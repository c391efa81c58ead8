package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Pool;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Loads of timers. Where they are cancelled long before they are due, as time-outs are, a task is one of each call. */
public final class Timers {
    private static final int PENDING = 50_000;
    private static final int BATCH = 1_000;
    private static final long HOUR_MILLIS = TimeUnit.HOURS.toMillis(1);

    private Timers() {}

    /** Schedules a timer and cancels it at once, among timers with scattered delays that stay. */
    public static Workload scattered(Pool pool) {
        ScheduledExecutorService scheduler = (ScheduledExecutorService) pool.service();
        SplittableRandom random = new SplittableRandom(1);
        random.longs(PENDING, HOUR_MILLIS, 2 * HOUR_MILLIS).forEach(delay -> schedule(scheduler, delay));
        long[] delays = random.longs(BATCH, HOUR_MILLIS, 2 * HOUR_MILLIS).toArray();
        return () -> {
            for (long delay : delays) {
                cancel(schedule(scheduler, delay));
            }
            return BATCH;
        };
    }

    /** Cancels the oldest timer and schedules a new one, all with the same delay. */
    public static Workload rolling(Pool pool) {
        ScheduledExecutorService scheduler = (ScheduledExecutorService) pool.service();
        Future<?>[] pending = new Future<?>[PENDING];
        Arrays.setAll(pending, i -> schedule(scheduler, HOUR_MILLIS));
        return () -> {
            for (int i = 0; i < PENDING; i++) {
                cancel(pending[i]);
                pending[i] = schedule(scheduler, HOUR_MILLIS);
            }
            return PENDING;
        };
    }

    /** Schedules one timer at a time and notes how long after its delay of 1 ms it started. */
    public static Workload lateness(Pool pool) {
        ScheduledExecutorService scheduler = (ScheduledExecutorService) pool.service();
        long delay = TimeUnit.MILLISECONDS.toNanos(1);
        Callable<Long> clock = System::nanoTime;
        Waits waits = new Waits();
        return waits.reporting(() -> {
            long due = System.nanoTime() + delay;
            long started =
                    scheduler.schedule(clock, delay, TimeUnit.NANOSECONDS).get();
            // A peer that keeps time in milliseconds can be early, which is as far off.
            waits.add(Math.abs(started - due));
            return 1;
        });
    }

    private static Future<?> schedule(ScheduledExecutorService scheduler, long delayMillis) {
        return scheduler.schedule(() -> {}, delayMillis, TimeUnit.MILLISECONDS);
    }

    private static void cancel(Future<?> timer) {
        if (!timer.cancel(false)) {
            throw new IllegalStateException("A timer that was not due could not be cancelled");
        }
    }
}

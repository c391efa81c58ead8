package dev.bobbin.benchmarks.pools;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;

/** The JDK's pools. */
public final class JdkPools {
    static final long KEEP_ALIVE_SECONDS = 60;

    private JdkPools() {}

    /** Starts the pool that most people would use for a shape. */
    static Pool usual(Shape shape) {
        return switch (shape.kind()) {
            case UNBOUNDED, BOUNDED -> on(shape, new LinkedBlockingQueue<>(shape.limit()));
            case SYNCHRONOUS -> on(shape, new SynchronousQueue<>());
            case PRIORITY -> ranked(shape, priority -> () -> -priority);
            case TIMERS -> Pool.of(scheduler(shape.core()));
        };
    }

    /** Starts a {@link ThreadPoolExecutor} on a queue. */
    public static Pool on(Shape shape, BlockingQueue<Runnable> queue) {
        LongAdder dropped = new LongAdder();
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                shape.core(), shape.max(), KEEP_ALIVE_SECONDS, TimeUnit.SECONDS, queue, policy(shape, dropped));
        return Pool.of(pool)
                .withCounters(dropped::sum, () -> pool.getCompletedTaskCount() + pool.getActiveCount() + queue.size());
    }

    /** Starts a pool on a heap. Each lane has a source of ranks for its tasks, and the lowest rank runs first. */
    static Pool ranked(Shape shape, IntFunction<LongSupplier> ranks) {
        Pool pool = on(shape, new PriorityBlockingQueue<>());
        ExecutorService service = pool.service();
        return pool.withLanes(lane -> {
            LongSupplier rank = ranks.apply(lane);
            return task -> service.execute(new Ranked(rank.getAsLong(), task));
        });
    }

    static ScheduledThreadPoolExecutor scheduler(int threads) {
        ScheduledThreadPoolExecutor scheduler = new ScheduledThreadPoolExecutor(threads);
        scheduler.setRemoveOnCancelPolicy(true);
        return scheduler;
    }

    /** The JDK's discarding policies do not say what they drop, so these do the same and count. */
    private static RejectedExecutionHandler policy(Shape shape, LongAdder dropped) {
        return switch (shape.policy()) {
            case "abort" -> new ThreadPoolExecutor.AbortPolicy();
            case "caller-runs" -> new ThreadPoolExecutor.CallerRunsPolicy();
            case "discard" -> (task, pool) -> dropped.increment();
            case "discard-oldest" ->
                (task, pool) -> {
                    if (pool.getQueue().poll() != null) {
                        dropped.increment();
                    }
                    pool.execute(task);
                };
            case "block" -> JdkPools::waitForRoom;
            default -> throw new IllegalArgumentException("No such policy: " + shape.policy());
        };
    }

    private static void waitForRoom(Runnable task, ThreadPoolExecutor pool) {
        try {
            pool.getQueue().put(task);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RejectedExecutionException(e);
        }
    }
}

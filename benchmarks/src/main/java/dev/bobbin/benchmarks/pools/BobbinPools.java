package dev.bobbin.benchmarks.pools;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolStats;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import dev.bobbin.spi.TaskQueues;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;

/** Bobbin, with default settings apart from what a row states. */
public final class BobbinPools {
    private BobbinPools() {}

    /** Returns the settings for a shape, with the given ones on top. */
    public static PoolConfig config(Shape shape, Map<String, String> more) {
        Map<String, Object> settings = new HashMap<>();
        settings.put("name", "bench");
        settings.put("core", shape.core());
        settings.put("max", shape.max());
        settings.put("policy", shape.policy());
        settings.putAll(
                switch (shape.kind()) {
                    case UNBOUNDED, TIMERS -> Map.of("queue.capacity", "unbounded");
                    case BOUNDED -> Map.of("queue.capacity", shape.capacity());
                    case SYNCHRONOUS -> Map.of("queue", "synchronous");
                    case PRIORITY -> Map.of("queue", "priority", "queue.capacity", "unbounded");
                });
        settings.putAll(more);
        return PoolConfig.parse(settings);
    }

    /** Starts a pool whose lanes are priorities. */
    public static Pool open(Shape shape, Map<String, String> more) {
        return of(Pools.create(config(shape, more)));
    }

    /** Starts a pool on a queue that is not Bobbin's. */
    public static Pool on(Shape shape, BlockingQueue<Runnable> queue) {
        return of(Pools.create(config(shape, Map.of()), Parts.none().withQueue(TaskQueues.adapt(queue))));
    }

    static Pool of(ManagedPool pool) {
        return Pool.of(pool)
                .withLanes(priority -> view(pool, "withPriority", int.class, priority))
                .withCounters(() -> dropped(pool.stats()), () -> pool.stats().completedCount());
    }

    /** Calls the method by name, so that a baseline in which it returns another type still links. */
    static Executor view(ManagedPool pool, String method, Class<?> type, Object argument) {
        try {
            return (Executor) ManagedPool.class.getMethod(method, type).invoke(pool, argument);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Calling " + method + " failed on this build", e);
        }
    }

    private static long dropped(PoolStats stats) {
        return stats.rejectedCount(Outcome.DROPPED) + stats.evictedCount();
    }
}

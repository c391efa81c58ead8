package dev.bobbin.executor.support;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.bobbin.api.KeyedExecutor;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolListener;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.RunState;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The JDK's pool behind Bobbin's interface, so that the tests of what the two share can run on both. */
final class JdkPool extends ThreadPoolExecutor implements ManagedPool {
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private volatile PoolConfig config;

    JdkPool(PoolConfig config) {
        super(0, 1, 1, DAYS, new LinkedBlockingQueue<>(config.queueCapacity()));
        setThreadFactory(work -> {
            Thread thread = new Thread(work);
            threads.add(thread);
            return thread;
        });
        reconfigure(config);
    }

    @Override
    public void reconfigure(PoolConfig next) {
        config = next;
        setMaximumPoolSize(Integer.MAX_VALUE);
        setCorePoolSize(next.core());
        setMaximumPoolSize(next.max());
        setKeepAliveTime(next.keepAlive().toNanos(), NANOSECONDS);
        allowCoreThreadTimeOut(next.coreTimeout());
        setRejectedExecutionHandler(
                switch (next.policy()) {
                    case "abort" -> new AbortPolicy();
                    case "caller-runs" -> new CallerRunsPolicy();
                    case "discard" -> new DiscardPolicy();
                    case "discard-oldest" -> new DiscardOldestPolicy();
                    default -> throw notShared();
                });
    }

    @Override
    public PoolStats stats() {
        return new PoolStats(
                getPoolSize(),
                getActiveCount(),
                getLargestPoolSize(),
                0,
                getQueue().size(),
                config.queueCapacity(),
                0,
                0,
                getTaskCount(),
                getCompletedTaskCount(),
                0,
                Map.of(),
                0,
                0,
                0,
                null,
                null);
    }

    @Override
    public PoolActivity activity() {
        List<Thread> workers = threads.stream().filter(Thread::isAlive).toList();
        return new PoolActivity(List.of(), workers, Duration.ZERO, List.of(), List.of(), "");
    }

    @Override
    public Collection<Runnable> waitingTasks() {
        return Collections.unmodifiableCollection(getQueue());
    }

    @Override
    public PoolConfig config() {
        return config;
    }

    @Override
    public String name() {
        return config.name();
    }

    @Override
    public RunState runState() {
        throw notShared();
    }

    @Override
    public ExecutorService withPriority(int priority) {
        throw notShared();
    }

    @Override
    public KeyedExecutor withKey(Object key) {
        throw notShared();
    }

    @Override
    public void close() {
        throw notShared();
    }

    @Override
    public List<Runnable> stop(Duration grace) {
        throw notShared();
    }

    @Override
    public void addListener(PoolListener listener) {
        throw notShared();
    }

    @Override
    public void removeListener(PoolListener listener) {
        throw notShared();
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        throw notShared();
    }

    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        throw notShared();
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long delay, long period, TimeUnit unit) {
        throw notShared();
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long delay, long gap, TimeUnit unit) {
        throw notShared();
    }

    private static UnsupportedOperationException notShared() {
        return new UnsupportedOperationException("the JDK's pool has nothing like it");
    }
}

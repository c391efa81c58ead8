package dev.bobbin.executor.support;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolStats;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** The JDK's pool behind Bobbin's interface, so that the tests of what the two share can run on both. */
final class JdkPool extends ThreadPoolExecutor {
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private volatile PoolConfig config;

    /** Passes each call to the method of the same name here, so only what the two pools share needs writing. */
    static ManagedPool open(PoolConfig config) {
        JdkPool pool = new JdkPool(config);
        Class<?>[] face = {ManagedPool.class};
        return (ManagedPool) Proxy.newProxyInstance(
                JdkPool.class.getClassLoader(), face, (proxy, method, arguments) -> {
                    try {
                        return JdkPool.class
                                .getMethod(method.getName(), method.getParameterTypes())
                                .invoke(pool, arguments);
                    } catch (NoSuchMethodException e) {
                        throw notShared();
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private JdkPool(PoolConfig config) {
        super(0, 1, 1, DAYS, new LinkedBlockingQueue<>(config.queueCapacity()));
        setThreadFactory(work -> {
            Thread thread = new Thread(work);
            threads.add(thread);
            return thread;
        });
        reconfigure(config);
    }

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
                null,
                null,
                null,
                null);
    }

    public PoolActivity activity() {
        List<Thread> workers = threads.stream().filter(Thread::isAlive).toList();
        return new PoolActivity(List.of(), workers, Duration.ZERO, List.of(), List.of(), "", List.of());
    }

    public Collection<Runnable> waitingTasks() {
        return Collections.unmodifiableCollection(getQueue());
    }

    public PoolConfig config() {
        return config;
    }

    public String name() {
        return config.name();
    }

    private static UnsupportedOperationException notShared() {
        return new UnsupportedOperationException("the JDK's pool has nothing like it");
    }
}

package dev.bobbin.runtime;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleReference;

/**
 * The runtime's own threads, of which there are none at rest. Jobs call into other bundles and so may hang. Two run at
 * a time, but one that stalls stops counting: a thousand jobs share two threads, and none waits for long behind another.
 */
public final class Background implements Executor, AutoCloseable {
    private static final int WIDTH = 2;
    private static final Duration STALL = Duration.ofMillis(100);

    private final ManagedPool threads = newPool("bobbin-runtime", "cached");
    private final ManagedPool clock = newPool("bobbin-runtime-clock", "single");
    private final Lane shared = new Lane(this::spawn, WIDTH);

    /** Runs a job that is expected to be short. */
    @Override
    public void execute(Runnable job) {
        shared.execute(() -> runWatched(job));
    }

    /** Runs a job at once, on a thread to itself. After {@link #close} nothing is left that a job could be for. */
    void spawn(Runnable job) {
        try {
            threads.execute(job);
        } catch (RejectedExecutionException e) {
            rethrowUnlessClosed(e);
        }
    }

    /** Runs a job that cannot block, after a delay. */
    Future<?> after(Duration delay, Runnable job) {
        try {
            return clock.schedule(job, delay.toNanos(), NANOSECONDS);
        } catch (RejectedExecutionException e) {
            rethrowUnlessClosed(e);
            return new CompletableFuture<>();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        clock.shutdownNow();
    }

    private void runWatched(Runnable job) {
        Alarm stall = new Alarm(this, STALL, () -> shared.widen(1));
        try {
            job.run();
        } finally {
            if (stall.disarm()) {
                shared.widen(-1);
            }
        }
    }

    private void rethrowUnlessClosed(RejectedExecutionException e) {
        if (!threads.isShutdown()) {
            throw e;
        }
    }

    /** Makes a pool for this bundle. Its context class loader is no bundle's, as pools made on its threads inherit it. */
    public static ManagedPool newPool(String name, String preset) {
        PoolConfig config = PoolConfig.parse(Map.of(
                "name", name, "preset", preset, "keepAlive", "1s", "coreTimeout", "true", "factory.daemon", "true"));
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        thread.setContextClassLoader(original instanceof BundleReference ? Bundle.class.getClassLoader() : original);
        try {
            return Pools.wire(config, Parts.none());
        } finally {
            thread.setContextClassLoader(original);
        }
    }
}

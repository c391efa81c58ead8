package dev.bobbin.runtime;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.spi.ThreadFactories;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleReference;

/**
 * The runtime's own threads.
 *
 * <p>Jobs call into other bundles, and so may hang. They share two threads, and one more is added for each job that has
 * stalled: a thousand pools need few threads, and none waits long for another. These threads end when they are idle.
 *
 * <p>The clock's threads stay. A job that could not get a thread or memory is tried again from there, which therefore
 * must not depend on starting one.
 */
final class Background implements Executor, AutoCloseable {
    /** How often unfinished work is tried again. */
    static final Duration TICK = Duration.ofMillis(500);

    private static final int SHARED_THREADS = 2;
    private static final Duration STALLED_AFTER = Duration.ofMillis(100);

    private final PoolConfig jobsConfig = fixedSize("bobbin-runtime", SHARED_THREADS);
    private final Parts jobsParts = plainParts(jobsConfig);
    private final WiredPool jobs = wire(jobsConfig, jobsParts);
    private final ManagedPool blockingJobs =
            newPool(config("bobbin-runtime-drain", "cached").build());
    private final ManagedPool clock =
            newPool(config("bobbin-clock", "single").coreTimeout(false).build());

    @GuardedBy("this")
    private int stalledJobs;

    /** Makes a pool with an unbounded queue, whose daemon threads end after a second without work. */
    static ManagedPool newPool(String name, int threads) {
        return newPool(fixedSize(name, threads));
    }

    /** Runs a job that is expected to be short, as soon as a thread can be had. */
    @Override
    public void execute(Runnable job) {
        retryWhileRejected(() -> jobs.execute(() -> runWatched(job)));
    }

    /** Runs a job that will block, on a thread of its own, as soon as one can be had. */
    void executeBlocking(Runnable job) {
        retryWhileRejected(() -> blockingJobs.execute(job));
    }

    /**
     * Returns an executor that runs short jobs one at a time, in order. It may reject one when no thread can be started:
     * trying again later would break the order, so that is left to the caller.
     */
    Executor serialExecutor() {
        Executor keyed = jobs.withKey(new Object());
        return job -> keyed.execute(() -> runWatched(job));
    }

    /** Runs a job that cannot block, after a delay. After {@link #close} it never runs. */
    Future<?> schedule(Duration delay, Runnable job) {
        try {
            return clock.schedule(job, NANOSECONDS.convert(delay), NANOSECONDS);
        } catch (RejectedExecutionException e) {
            if (!clock.isShutdown()) {
                throw e;
            }
            return new CompletableFuture<>();
        }
    }

    /** Runs a job that cannot block at every {@link #TICK}, whatever earlier runs have thrown. */
    void onEachTick(Runnable job) {
        clock.scheduleWithFixedDelay(() -> tick(job), 0, TICK.toNanos(), NANOSECONDS);
    }

    /** Hands a job to some pool, and again at each tick for as long as that pool rejects it. */
    void retryWhileRejected(Runnable submission) {
        try {
            submission.run();
        } catch (RejectedExecutionException noThread) {
            schedule(TICK, () -> retryWhileRejected(submission));
        }
    }

    @Override
    public void close() {
        clock.shutdownNow();
        jobs.shutdownNow();
        blockingJobs.shutdownNow();
    }

    private static void tick(Runnable job) {
        try {
            job.run();
        } catch (OutOfMemoryError | RejectedExecutionException shortage) {
            // The next tick finds the same work still to do.
        } catch (RuntimeException | Error failure) {
            ThreadFactories.reportUncaught(Thread.currentThread(), failure);
        }
    }

    private void runWatched(Runnable job) {
        Watchdog stall = watchForStall();
        try {
            job.run();
        } finally {
            if (stall != null && stall.cancel()) {
                addThreads(-1);
            }
        }
    }

    /** Returns null if memory is short. The job must run all the same, as its sender takes it to be under way. */
    private @Nullable Watchdog watchForStall() {
        try {
            return new Watchdog(this, STALLED_AFTER, () -> addThreads(1));
        } catch (OutOfMemoryError | RejectedExecutionException shortage) {
            return null;
        }
    }

    private synchronized void addThreads(int count) {
        stalledJobs += count;
        int threads = SHARED_THREADS + stalledJobs;
        if (!jobs.isShutdown()) {
            jobs.rewire(jobsConfig.with(Map.of("core", threads, "max", threads)), jobsParts);
        }
    }

    private static PoolConfig.Builder config(String name, String preset) {
        return PoolConfig.builder(name)
                .preset(preset)
                .keepAlive(Duration.ofSeconds(1))
                .coreTimeout(true)
                .factoryDaemon(true);
    }

    private static PoolConfig fixedSize(String name, int threads) {
        return config(name, "fixed").core(threads).max(threads).build();
    }

    private static ManagedPool newPool(PoolConfig config) {
        return wire(config, plainParts(config));
    }

    private static Parts plainParts(PoolConfig config) {
        return new StandIns().complete(new Selection(config, List.of(), List.of(), false));
    }

    /** Workers get the context class loader of the thread that makes their pool, and that must not be a bundle's. */
    private static WiredPool wire(PoolConfig config, Parts parts) {
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        thread.setContextClassLoader(original instanceof BundleReference ? Bundle.class.getClassLoader() : original);
        try {
            return Pools.wire(config, parts);
        } finally {
            thread.setContextClassLoader(original);
        }
    }
}

package dev.bobbin.executor;

import dev.bobbin.api.KeyedExecutor;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.RunState;
import dev.bobbin.api.ThreadPool;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a pool and a lease have in common beyond submitting: timers, views and the read-only facts. */
abstract class Scheduler extends Submitter implements ThreadPool {
    Scheduler(Engine engine) {
        super(engine);
    }

    @Override
    public String name() {
        return engine.name();
    }

    @Override
    public PoolConfig config() {
        return engine.wiring.config;
    }

    @Override
    public PoolStats stats() {
        return engine.statistics.snapshot();
    }

    @Override
    public boolean isShutdown() {
        return runState() != RunState.RUNNING;
    }

    @Override
    public boolean isTerminated() {
        return runState() == RunState.TERMINATED;
    }

    @Override
    public ExecutorService withPriority(int priority) {
        return View.of(this, priority, null);
    }

    @Override
    public KeyedExecutor withKey(Object key) {
        return View.of(this, 0, Objects.requireNonNull(key, "key"));
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return schedule(task, null, unit.toNanos(delay), 0);
    }

    @Override
    public <V extends @Nullable Object> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        return schedule(task, TaskFuture.TO_BE_CALLED, unit.toNanos(delay), 0);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long initialDelay, long period, TimeUnit unit) {
        return schedule(task, null, unit.toNanos(initialDelay), interval(task, "period", period, unit));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long initialDelay, long delay, TimeUnit unit) {
        return schedule(task, null, unit.toNanos(initialDelay), -interval(task, "delay", delay, unit));
    }

    private static long interval(Runnable task, String name, long value, TimeUnit unit) {
        Objects.requireNonNull(task, "task");
        if (value <= 0) {
            throw new IllegalArgumentException(name + "=" + value + ": must be above zero");
        }
        return unit.toNanos(value);
    }

    private <V extends @Nullable Object> ScheduledFuture<V> schedule(
            Object task, @Nullable Object result, long delay, long period) {
        Objects.requireNonNull(task, "task");
        Terms terms = terms().forTimer();
        long now = Clock.now();
        TimerFuture<V> timer = new TimerFuture<>(task, result, terms, Clock.after(now, delay), period);
        if (terms.lease != null) {
            terms.lease.taskBegan(timer);
        }
        try {
            engine.timers.schedule(timer, now);
        } catch (RejectedExecutionException refusal) {
            Envelope.release(timer);
            throw refusal;
        }
        return timer;
    }

    @Override
    public String toString() {
        PoolStats stats = stats();
        return "Pool '" + name() + "' [" + runState() + ", " + stats.poolSize() + " threads, " + stats.activeCount()
                + " active, " + stats.queueSize() + " queued, " + stats.completedCount() + " completed]";
    }
}

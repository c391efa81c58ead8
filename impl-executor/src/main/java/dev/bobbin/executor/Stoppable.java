package dev.bobbin.executor;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.sync.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** What a pool and a lease have in common beyond submitting: the ways to end, and the read-only facts. */
abstract class Stoppable extends Submitter implements ThreadPool {
    Stoppable(Intake intake) {
        super(intake);
    }

    abstract void cancelTimersDueAfter(Duration delay);

    /** Stops at once, for a caller that takes no tasks back. */
    abstract void stopNow();

    @Override
    final ThreadPool root() {
        return this;
    }

    @Override
    public PoolConfig config() {
        return intake.state().settings().config;
    }

    @Override
    public void close() {
        shutdown();
        cancelTimersDueAfter(config().stopTimeout());
        boolean interrupted = false;
        while (!isTerminated()) {
            try {
                awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                interrupted = true;
                stopNow();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Shuts down, and returns whether all tasks ended in time. An interrupt cuts the wait short, and stays set. */
    final boolean drainWithin(Duration grace) {
        long nanos = Clock.nanos(grace);
        shutdown();
        try {
            return awaitTermination(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @Override
    public String toString() {
        PoolStats stats = stats();
        return "Pool '" + name() + "' [" + runState() + ", " + stats.poolSize() + " threads, " + stats.activeCount()
                + " active, " + stats.queueSize() + " queued, " + stats.completedCount() + " completed]";
    }
}

package dev.bobbin.spring;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolListener;
import dev.bobbin.api.PoolStats;
import java.time.Duration;
import java.util.concurrent.RunnableScheduledFuture;
import org.jspecify.annotations.Nullable;

/** One pool's part in the closing of its context. */
final class ClosingPool {
    /** A periodic task that is always due or running would keep the pool busy for ever. */
    private static final PoolListener END_REPEATS = new PoolListener() {
        @Override
        public void afterTask(Runnable task, @Nullable Throwable failure) {
            if (task instanceof RunnableScheduledFuture<?> timer && timer.isPeriodic()) {
                timer.cancel(false);
            }
        }
    };

    final ManagedPool pool;

    /** Whether it takes tasks until the beans have been destroyed. */
    final boolean late;

    private volatile boolean fed;
    private long completedOnceDrained;
    private boolean aborted;

    ClosingPool(ManagedPool pool, boolean late) {
        this.pool = pool;
        this.late = late;
    }

    void beginDrain() {
        pool.addListener(END_REPEATS);
        pool.cancelTimersDueAfter(Duration.ZERO);
        PoolStats stats = pool.stats();
        completedOnceDrained = stats.completedCount() + stats.activeCount() + stats.queueSize();
    }

    void fedFromOutside() {
        fed = true;
    }

    /** Returns whether to wait for this pool, which is aborted if it is still at work after its {@code stopTimeout}. */
    boolean holdsUp(Duration elapsed) {
        pool.cancelTimersDueAfter(Duration.ZERO);
        if (aborted || !isBusy()) {
            return false;
        }
        // A pool that goes on taking tasks may never be idle. Those that came after the drain began wait for its end.
        if (fed && !pool.isShutdown() && hasRunItsBacklog(elapsed)) {
            return false;
        }
        if (elapsed.compareTo(pool.config().stopTimeout()) >= 0) {
            abort();
        }
        return !aborted;
    }

    void abort() {
        aborted = true;
        pool.abort();
    }

    boolean runsOn(Thread thread) {
        return pool.activity().workers().contains(thread);
    }

    /** The task that closes the context does not wait for itself. */
    private boolean isBusy() {
        PoolStats stats = pool.stats();
        return stats.queueSize() > 0 || stats.activeCount() > (runsOn(Thread.currentThread()) ? 1 : 0);
    }

    private boolean hasRunItsBacklog(Duration elapsed) {
        return pool.stats().completedCount() >= completedOnceDrained
                && pool.activity().running().stream()
                        .allMatch(task -> task.age().compareTo(elapsed) < 0);
    }
}

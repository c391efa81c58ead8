package dev.bobbin.executor.control;

import dev.bobbin.executor.core.Backlog;
import dev.bobbin.executor.core.Gate;
import dev.bobbin.executor.core.Plugins;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.stats.Statistics;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Drops;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.TaskFuture;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Enforces {@code queueTimeout}. A future that has waited too long is cancelled. Any other task stays, since nobody could
 * be told, and is marked as overdue: while there is such a task, the pool counts as full.
 */
public final class QueueDeadline {
    /** A sweep holds the workers up, so sweeps get one part in this many of the time. */
    private static final int SWEEP_SHARE = 20;

    private final PoolState state;
    private final Backlog backlog;
    private final Plugins plugins;
    private final Statistics statistics;
    private final ExpiredTasks expired;

    // Only the timer thread touches these.
    private long sweptAt;
    private long sweepCost;
    private int newlyOverdue;

    public QueueDeadline(
            PoolState state, Backlog backlog, Plugins plugins, Statistics statistics, ExpiredTasks expired) {
        this.state = state;
        this.backlog = backlog;
        this.plugins = plugins;
        this.statistics = statistics;
        this.expired = expired;
    }

    /** Takes over a future that a worker has taken too late, so that none ever starts late. Throws nothing. */
    boolean expire(Envelope task) {
        try {
            if (!isLate(task, Clock.now()) || !mayExpire(task)) {
                return false;
            }
        } catch (OutOfMemoryError unknown) {
            return false;
        }
        giveUp(task);
        return true;
    }

    private boolean isLate(Runnable task, long now) {
        return task instanceof Envelope envelope
                && envelope.terms().expires
                && now - envelope.terms().submittedAt > state.settings().queueTimeout;
    }

    /** A future that its holder has cancelled has not expired. It goes when its place is needed. */
    private static boolean mayExpire(Runnable task) {
        return Drops.mayExpire(task) && !Drops.isOwnAndCancelled(task);
    }

    private void giveUp(Envelope task) {
        if (task instanceof TaskFuture<?> own) {
            // This runs no callback, so the waiter need not wait for a thread to tell it.
            statistics.expired.incrementAndGet();
            own.abandon();
        }
        expired.add(task);
    }

    boolean holdsTasks() {
        return expired.needsThread();
    }

    /** Tells waiters, and frees the places, even while no worker gets as far as the late tasks. Returns when to come back. */
    long enforce(long timeout, long now) {
        if (timeout != Clock.NEVER && now >= nextSweep(timeout)) {
            sweep(now);
            sweptAt = Clock.now();
            sweepCost = Math.min(sweptAt - now, Clock.SECOND / SWEEP_SHARE);
        }
        return timeout == Clock.NEVER ? Clock.NEVER : nextSweep(timeout);
    }

    private long nextSweep(long timeout) {
        return sweptAt + Math.max(Supervisor.intervalFor(timeout), SWEEP_SHARE * sweepCost);
    }

    private void sweep(long now) {
        List<Runnable> late = new ArrayList<>();
        state.lock.lock();
        try {
            try {
                forEachStore(late, task -> isLate(task, now) && takeOrMark((Envelope) task));
            } finally {
                state.addOverdue(newlyOverdue);
                newlyOverdue = 0;
                // Still under the lock, so that the pool cannot terminate with these tasks in neither place.
                for (int i = 0; i < late.size(); i++) {
                    giveUp((Envelope) late.get(i));
                }
            }
        } finally {
            state.lock.unlock();
        }
    }

    private boolean takeOrMark(Envelope task) {
        if (Drops.mayExpire(task)) {
            return mayExpire(task);
        }
        newlyOverdue += task.markOverdue() ? 1 : 0;
        return false;
    }

    /** Called when {@code queueTimeout} has changed, which may make overdue tasks punctual again. */
    void clearMarks() {
        state.lock.lock();
        try {
            forEachStore(new ArrayList<>(), task -> {
                if (task instanceof Envelope envelope) {
                    envelope.clearOverdue();
                }
                return false;
            });
        } finally {
            state.lock.unlock();
        }
    }

    /** A task cannot leave its place while it is shown to a filter, so that is where it is safe to mark. */
    private void forEachStore(List<Runnable> taken, Predicate<Runnable> filter) {
        backlog.moveTo(taken, filter, Integer.MAX_VALUE);
        Gate gate = plugins.gate();
        if (gate != null) {
            gate.moveTo(taken, filter, Integer.MAX_VALUE);
        }
    }
}

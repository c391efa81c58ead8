package dev.bobbin.runtime;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolListener;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ends a pool: it gets {@code stopTimeout} to finish, and is then stopped by force. No thread waits for it meanwhile.
 * Timers and the pool's termination call {@link #advance}, and so does each tick, in case one of those has failed.
 */
final class Drain {
    /** How long interrupted tasks get to return before the runtime gives up on them. */
    private static final Duration INTERRUPT_TIMEOUT = Duration.ofSeconds(2);

    private final ManagedPool pool;
    private final Supplier<CompletableFuture<?>> evictions;
    private final Background background;
    private final Log log;
    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private volatile boolean terminated;
    private volatile boolean forcing;

    /** When the present stage ends: first {@code stopTimeout}, then the wait for interrupted tasks. */
    @GuardedBy("this")
    private @Nullable Deadline deadline;

    @GuardedBy("this")
    private @Nullable Future<?> timer;

    @GuardedBy("this")
    private boolean forced;

    /** {@code evictions} gives the work under way on stopped consumers' tasks, which has losses to report too. */
    Drain(ManagedPool pool, Supplier<CompletableFuture<?>> evictions, Background background, Log log) {
        this.pool = pool;
        this.evictions = evictions;
        this.background = background;
        this.log = log;
    }

    /** Is done when the pool has terminated and its losses are logged, or when it has been given up on. */
    CompletableFuture<Void> finished() {
        return finished;
    }

    /** Starts {@code stopTimeout}, unless that is done. */
    synchronized void startClock() {
        if (deadline == null) {
            pool.addListener(new PoolListener() {
                @Override
                public void onTermination() {
                    terminated = true;
                    evictions.get().whenComplete((done, failure) -> advanceSoon());
                }
            });
            setDeadline(pool.config().stopTimeout());
        }
    }

    /** Refuses new tasks. A timer that falls due after {@code stopTimeout} cannot run, so it is not waited for. */
    void shutDown() {
        pool.shutdown();
        long grace = NANOSECONDS.convert(pool.config().stopTimeout());
        if (pool.stats().timerCount() > 0) {
            abandon(pool.waitingTasks().stream()
                    .filter(task -> task instanceof ScheduledFuture<?> timer && timer.getDelay(NANOSECONDS) > grace)
                    .toList());
        }
    }

    /** Takes the next step, if one is due. Only the clock's thread calls this. */
    void advance() {
        if (step()) {
            finished.complete(null);
        }
    }

    private void advanceSoon() {
        background.schedule(Duration.ZERO, this::advance);
    }

    /** Returns whether the drain is over. */
    private synchronized boolean step() {
        if (deadline == null || finished.isDone()) {
            return false;
        }
        if (terminated && !forcing && evictions.get().isDone()) {
            cancelTimer();
            return true;
        }
        if (deadline.nanosLeft() > 0) {
            return false;
        }
        if (forced) {
            log.error("Pool '" + pool.name() + "' is closed, but "
                    + (pool.isShutdown()
                            ? "its tasks ignore the interrupt and still run"
                            : "no thread could be started to stop its tasks"));
            return true;
        }
        forcing = true;
        background.executeBlocking(this::force);
        forced = true;
        setDeadline(INTERRUPT_TIMEOUT);
        return false;
    }

    @GuardedBy("this")
    private void setDeadline(Duration delay) {
        cancelTimer();
        deadline = new Deadline(delay);
        timer = background.schedule(delay, this::advance);
    }

    @GuardedBy("this")
    private void cancelTimer() {
        if (timer != null) {
            timer.cancel(false);
        }
    }

    private void force() {
        try {
            abandon(pool.shutdownNow());
        } finally {
            forcing = false;
            advanceSoon();
        }
    }

    private void abandon(List<Runnable> neverRan) {
        if (neverRan.isEmpty()) {
            return;
        }
        log.warn("Pool '" + pool.name() + "' is closing; " + Describe.tasks(neverRan)
                + " could not run within stopTimeout");
        for (Runnable task : neverRan) {
            if (task instanceof Future<?> future) {
                cancel(future);
            }
        }
    }

    /** A user's own future may throw from its completion hook, and the rest must still be cancelled. */
    private void cancel(Future<?> future) {
        try {
            future.cancel(false);
        } catch (RuntimeException | LinkageError e) {
            log.warn("Pool '" + pool.name() + "': cancelling a task threw " + e);
        }
    }
}

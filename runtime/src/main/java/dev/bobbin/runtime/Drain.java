package dev.bobbin.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolListener;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ends a pool: it gets {@code stopTimeout} to finish, and is then stopped by force. No thread waits for it meanwhile.
 * Timers and the pool's termination call {@link #advance}, and so does each tick, in case one of those has failed.
 */
final class Drain {
    /** How long the forced stop may take. It cancels futures, which runs their users' callbacks. */
    private static final Duration FORCE_TIMEOUT = Duration.ofSeconds(10);

    /** How long interrupted tasks get to return before the runtime gives up on them. */
    private static final Duration INTERRUPT_TIMEOUT = Duration.ofSeconds(2);

    private final ManagedPool pool;
    private final Supplier<CompletableFuture<?>> evictions;
    private final Background background;
    private final Log log;
    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private volatile boolean terminated;

    /** When the present stage ends: {@code stopTimeout}, then the forced stop, then the wait for interrupted tasks. */
    @GuardedBy("this")
    private @Nullable Deadline deadline;

    @GuardedBy("this")
    private @Nullable Future<?> timer;

    @GuardedBy("this")
    private boolean forced;

    @GuardedBy("this")
    private boolean forcing;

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
        pool.cancelTimersDueAfter(pool.config().stopTimeout());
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
            String cause =
                    forcing ? "stopping its tasks has not finished" : "its tasks ignore the interrupt and still run";
            log.error("Pool '" + pool.name() + "' is closed, but " + cause);
            return true;
        }
        background.executeBlocking(this::force);
        forced = true;
        forcing = true;
        setDeadline(FORCE_TIMEOUT);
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

    /** The engine logs this too, but to a logger that the JVM may have closed by the time a SIGTERM stops the pools. */
    private void force() {
        try {
            String classes = Describe.classes(pool.waitingTasks());
            ManagedPool.Aborted lost = pool.abort();
            int total = lost.cancelled() + lost.runInterrupted() + lost.dropped();
            if (total > 0) {
                log.warn("Pool '" + pool.name() + "' is closing; " + Describe.count(total) + " " + classes
                        + " had not started within stopTimeout: " + lost.cancelled() + " cancelled, "
                        + lost.runInterrupted() + " run with their interrupt set, " + lost.dropped() + " dropped");
            }
        } finally {
            synchronized (this) {
                setDeadline(INTERRUPT_TIMEOUT);
                forcing = false;
            }
            advanceSoon();
        }
    }
}

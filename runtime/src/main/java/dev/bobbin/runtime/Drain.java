package dev.bobbin.runtime;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolListener;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;

/** Ends a pool: it gets {@code stopTimeout} to finish, and is then interrupted. No thread waits for it meanwhile. */
final class Drain {
    /** How long interrupted tasks get to return before the runtime gives up on them. */
    private static final Duration LAST_WORD = Duration.ofSeconds(2);

    private final ManagedPool pool;
    private final Background background;
    private final Log log;
    private final CompletableFuture<Void> terminated = new CompletableFuture<>();
    private final CompletableFuture<Void> over = new CompletableFuture<>();

    Drain(ManagedPool pool, Background background, Log log) {
        this.pool = pool;
        this.background = background;
        this.log = log;
    }

    /** Is done when the pool has terminated and its losses are reported, or when it has been given up on. */
    CompletableFuture<Void> over() {
        return over;
    }

    /**
     * Unpublishes the pool and shuts it down. Consumers may still submit as they let go of it, and may wait there for
     * their tasks, so the clock starts first.
     */
    void start(Runnable unpublish) {
        Duration grace = pool.config().stopTimeout();
        Future<?> timeout = background.after(grace, () -> background.spawn(this::interrupt));
        pool.addListener(new PoolListener() {
            @Override
            public void onTermination() {
                terminated.complete(null);
            }
        });
        try {
            unpublish.run();
        } finally {
            pool.shutdown();
        }
        dropDistantTimers(grace);
        terminated.thenRun(() -> {
            if (timeout.cancel(false)) {
                over.complete(null);
            }
        });
    }

    /** A timer that falls due after the drain cannot run, so there is no point in waiting for it. */
    private void dropDistantTimers(Duration grace) {
        if (pool.stats().timerCount() > 0) {
            abandon(pool.waitingTasks().stream()
                    .filter(task ->
                            task instanceof ScheduledFuture<?> timer && timer.getDelay(NANOSECONDS) > grace.toNanos())
                    .toList());
        }
    }

    private void interrupt() {
        Future<?> lastWord = background.after(LAST_WORD, this::giveUp);
        abandon(pool.shutdownNow());
        terminated.thenRun(() -> {
            lastWord.cancel(false);
            over.complete(null);
        });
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

    private void giveUp() {
        try {
            log.error("Pool '" + pool.name() + "' is closed, but its tasks ignore the interrupt and still run");
        } finally {
            over.complete(null);
        }
    }
}

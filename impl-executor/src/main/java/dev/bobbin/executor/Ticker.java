package dev.bobbin.executor;

import dev.bobbin.api.RunState;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The pool's one thread that is not a worker. It keeps time for the timers and the supervisor, which must act even when
 * every worker is stuck. It runs no task, starts on first need, and leaves when nothing is pending.
 */
final class Ticker implements Runnable {
    private static final long LINGER = Clock.SECOND;

    private final Engine engine;

    /** The thread looks at its duties again no later than this. */
    private volatile long wakeAt = Clock.NEVER;

    private volatile boolean reviewPlanned;
    private volatile @Nullable Thread thread;

    Ticker(Engine engine) {
        this.engine = engine;
    }

    /** Called after adding a duty. The thread clears wakeAt before it looks, so it either sees the duty or is woken. */
    void wakeBy(long time) {
        if (time < wakeAt) {
            advance(time);
        }
    }

    private synchronized void advance(long time) {
        if (thread == null) {
            Thread started = engine.threads.plain("bobbin-timer-" + engine.name(), true, this);
            started.start();
            thread = started;
        }
        if (time < wakeAt) {
            wakeAt = time;
            LockSupport.unpark(thread);
        }
    }

    /** Keeps the thread from sleeping for hours on behalf of timers that were cancelled. */
    void mayBeUnneeded() {
        if (!reviewPlanned) {
            planReview();
        }
    }

    private synchronized void planReview() {
        if (thread != null && wakeAt != Clock.NEVER) {
            reviewPlanned = true;
            advance(Clock.now() + LINGER);
        }
    }

    void poolTerminated() {
        LockSupport.unpark(thread);
    }

    @Override
    public void run() {
        while (awaitDuty()) {
            long next;
            try {
                long now = Clock.now();
                next = Math.min(engine.timers.fire(now), engine.supervisor.tick(now));
            } catch (Throwable fault) {
                engine.warn("the timer thread failed, and will try again", fault);
                next = Clock.now() + LINGER;
            }
            wakeBy(next);
        }
    }

    private boolean awaitDuty() {
        long leaveAt = Clock.now() + LINGER;
        while (true) {
            long sleep;
            synchronized (this) {
                long now = Clock.now();
                sleep = (wakeAt == Clock.NEVER ? leaveAt : wakeAt) - now;
                boolean terminated = engine.lifecycle.isAtLeast(RunState.TIDYING);
                if (sleep <= 0 || terminated) {
                    boolean stay = wakeAt != Clock.NEVER && !terminated;
                    wakeAt = Clock.NEVER;
                    reviewPlanned = false;
                    if (!stay) {
                        thread = null;
                    }
                    return stay;
                }
            }
            Thread.interrupted();
            LockSupport.parkNanos(this, sleep);
        }
    }
}

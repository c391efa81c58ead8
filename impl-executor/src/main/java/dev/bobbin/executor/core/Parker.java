package dev.bobbin.executor.core;

import dev.bobbin.executor.stats.Meter;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.sync.Spinner;
import dev.bobbin.spi.Backoff;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * How other threads reach one worker: they wake it, recall it, or hand it a task through its mailbox.
 *
 * <p>The worker opens the mailbox while it spins or sleeps, and must close it before it polls the queue. A submitter
 * claims it while it is open. Exactly one of the two succeeds, so a worker never ends up with two tasks.
 */
final class Parker implements Spinner.Condition {
    private static final AtomicReferenceFieldUpdater<Parker, @Nullable Object> MAILBOX =
            AtomicReferenceFieldUpdater.newUpdater(Parker.class, Object.class, "mailbox");
    private static final Object OPEN = new Object();
    private static final Object CLAIMED = new Object();

    final Meter meter;

    /** Set before the thread starts. */
    @Nullable
    Thread thread;

    /** Whether the worker is on the stack of sleepers. Written under the stack's lock, as are the links. */
    volatile boolean stacked;

    @Nullable
    Parker above;

    @Nullable
    Parker below;

    /** Whether the worker is part of the idle count. Only the worker touches this and the next two once it has started. */
    boolean countedIdle;

    /** When the worker first went to sleep since its last task, or 0. */
    long idleSince;

    /** Whether the worker has not looked at the backlog since it started or slept. */
    boolean justWoken = true;

    /** Set for a worker that was started without a task, until its thread runs. */
    volatile boolean starting;

    /** Null while closed; then OPEN, CLAIMED, and the task. */
    private volatile @Nullable Object mailbox;

    /** Set from before the worker's last look until it is awake again. */
    private volatile boolean mayBeParked;

    /** Asks the worker to see if it is still wanted. Starts out set, for what happened before it was on the roster. */
    private volatile boolean recalled = true;

    Parker(Meter meter) {
        this.meter = meter;
    }

    void open() {
        MAILBOX.lazySet(this, OPEN);
    }

    boolean isOpen() {
        return mailbox == OPEN;
    }

    boolean hasTask() {
        return mailbox instanceof Runnable;
    }

    boolean isAwake() {
        return !mayBeParked;
    }

    /** After a yes, the caller must {@link #deliver} a task. */
    boolean tryClaim() {
        return isOpen() && MAILBOX.compareAndSet(this, OPEN, CLAIMED);
    }

    void deliver(Runnable task) {
        mailbox = task;
        unpark();
    }

    /** Closes the mailbox, and returns the task if a submitter was first. */
    @Nullable
    Runnable close() {
        if (mailbox == null || MAILBOX.compareAndSet(this, OPEN, null)) {
            return null;
        }
        for (int waits = 0; mailbox == CLAIMED; waits++) {
            Backoff.awaitPeer(waits);
        }
        Runnable task = (Runnable) mailbox;
        MAILBOX.lazySet(this, null);
        // The claim took this worker out of the count.
        countedIdle = false;
        return task;
    }

    void recall() {
        recalled = true;
        unpark();
    }

    boolean isRecalled() {
        return recalled;
    }

    void clearRecall() {
        recalled = false;
    }

    /** Whether a worker on the stack has a reason to get up. */
    @Override
    public boolean isMet() {
        return !stacked || !isOpen() || recalled;
    }

    /** Called after making {@link #isMet} true. The worker sets its flag first and asks that afterwards. */
    void unpark() {
        if (mayBeParked) {
            LockSupport.unpark(thread);
        }
    }

    /** Parks until the worker is wanted, or the deadline. */
    void park(long deadline) {
        mayBeParked = true;
        try {
            do {
                // An interrupt left by a task would make every park return at once.
                Thread.interrupted();
            } while (!isMet() && Clock.parkUntil(this, deadline));
        } finally {
            mayBeParked = false;
        }
    }
}

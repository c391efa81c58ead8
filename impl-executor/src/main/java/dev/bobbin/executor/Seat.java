package dev.bobbin.executor;

import dev.bobbin.spi.Backoff;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One worker's place among the idle ones, and the mailbox through which a submitter hands it a task.
 *
 * <p>The worker opens the mailbox while it spins or sleeps, and must close it before it polls the queue. A submitter
 * claims it while it is open. Exactly one of the two succeeds, so a worker never ends up with two tasks.
 */
final class Seat implements SpinBudget.Awaited {
    private static final VarHandle MAILBOX = Handles.field(MethodHandles.lookup(), "mailbox", Object.class);
    private static final Object OPEN = new Object();
    private static final Object CLAIMED = new Object();

    final Worker worker;

    /** Null while closed; then OPEN, CLAIMED, and the task. */
    private volatile @Nullable Object mailbox;

    /** Whether the seat is on the stack of sleepers. Written under the stack's lock, as are the links. */
    volatile boolean stacked;

    @Nullable
    Seat above;

    @Nullable
    Seat below;

    /** Whether this worker is part of the idle count. Only the worker touches it once it has started. */
    boolean counted;

    /** Set from before the worker's last look until it is awake again. */
    volatile boolean mayBeParked;

    /** When someone asked the system to wake the worker, or 0. */
    long wokenAt;

    Seat(Worker worker) {
        this.worker = worker;
    }

    void open() {
        MAILBOX.setRelease(this, OPEN);
    }

    boolean isOpen() {
        return mailbox == OPEN;
    }

    boolean hasTask() {
        return mailbox instanceof Runnable;
    }

    boolean tryClaim() {
        return isOpen() && MAILBOX.compareAndSet(this, OPEN, CLAIMED);
    }

    void deliver(Runnable task) {
        mailbox = task;
        wake();
    }

    /** Called after a change that {@link #hasArrived} sees. The worker sets the flag first and asks that afterwards. */
    void wake() {
        if (mayBeParked) {
            wokenAt = Clock.now();
            worker.unpark();
        }
    }

    /** Whether the worker on this stacked seat is wanted. */
    @Override
    public boolean hasArrived() {
        return !stacked || !isOpen() || worker.isRecalled();
    }

    /** Closes the mailbox, and returns the task if a submitter was first. */
    @Nullable
    Runnable close() {
        if (isOpen() && MAILBOX.compareAndSet(this, OPEN, (Object) null)) {
            return null;
        }
        for (int waits = 0; mailbox == CLAIMED; waits++) {
            Backoff.awaitPeer(waits);
        }
        Runnable task = (Runnable) mailbox;
        MAILBOX.setRelease(this, (Object) null);
        // The claim took this worker out of the count.
        counted = false;
        return task;
    }
}

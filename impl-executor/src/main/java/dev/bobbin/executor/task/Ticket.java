package dev.bobbin.executor.task;

import org.jspecify.annotations.Nullable;

/** A task's standing with the limits of its key and its owner. */
public interface Ticket {
    /** Counts the task as running on a worker. A second call does nothing. Throws nothing. */
    void start();

    /**
     * Gives back what the task was allowed, and returns the tasks that may go ahead now, linked through
     * {@link Envelope#next}. The calling worker holds those. Throws nothing.
     *
     * @param repeats whether the task will ask again, as a periodic timer does
     */
    @Nullable
    Envelope finish(boolean repeats);

    /**
     * Called in place of {@link #finish} for a timer that is due again already. Returns whether it keeps what it was
     * allowed, as it does if no task that waits for that came before its due time.
     */
    boolean renew();

    /** Acts as {@link #finish} for a task that no worker ran, and sends the tasks that may go ahead to the backlog. */
    void giveUp();

    /** Returns whether the task was held back after it had been through the queue, so that it need not queue again. */
    boolean hasQueued();

    /** Returns whether an earlier task of the same owner may be in the backlog, which this one must not overtake. */
    boolean followsQueuedTask();
}

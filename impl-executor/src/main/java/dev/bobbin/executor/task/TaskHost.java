package dev.bobbin.executor.task;

import dev.bobbin.executor.sync.Spinner;

/** What a task needs from the pool that it was submitted to. */
public interface TaskHost {
    /** Returns the terms of a task that has nothing special about it. */
    Terms plainTerms();

    /** Says that a future was cancelled before it started, so that its place can be given to another. */
    void cancelledWhileWaiting(Envelope task, boolean removeNow);

    /** Says that a task which was marked as overdue no longer waits. */
    void overdueTaskLeft();

    /** Reports that a context could not be put on a thread or taken off it. Throws nothing. */
    void contextFailed(Throwable fault);

    /** Returns about how many workers run an owner's tasks, if the pool counts that. Takes no lock. */
    int ownerThreads(String owner);

    /** Spins for a moment, and returns whether the condition was met. */
    boolean spinFor(Spinner.Condition done, long timeout);

    /** Returns whether the current thread is one of the pool's workers. */
    boolean isWorkerThread();

    /**
     * Parks the current thread, which something will unpark when {@code awaited} is done. May return sooner. A worker
     * may instead run a task that {@code awaited} needs, if no other worker ever would.
     */
    void park(Awaited awaited);

    /** Says that something which a worker may be waiting for has been given another task. */
    void awaitedTaskAdded();
}

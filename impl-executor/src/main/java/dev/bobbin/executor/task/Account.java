package dev.bobbin.executor.task;

/** Counts the tasks of one lease. Every task that is counted in is counted out exactly once. */
public interface Account {
    /** Counts a task in, whether or not the lease is still open. */
    void taskBegan();

    /** Counts a task out. Throws nothing. */
    void taskEnded();

    void taskRejected();

    void taskFailed();

    /** Throws {@code RejectedExecutionException} if the lease is shut down. */
    void requireOpen();

    /** Returns whether its periodic timers go on. */
    boolean allowsRepeats();

    /** Returns whether its tasks must start with their interrupt set. */
    boolean isStopped();
}

package dev.bobbin.executor.core;

import dev.bobbin.executor.task.Envelope;

/** Deadlines and adaptive sizing, as the core sees them. */
public interface Supervision {
    /** Says that a worker has stopped being idle, or that a task with a deadline is about to wait. Throws nothing. */
    void poolBusy();

    /** Asked by a worker about the task that it has just taken. If it is too late for that, this takes it over. */
    boolean expire(Envelope task);

    /** Returns whether it holds expired tasks whose waiters have yet to be told. */
    boolean holdsTasks();
}

package dev.bobbin.executor.task;

/** The view that a batch or a pipeline sends its tasks through. */
public interface TaskSink {
    /** Returns the terms of a task that is being submitted now. */
    Terms termsForTask();

    /** Accepts a task, lets the policy deal with it, or throws. */
    void accept(Envelope task);
}

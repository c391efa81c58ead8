package dev.bobbin.executor.task;

import java.util.List;

/** Something that a thread waits for, and that is done only when some of the pool's tasks have run. */
public interface Awaited {
    boolean isDone();

    /** Returns the tasks that it needs and that have not started, the most urgent first. */
    List<Envelope> unstartedTasks();
}

package dev.bobbin.executor.core;

import dev.bobbin.executor.task.TimerHost;

/** The timers that are not yet due, as the core sees them. */
public interface TimerSource extends TaskStore, TimerHost {
    /** Asked by the last worker before it leaves. After a yes, the workers are recalled when the last timer has gone. */
    boolean needsWorker();

    /** Says that the workers have become virtual threads, which keep no JVM up, or have ceased to be. Throws nothing. */
    void threadKindChanged();
}

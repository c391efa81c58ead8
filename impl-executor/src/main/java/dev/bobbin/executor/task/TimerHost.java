package dev.bobbin.executor.task;

/** What a timer needs from the place that keeps it until it is due. */
public interface TimerHost {
    /** Returns whether the pool still runs periodic timers. */
    boolean allowsRepeats();

    /** Keeps a periodic timer until its next run. Returns false if there must not be one. Throws nothing. */
    boolean repeat(TimerFuture<?> timer, long now);

    /** Takes a timer out and releases it. Returns false if it is no longer kept, because it is due. */
    boolean withdraw(TimerFuture<?> timer);

    /** Says that the pool is done with a timer. A second call does nothing. Throws nothing. */
    void ended(TimerFuture<?> timer);
}

package dev.bobbin.spi;

import org.osgi.annotation.versioning.ConsumerType;

/** Carries thread-bound state, such as a logging context, from a submitter to its task. */
@ConsumerType
@FunctionalInterface
public interface ContextPropagator {
    /** Called on the submitting thread, once for each task. If it throws, the task is refused. */
    Snapshot capture();

    /** The state of a submitting thread. */
    @ConsumerType
    @FunctionalInterface
    interface Snapshot {
        /** Puts the state on the current thread. Called before each run, so more than once for a periodic task. */
        Scope restore();
    }

    /** The time during which a thread carries a snapshot. */
    @ConsumerType
    @FunctionalInterface
    interface Scope extends AutoCloseable {
        /** Gives the thread back the state that it had before. */
        @Override
        void close();
    }
}

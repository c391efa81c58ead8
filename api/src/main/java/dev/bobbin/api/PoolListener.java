package dev.bobbin.api;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Hooks into the life of a pool's tasks. They are called in line, so they should be quick. One that throws is logged
 * and changes nothing else.
 *
 * <p>A {@code task} is the object given to {@code execute}, or the future that the pool returned.
 */
@ConsumerType
public interface PoolListener {
    /** Called on the worker just before it runs the task. */
    default void beforeTask(Thread worker, Runnable task) {}

    /** Called on the worker after each run, with what the task threw, even when a future holds that. */
    default void afterTask(Runnable task, @Nullable Throwable failure) {}

    /** Called on the submitting thread once the policy has dealt with a task that did not fit. */
    default void onRejection(Runnable task, Outcome outcome) {}

    /** Called when an accepted task will never run, as it was evicted or waited past {@code queueTimeout}. */
    default void onDrop(Runnable task) {}

    /** Called once, in the state {@link RunState#TIDYING}. */
    default void onTermination() {}
}

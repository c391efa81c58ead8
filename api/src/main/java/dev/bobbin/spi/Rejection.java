package dev.bobbin.spi;

import dev.bobbin.api.Outcome;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A task that did not fit, and what a {@link RejectionPolicy} can do with it. Each action returns the outcome for the
 * policy to pass on. The object is valid only during the call to the policy.
 */
@ProviderType
public interface Rejection {
    /** Returns the pool's name. */
    String poolName();

    /** Returns the {@code Runnable} or {@code Callable} that the user handed over, to look at. */
    Object userObject();

    /** Returns the task's priority. */
    int priority();

    /** Returns the task's owner, as {@link Tasks#owner} does. */
    String owner();

    /** Returns the task's key, or null. */
    @Nullable
    Object key();

    /**
     * Returns the task in the form to give to another executor; the policy then answers {@link Outcome#FORWARDED}.
     *
     * @throws java.util.concurrent.RejectedExecutionException if it has a key, whose order only this pool can keep
     */
    Runnable task();

    /**
     * Runs the task on the submitting thread and returns {@link Outcome#RAN}. A task whose key is busy cannot overtake,
     * so it waits for room instead.
     */
    Outcome runHere();

    /**
     * Drops the task that the queue names as its victim and queues this one.
     *
     * @return {@link Outcome#QUEUED}, {@link Outcome#DROPPED} if there is no victim but the newcomer, or
     *     {@link Outcome#REFUSED} if the queue is full of tasks that may not be dropped
     */
    Outcome evictAndQueue();

    /**
     * Waits until the pool accepts the task. Shutdown or an interrupt ends the wait at once, and if the pool's policy
     * is replaced meanwhile the new one decides.
     *
     * @return {@link Outcome#QUEUED}, or {@link Outcome#REFUSED} if the wait ended first
     */
    Outcome awaitRoom(Duration timeout);
}

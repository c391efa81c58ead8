package dev.bobbin.spi;

import dev.bobbin.api.Outcome;
import org.osgi.annotation.versioning.ConsumerType;

/** Decides about a task for which a running pool has no thread and no room. A pool that is shut down never asks. */
@ConsumerType
@FunctionalInterface
public interface RejectionPolicy {
    /**
     * Called on the submitting thread, with no lock held.
     *
     * @return what became of the task. The engine cancels it on {@link Outcome#DROPPED}, and throws to the submitter on
     *     {@link Outcome#REFUSED}, as it does for a task whose waiter could not be told of a drop.
     */
    Outcome reject(Rejection rejection);
}

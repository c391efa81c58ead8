package dev.bobbin.runtime;

import dev.bobbin.spi.ContextPropagator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Stands in for a propagator whose bundle is away. A submitter waits for it to return, and its task then carries the
 * context after all. Past the deadline nobody waits, and tasks carry none.
 */
final class AwaitedPropagator implements ContextPropagator {
    static final ContextPropagator NO_CONTEXT = () -> () -> () -> {};

    private final CompletableFuture<ContextPropagator> returned = new CompletableFuture<>();
    private final Deadline deadline;

    AwaitedPropagator(Deadline deadline) {
        this.deadline = deadline;
    }

    /** Ends the wait, with the propagator to use. */
    void resolve(ContextPropagator propagator) {
        returned.complete(propagator);
    }

    @Override
    public Snapshot capture() {
        // Submitting does not heed an interrupt while the propagator is there, so it must not lose the context now.
        boolean interrupted = false;
        while (!returned.isDone() && deadline.nanosLeft() > 0) {
            deadline.awaitKeepingInterrupt(List.of(returned));
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return returned.getNow(NO_CONTEXT).capture();
    }
}

package dev.bobbin.runtime;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.runtime.Selection.Pick;
import java.util.Map;
import java.util.Optional;

/** A running pool and the parts that it is wired to. One thread at a time changes it. */
final class Wiring {
    private final WiredPool pool;
    private final Runnable onFault;
    private volatile Selection serving;

    /** The selection being put in force, or else the one that is. */
    private volatile Selection incoming;

    /** {@code onFault} is called, on any thread, when the pool has had to leave its queue. */
    Wiring(Selection first, Runnable onFault) {
        this.onFault = onFault;
        serving = first;
        incoming = first;
        PoolConfig config = first.config();
        // The parts come second, so that no worker meets the queue before someone listens for its faults.
        pool = Pools.wire(config.prestart() ? config.with(Map.of("prestart", false)) : config, Parts.none());
        pool.onFault(this::partThrew);
        pool.rewire(config, first.parts());
    }

    WiredPool pool() {
        return pool;
    }

    Selection serving() {
        return serving;
    }

    PoolConfig config() {
        return serving.config();
    }

    /** Returns the queue that a change to this selection would move the backlog into, if that is a provider's. */
    Optional<Pick> newQueueOf(Selection next) {
        return next.queue().filter(queue -> !serving.orders().contains(queue.order()));
    }

    /**
     * Puts a selection in force, whole or not at all.
     *
     * @throws RuntimeException if the pool refuses it
     */
    void change(Selection next) {
        incoming = next;
        try {
            if (!next.wiresLike(serving)) {
                pool.rewire(next.config(), next.parts());
            }
            serving = next;
        } finally {
            incoming = serving;
        }
    }

    /** Has the engine stand in for a provider's part, if the pool uses one. For a pool that no slot looks after. */
    synchronized void leave(Offer offer) {
        change(serving.without(offer));
    }

    private void partThrew(PartKind kind, Throwable failure) {
        if (kind == PartKind.QUEUE) {
            // The engine takes its settings and its queue in one step, so they tell whether the change has happened.
            Selection latest = incoming;
            Selection atFault = pool.config().equals(latest.config()) ? latest : serving;
            atFault.queue().ifPresent(queue -> queue.order().fail(queue.offer() + " threw " + failure));
            onFault.run();
        }
    }
}

package dev.bobbin.runtime;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.runtime.Selection.Pick;
import java.util.Optional;

/** A running pool and the parts that it is wired to. One thread at a time changes it. */
final class Wiring {
    private final WiredPool pool;
    private volatile Selection serving;

    /** {@code onFault} is called, on any thread, when the pool has had to leave its queue. */
    Wiring(Selection first, Runnable onFault) {
        serving = first;
        pool = Pools.wire(first.config(), first.parts());
        pool.onFault((kind, failure) -> {
            if (kind == PartKind.QUEUE) {
                serving.queue().ifPresent(queue -> queue.order().fail(queue.offer() + " threw " + failure));
                onFault.run();
            }
        });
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
        if (!next.wiresLike(serving)) {
            pool.rewire(next.config(), next.parts());
        }
        serving = next;
    }
}

package dev.bobbin.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A running pool and the parts that it is wired to. */
final class Wiring {
    private final WiredPool pool;
    private final Runnable onQueueFault;

    @GuardedBy("this")
    private final StandIns standIns = new StandIns();

    private volatile Selection current;

    /** The selection that is being put in force, or else the one that is. */
    private volatile Selection incoming;

    /** {@code onQueueFault} is called, on any thread, when the pool has had to leave its queue. */
    Wiring(Selection first, Runnable onQueueFault) {
        this.onQueueFault = onQueueFault;
        current = first;
        incoming = first;
        // The real parts come second, so that no worker meets the queue before someone listens for its faults.
        PoolConfig config = first.config();
        PoolConfig idle = config.prestart() ? config.with(Map.of("prestart", false)) : config;
        pool = Pools.wire(idle, new StandIns().complete(new Selection(idle, List.of(), List.of(), false)));
        try {
            pool.onFault(this::partThrew);
            rewire(first);
        } catch (RuntimeException | Error refusal) {
            pool.shutdown();
            throw refusal;
        }
    }

    WiredPool pool() {
        return pool;
    }

    Selection current() {
        return current;
    }

    PoolConfig config() {
        return current.config();
    }

    /** Returns the queue that a change to this selection would move the backlog into, if that is a provider's. */
    Optional<Selection.Part> newQueueOf(Selection next) {
        return next.queue().filter(queue -> !current.requests().contains(queue.request()));
    }

    /**
     * Puts a selection in force, whole or not at all.
     *
     * @throws RuntimeException if the pool refuses it
     */
    synchronized void change(Selection next) {
        incoming = next;
        try {
            if (!next.isWiredLike(current)) {
                rewire(next);
            }
            current = next;
        } finally {
            incoming = current;
        }
    }

    /** Puts a stand-in in the place of a provider's part, if the pool uses one. For a pool that has no controller. */
    synchronized void stopUsing(NamedProvider provider) {
        change(current.without(provider));
    }

    private synchronized void rewire(Selection next) {
        pool.rewire(next.config(), standIns.complete(next));
        standIns.commit(next);
    }

    private void partThrew(PartKind kind, Throwable failure) {
        if (kind == PartKind.QUEUE) {
            // The engine takes its settings and its queue in one step, so they tell whether the change has happened.
            Selection latest = incoming;
            Selection atFault = pool.config().equals(latest.config()) ? latest : current;
            atFault.queue()
                    .ifPresent(queue -> queue.request()
                            .fail(queue.provider() + " threw " + failure, failure instanceof OutOfMemoryError));
            onQueueFault.run();
        }
    }
}

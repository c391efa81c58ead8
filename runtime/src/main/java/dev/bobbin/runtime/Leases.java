package dev.bobbin.runtime;

import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.WiredPool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.osgi.framework.Bundle;
import org.osgi.framework.PrototypeServiceFactory;
import org.osgi.framework.ServiceRegistration;

/**
 * Hands out one pool's leases, and clears up after a consumer that stops. The framework releases all of a bundle's
 * services before it says that the bundle has stopped, so only released leases are remembered.
 */
final class Leases implements PrototypeServiceFactory<ThreadPool> {
    private final WiredPool pool;
    private final Background background;
    private final Log log;
    private final Map<Bundle, Released> consumers = new HashMap<>();

    Leases(WiredPool pool, Background background, Log log) {
        this.pool = pool;
        this.background = background;
        this.log = log;
    }

    @Override
    public ThreadPool getService(Bundle consumer, ServiceRegistration<ThreadPool> registration) {
        return pool.lease(Describe.name(consumer));
    }

    @Override
    public void ungetService(Bundle consumer, ServiceRegistration<ThreadPool> registration, ThreadPool service) {
        Lease lease = (Lease) service;
        lease.release();
        synchronized (this) {
            consumers.computeIfAbsent(consumer, unused -> new Released(lease)).add(lease);
        }
    }

    /** Starts to evict a stopped consumer's tasks, and returns a future for each lease that has any. */
    List<Future<?>> evict(Bundle consumer) {
        Released released;
        synchronized (this) {
            released = consumers.remove(consumer);
        }
        if (released == null) {
            return List.of();
        }
        released.prune();
        String name = Describe.name(consumer);
        List<Future<?>> evictions = new ArrayList<>();
        for (Lease lease : released.busy) {
            evictions.add(CompletableFuture.runAsync(() -> evict(lease, name), background::spawn));
        }
        if (evictions.isEmpty()) {
            evictions.add(CompletableFuture.runAsync(() -> clearTraces(released.first), background));
        }
        return evictions;
    }

    /** Finished tasks leave their counts behind, and perhaps thread-locals, whichever lease they came through. */
    private void clearTraces(Lease finished) {
        finished.evict(Duration.ZERO);
        pool.renewWorkers();
    }

    private void evict(Lease lease, String consumer) {
        Duration grace = pool.config().stopTimeout();
        List<Runnable> neverRan = lease.evict(grace);
        if (!neverRan.isEmpty()) {
            log.warn("Pool '" + pool.name() + "': bundle " + consumer + " has stopped; " + Describe.tasks(neverRan)
                    + " of its own never ran");
        }
    }

    /** A bundle's released leases. It may take one for every request, so the finished ones are let go in batches. */
    private static final class Released {
        private static final int BATCH = 16;

        private final List<Lease> busy = new ArrayList<>();
        private final Lease first;
        private int pruneAt = BATCH;

        Released(Lease first) {
            this.first = first;
        }

        void add(Lease lease) {
            busy.add(lease);
            if (busy.size() >= pruneAt) {
                prune();
            }
        }

        void prune() {
            busy.removeIf(Lease::isTerminated);
            pruneAt = 2 * busy.size() + BATCH;
        }
    }
}

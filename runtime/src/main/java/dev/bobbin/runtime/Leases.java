package dev.bobbin.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.WiredPool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.osgi.framework.Bundle;
import org.osgi.framework.PrototypeServiceFactory;
import org.osgi.framework.ServiceRegistration;

/**
 * Hands out one pool's leases, and clears up after a consumer that stops. The framework releases all of a bundle's
 * services before it says that the bundle has stopped, so only released leases have to be evicted.
 */
final class Leases implements PrototypeServiceFactory<ThreadPool> {
    private final WiredPool pool;
    private final Background background;
    private final Log log;
    private final Map<ThreadPool, Holder> held = new ConcurrentHashMap<>();

    @GuardedBy("this")
    private CompletableFuture<?> evicted = CompletableFuture.completedFuture(null);

    @GuardedBy("this")
    private final Map<Bundle, Released> consumers = new HashMap<>();

    Leases(WiredPool pool, Background background, Log log) {
        this.pool = pool;
        this.background = background;
        this.log = log;
    }

    @Override
    public ThreadPool getService(Bundle consumer, ServiceRegistration<ThreadPool> registration) {
        Holder holder = new Holder(Describe.name(consumer));
        Lease lease = pool.lease(holder.bundle);
        held.put(lease, holder);
        return lease;
    }

    @Override
    public void ungetService(Bundle consumer, ServiceRegistration<ThreadPool> registration, ThreadPool service) {
        Lease lease = (Lease) service;
        held.remove(lease);
        lease.release();
        synchronized (this) {
            consumers.computeIfAbsent(consumer, unused -> new Released(lease)).add(lease);
        }
    }

    /** Called at each tick. It waits for the second, as a component that closes its own lease releases it at once. */
    void logShutDownLeases() {
        held.forEach((lease, holder) -> {
            if (holder.ticksShutDown < 2 && lease.isShutdown() && !pool.isShutdown() && ++holder.ticksShutDown == 2) {
                log.warn("Pool '" + pool.name() + "': bundle " + holder.bundle + " has shut down a lease that it still"
                        + " holds, and tasks sent through it are refused. A bundle's components share one lease, unless"
                        + " their references have scope=prototype_required");
            }
        });
    }

    /** Returns a future that is done when the evictions now under way have ended. */
    synchronized CompletableFuture<?> evicted() {
        return evicted;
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
        List<CompletableFuture<Void>> started = new ArrayList<>();
        for (Lease lease : released.busy) {
            started.add(CompletableFuture.runAsync(() -> evict(lease, name), background::executeBlocking));
        }
        if (started.isEmpty()) {
            started.add(CompletableFuture.runAsync(() -> clearTraces(released.first), background));
        }
        synchronized (this) {
            evicted = CompletableFuture.allOf(
                    evicted, CompletableFuture.allOf(started.toArray(CompletableFuture<?>[]::new)));
        }
        return List.copyOf(started);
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
            log.warn("Pool '" + pool.name() + "': bundle " + consumer + " has stopped; "
                    + Describe.count(neverRan.size()) + " " + Describe.classes(neverRan) + " of its own never ran");
        }
    }

    /** The bundle that holds a lease. Only the clock's thread touches the count. */
    private static final class Holder {
        private final String bundle;
        private int ticksShutDown;

        Holder(String bundle) {
            this.bundle = bundle;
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
